import { SourceMap, type SourceMapping } from 'node:module';
import { type PartialMessage, transform } from 'esbuild';
import { type Linker, loaderOf } from './bundle.js';
import { handedLibrary } from './library.js';

const NODE_NAMES = ['process', 'Buffer', 'global', 'setImmediate', '__dirname', '__filename', 'import.meta'];
/** All that `sandtable/experiment` exports but `defineModel`. */
const NODE_EXPORTS = /\b(?:readData|run(?:Experiment|Comparison|Optimisation|Arena|Tournament|ZombieSweep))\b/;

const lacks = (what: string): string =>
  `${what} needs Node, and a page has none. Name files in the model's "data" and make other inputs parameters, or move this into a program that imports the model`;

/** Finds where a user's own file first uses Node. Packages are let be, since many look before they use it. */
async function inspect(file: string, text: string): Promise<PartialMessage[]> {
  const loader = loaderOf(file);
  if (loader === 'json' || /[\\/]node_modules[\\/]/.test(file)) return [];
  // `define` knows the scopes, and so passes over a variable that is merely called "process".
  const define = Object.fromEntries(NODE_NAMES.map((name, nth) => [name, `__node${nth}`]));
  const options = { loader, define, sourcemap: true, minifyWhitespace: true, legalComments: 'none' } as const;
  // The bundler will find the same mistake, and knows its place.
  const { code, map } = await transform(text, options).catch(() => ({ code: '', map: '' }));
  const globals = [...code.matchAll(/\b__node(\d)\b/g)].filter(([mark]) => !code.includes(`typeof ${mark}`));
  const imported = /\bimport ?\{[^}]*\}from"sandtable\/experiment"/.exec(code);
  const experiment = imported && NODE_EXPORTS.exec(imported[0]);
  if (globals.length === 0 && !experiment) return [];
  const [what, at] = experiment
    ? [experiment[0], imported.index + experiment.index]
    : [NODE_NAMES[Number(globals[0][1])], globals[0].index];
  const before = code.slice(0, at).split('\n');
  const found: Partial<SourceMapping> = new SourceMap(JSON.parse(map)).findEntry(
    before.length - 1,
    before[before.length - 1].length,
  );
  return [{ text: lacks(what), location: { file, line: (found.originalLine ?? 0) + 1, column: found.originalColumn } }];
}

/** For a model in a page: one script with its packages in it. */
export const PAGE_LINKER: Linker = {
  name: 'page',
  options: { platform: 'browser', charset: 'utf8', define: { 'import.meta': '{}' } },
  inspect,
  lacks,
  library: handedLibrary,
};
