import { joined } from '../joined.js';
import { misspeltExports } from './misspelt.js';

/** The package's entry points, by the name that users import. */
export const ENTRY_POINTS: Readonly<Record<string, string>> = {
  sandtable: joined('index'),
  'sandtable/wargame': joined('wargame'),
  'sandtable/zombies': joined('zombies'),
  'sandtable/experiment': new URL('../index.js', import.meta.url).href,
};

export async function libraryModules(): Promise<Record<string, object>> {
  const loading = Object.entries(ENTRY_POINTS).map(async ([name, url]) => [name, await import(url)]);
  return Object.fromEntries(await Promise.all(loading));
}

/** The code of an entry point, for a bundle that is handed each export by a function `__library`. */
export async function handedLibrary(name: string, misspelt: readonly string[]): Promise<string> {
  const names = Object.keys(await import(ENTRY_POINTS[name]));
  const exports = names.map(
    (one) => `export const ${one} = /* @__PURE__ */ __library(${JSON.stringify(name)}, '${one}');`,
  );
  return [...exports, ...misspeltExports(name, misspelt, names)].join('\n');
}
