import { basename, dirname } from 'node:path';
import type { OnLoadResult, Plugin } from 'esbuild';
import { loaderOf } from '../../input/language.js';
import { originsBy } from '../../input/origins.js';
import { transform } from './esbuild.js';
import { handedLibrary, nodeExports } from './library.js';
import type { Linker } from './linker.js';
import { isInPackage, isWithin } from './paths.js';
import { typeScriptOf } from './source.js';

const NODE_NAMES = ['process', 'Buffer', 'global', 'setImmediate', '__dirname', '__filename', 'import.meta'];

const lacks = (what: string): string =>
  `${what} needs Node, and a page has none. Name files in the model's "data" and make other inputs parameters, or move this into a program that imports the model`;

/** Finds where a user's own file first uses Node. Packages are let be, since many look before they use it. */
async function inspect(file: string, text: string): Promise<OnLoadResult | undefined> {
  const loader = loaderOf(file);
  if (loader === 'json' || isInPackage(file)) return undefined;
  // `define` knows the scopes, and so passes over a variable that is merely called "process".
  const define = Object.fromEntries(NODE_NAMES.map((name, nth) => [name, `__node${nth}`]));
  const options = {
    loader,
    define,
    sourcemap: true,
    sourcefile: 'model',
    minifyWhitespace: true,
    legalComments: 'none',
  } as const;
  // The bundler will find the same mistake, and knows its place.
  const { code, map } = await transform(text, options).catch(() => ({ code: '', map: '' }));
  const globals = [...code.matchAll(/\b__node(\d)\b/g)].filter(([mark]) => !code.includes(`typeof ${mark}`));
  const imported = /\bimport ?\{[^}]*\}from"sandtable\/experiment"/.exec(code);
  const experiment = imported && new RegExp(`\\b(?:${nodeExports().join('|')})\\b`).exec(imported[0]);
  if (globals.length === 0 && !experiment) return undefined;
  const [what, at] = experiment
    ? [experiment[0], imported.index + experiment.index]
    : [NODE_NAMES[Number(globals[0][1])], globals[0].index];
  const before = code.slice(0, at).split('\n');
  const found = originsBy(() => map)(before.length - 1, before[before.length - 1].length);
  const location = { file, line: found?.line ?? 1, column: (found?.column ?? 1) - 1 };
  return { errors: [{ text: lacks(what), location }] };
}

/** esbuild writes each file's path into the bundle, so one from outside the folder is given a number for its place. */
function hidingPaths(folder: string, load: (file: string) => Promise<OnLoadResult>): Plugin {
  const files: string[] = [];
  return {
    name: 'hiding paths',
    setup({ onResolve, onLoad, resolve }) {
      onResolve({ filter: /./ }, async ({ path, kind, resolveDir, pluginData }) => {
        if (pluginData === files) return undefined;
        const found = await resolve(path, { kind, resolveDir, pluginData: files });
        if (found.namespace !== 'file' || isWithin(folder, found.path)) return undefined;
        const file = (!isInPackage(found.path) && typeScriptOf(found.path)) || found.path;
        if (!files.includes(file)) files.push(file);
        // For an index file, esbuild also makes names from that of its folder.
        const hidden = `${files.indexOf(file)}/${isInPackage(file) ? 'node_modules' : 'outside'}/${basename(file)}`;
        return { path: hidden, namespace: 'outside', sideEffects: found.sideEffects };
      });
      onLoad({ filter: /./, namespace: 'outside' }, async ({ path }) => {
        const file = files[Number.parseInt(path, 10)];
        return { ...(await load(file)), resolveDir: dirname(file) };
      });
    },
  };
}

/**
 * For a model in a page, which is sent to others: one script with its packages in it, with no comments and no path from
 * outside the model's real `folder`. A JSON file goes in whole, so one from outside must be among the `declared` data files.
 */
export function pageLinker(folder: string, declared: readonly string[]): Linker {
  const isStray = (file: string): boolean =>
    loaderOf(file) === 'json' && !isWithin(folder, file) && !isInPackage(file) && !declared.includes(file);
  return {
    name: 'page',
    options: {
      platform: 'browser',
      charset: 'utf8',
      define: { 'import.meta': '{}' },
      minifyWhitespace: true,
      legalComments: 'none',
    },
    library: handedLibrary,
    objection: (file) =>
      isStray(file)
        ? `the page would hold all of ${basename(file)}, which lies outside the model's folder; if its readers may see it, name it in the model's "data", or else copy what the model needs into a file beside it`
        : undefined,
    adapt: inspect,
    lacks,
    plugin: ({ load }) => hidingPaths(folder, load),
  };
}
