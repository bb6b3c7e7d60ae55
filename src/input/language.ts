// How users' code is bundled. The commands and the studio share this, and so accept the same source.
import type { Loader, Message } from 'esbuild';
import { show } from './show.js';
import { INLINE_MAP } from './source-map.js';

/** esbuild's names for an import whose file is only known as the code runs. */
const COMPUTED = ['unsupported-dynamic-import', 'unsupported-require-call'];
const COMPUTED_MESSAGE =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the message shows a template
  'this import is worked out as the code runs, so its file cannot be bundled; write out at least its folder and its ending, as in import(`./policies/${name}.ts`)';

/**
 * esbuild names every closure anew, which costs far more than making it. Only a name that it changed needs that, so its
 * helper is put behind one that looks first. No column moves, since the source map relies on them.
 */
export function withCheapNaming(code: string): string {
  const [helper, mapAt] = [/var __name(?= ?= ?\(target, ?value\))/, code.lastIndexOf(INLINE_MAP)];
  if (!helper.test(code)) return code;
  const cheap = 'function __name(target, value) { return target.name === value ? target : __Name(target, value); }\n';
  return code.slice(0, mapAt).replace(helper, 'var __Name') + cheap + code.slice(mapAt);
}

/** The user's tsconfig.json is not read, so a file means the same in every folder. */
export const LANGUAGE = {
  target: 'node20',
  keepNames: true,
  sourcemap: 'inline',
  sourcesContent: false,
  logLevel: 'silent',
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: true } },
  logOverride: Object.fromEntries(COMPUTED.map((id) => [id, 'error' as const])),
} as const;

/** The start of a bundle, which hands the exports of the user's file to a function `__deliver`. */
export const delivery = (entry: string): string => `import * as own from ${JSON.stringify(entry)}; __deliver(own);`;

/** The code of one of the library's entry points, for a bundle that is handed each export by a function `__library`. */
export function handedExports(module: string, names: readonly string[]): string {
  return names.map((name) => `export const ${name} = /* @__PURE__ */ __library('${module}', '${name}');`).join('\n');
}

/** One of esbuild's errors, in our words. */
export async function causeOf(
  { id, pluginName, text }: Message,
  exportsOf: (module: string) => Promise<readonly string[]>,
): Promise<string> {
  const [, module, name] = /^No matching export in "node:(sandtable.*)" for import "(.*)"$/.exec(text) ?? [];
  if (COMPUTED.includes(id)) return COMPUTED_MESSAGE;
  if (module) return `${module} has no export ${show(name)}; it has ${(await exportsOf(module)).join(', ')}`;
  return pluginName ? text : `${text.startsWith('No matching') ? 'cannot load it' : 'syntax error'}: ${text}`;
}

export function loaderOf(file: string): Loader {
  if (/\.json$/i.test(file)) return 'json';
  return /\.[cm]?ts$/i.test(file) ? 'ts' : /\.tsx$/i.test(file) ? 'tsx' : 'js';
}
