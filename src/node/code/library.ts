import { pathToFileURL } from 'node:url';
import { built } from '../installation.js';

const urlOf = (name: string): string => pathToFileURL(built(name)).href;

/** The package's entry points, by the name that users import. */
export const ENTRY_POINTS: Readonly<Record<string, string>> = {
  sandtable: urlOf('index.js'),
  'sandtable/wargame': urlOf('wargame/index.js'),
  'sandtable/zombies': urlOf('zombies/index.js'),
  'sandtable/experiment': urlOf('node/index.js'),
};

export const exportsOf = async (name: string): Promise<string[]> => Object.keys(await import(ENTRY_POINTS[name]));

/** The code of an entry point, for a bundle that is handed each export by a function `__library`. */
export async function handedLibrary(name: string): Promise<string> {
  const declaration = (one: string): string =>
    `export const ${one} = /* @__PURE__ */ __library(${JSON.stringify(name)}, '${one}');`;
  return (await exportsOf(name)).map(declaration).join('\n');
}
