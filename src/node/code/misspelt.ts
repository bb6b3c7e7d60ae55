import { show } from '../../input/show.js';

/** Code that exports each misspelt name as something that throws when it is used in any way. */
export function misspeltExports(module: string, misspelt: readonly string[], known: readonly string[]): string[] {
  return misspelt.map((name, nth) => {
    const message = JSON.stringify(`${module} has no export ${show(name)}; it has ${known.join(', ')}`);
    const traps = `new Proxy({}, { get() { throw new Error(${message}); } })`;
    return `const unknown${nth} = new Proxy(function () {}, ${traps}); export { unknown${nth} as ${JSON.stringify(name)} };`;
  });
}
