import { realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import {
  type BuildFailure,
  type BuildOptions,
  build,
  type Loader,
  type Message,
  type PartialMessage,
  type Plugin,
  transform,
} from 'esbuild';
import { InputError } from '../../input/input-error.js';
import type { DataFiles } from '../../model/data/data-file.js';
import type { Mistake } from './dropped-generator.js';
import { originOf } from './frames.js';
import { ENTRY_POINTS } from './library.js';
import { nameFrom, readImport, readSource, textHash } from './source.js';

/** What tells one version of a user's code from another. */
export interface Identity {
  readonly hash: string;
  /** The hash of each of its files, by the path from its folder. The file itself is `.`. */
  readonly sources: Readonly<Record<string, string>>;
}

/** A user's file with all that it imports, as they were at one moment. Later edits do not reach it. */
export interface Bundle extends Identity {
  /** As the user gave it. */
  readonly path: string;
  /** The real folder that it is in. */
  readonly folder: string;
  readonly code: string;
  /** The data files that a model declares. */
  readonly data?: DataFiles | undefined;
  /** What it is called where it prints, if that is not its path. */
  readonly nickname?: string | undefined;
}

/** How a bundle reaches what is not in it. That depends on where it is to run. */
export interface Linker {
  readonly name: string;
  readonly options: BuildOptions;
  /** Throws an InputError for a file that may not be imported. */
  admit?(file: string): void;
  /** Finds what a file has that cannot work there. */
  inspect?(file: string, text: string): Promise<PartialMessage[]>;
  /** Finds mistakes that only show in the whole bundle. `hasPackages` means that it imports more than the library. */
  review?(code: string, hasPackages: boolean): Promise<Mistake[]>;
  /** The bundle can load nothing as it runs, and its files have no place. This words what it then cannot have. */
  lacks?(what: string): string;
  /** Code that loads the file from where it is, for one that a bundle would not keep working. */
  unbundled?(entry: string, files: readonly string[]): string;
  /** The code that stands for one of the package's entry points. It also exports the `misspelt` names. */
  library(name: string, misspelt: readonly string[]): Promise<string>;
  /** Settles the imports of Node's modules and of packages. `depend` adds to the bundle's identity. */
  plugin?(depend: (name: string, text: string) => void): Plugin;
}

/** The user's tsconfig.json is not read, so a file means the same in every folder. */
const LANGUAGE = {
  target: 'node20',
  keepNames: true,
  sourcemap: 'inline',
  sourcesContent: false,
  logLevel: 'silent',
  tsconfigRaw: { compilerOptions: { experimentalDecorators: true, useDefineForClassFields: true } },
} as const;

const OWN_PLACE = /\bimport\s*\.\s*meta\b|\b__(dir|file)name\b/;
/** What a bundle does not keep working. esbuild tells of these only on request. */
const UNBUNDLED = [
  'unsupported-dynamic-import',
  'unsupported-require-call',
  'indirect-require',
  'require-resolve-not-external',
  'commonjs-variable-in-esm',
  'empty-glob',
];

/** esbuild names every closure anew, which costs far more than making it. Only a name that it changed needs that. */
const NAMING = 'var __name = (target, value) => ';

export function loaderOf(file: string): Loader {
  if (/\.json$/i.test(file)) return 'json';
  return /\.[cm]?ts$/i.test(file) ? 'ts' : /\.tsx$/i.test(file) ? 'tsx' : 'js';
}

/** A file that asks where it is gets the answer for its own place, and not the bundle's. */
async function placed(file: string, text: string): Promise<{ contents: string; loader: Loader }> {
  const loader = loaderOf(file);
  if (loader === 'json' || !OWN_PLACE.test(text)) return { contents: text, loader };
  const { code } = await transform(text, {
    ...LANGUAGE,
    keepNames: false,
    loader,
    sourcefile: basename(file),
    banner: `const __meta = __metaOf(${JSON.stringify(file)});`,
    define: { 'import.meta': '__meta', __dirname: '__meta.dirname', __filename: '__meta.filename' },
  }).catch(() => ({ code: null })); // The bundler will find the same mistake, and knows its place.
  return code === null ? { contents: text, loader } : { contents: code, loader: 'js' };
}

/** What messages call a file of a bundle, whose entry the user gave as `path`. */
const shown = (path: string, entry: string, file: string): string =>
  file === entry ? path : join(dirname(path), nameFrom(dirname(entry), file));

/** Throws for the first mistake that is in the user's own files. */
function refuseMistakes(mistakes: readonly Mistake[], code: string, path: string, entry: string): void {
  for (const { line, column, text } of mistakes) {
    const origin = originOf(code, dirname(entry), line, column);
    if (origin !== null && !origin.file.includes('node_modules'))
      throw new InputError(text, { ...origin, file: shown(path, entry, origin.file) });
  }
}

function buildError(
  path: string,
  entry: string,
  { id, pluginName, text, location, detail }: Message,
  linker: Linker,
): InputError {
  if (detail instanceof InputError) return detail;
  const file = location === null ? entry : resolve(dirname(entry), location.file);
  const place = {
    file: shown(path, entry, file),
    line: location?.line,
    column: location ? location.column + 1 : undefined,
  };
  const missing = /^Could not resolve (".*")$/.exec(text);
  if (linker.lacks && missing && isBuiltin(JSON.parse(missing[1])))
    return new InputError(linker.lacks(missing[1]), place);
  if (linker.lacks && UNBUNDLED.includes(id))
    return new InputError(linker.lacks('an import that is worked out as the code runs'), place);
  if (missing) return new InputError(`cannot load it: there is no module ${missing[1]}`, place);
  if (pluginName) return new InputError(text, place);
  return new InputError(`${text.startsWith('No matching') ? 'cannot load it' : 'syntax error'}: ${text}`, place);
}

/** Bundles a user's TypeScript or JavaScript file. It runs none of it. Throws an InputError that names the place. */
export async function bundle(path: string, linker: Linker): Promise<Bundle> {
  const source = readSource(path);
  const entry = realpathSync(path);
  const folder = dirname(entry);
  const sources = new Map<string, string>();
  const files = new Set<string>();
  const misspelt = new Map<string, string[]>();
  const nameOf = (file: string): string => (file === entry ? '.' : nameFrom(folder, file));
  const own: Plugin = {
    name: 'sandtable',
    setup({ onResolve, onLoad, resolve: find }) {
      onResolve({ filter: /^sandtable(\/|$)/ }, ({ path: name }) =>
        Object.hasOwn(ENTRY_POINTS, name) ? { path: name, namespace: 'node' } : undefined,
      );
      // An import that is only made as the code runs may fail only then. Found by a plugin, a file's own syntax
      // decides what kind of module it is, and not the package.json above it.
      onResolve({ filter: /./ }, async ({ path: name, kind, resolveDir, pluginData }) => {
        if (name === entry) return { path: entry };
        if (pluginData !== undefined || kind === 'import-statement' || linker.lacks) return undefined;
        const { errors } = await find(name, { kind, resolveDir, pluginData: own });
        return errors.length > 0 ? { path: name, external: true } : undefined;
      });
      onLoad({ filter: /^sandtable/, namespace: 'node' }, async ({ path: name }) => ({
        contents: await linker.library(name, misspelt.get(name) ?? []),
      }));
      onLoad({ filter: /./, namespace: 'file' }, async ({ path: file }) => {
        linker.admit?.(file);
        files.add(file);
        const text = file === entry ? source : readImport(file);
        sources.set(nameOf(file), textHash(text));
        const errors = (await linker.inspect?.(file, text)) ?? [];
        return linker.lacks ? { contents: text, loader: loaderOf(file), errors } : placed(file, text);
      });
    },
  };

  // A misspelt import of ours is an error only where it is used, so such names are found, and then supplied.
  for (let first = true; ; first = false) {
    try {
      const { outputFiles, metafile, warnings } = await build({
        ...LANGUAGE,
        platform: 'node',
        ...linker.options,
        stdin: { contents: `import * as own from ${JSON.stringify(entry)}; __deliver(own);`, resolveDir: folder },
        absWorkingDir: folder,
        logOverride: Object.fromEntries(UNBUNDLED.map((id) => [id, linker.lacks ? 'error' : 'warning'])),
        bundle: true,
        write: false,
        metafile: true,
        format: 'esm',
        resolveExtensions: ['.js', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.json'],
        plugins: [own, linker.plugin?.((name, text) => sources.set(name, textHash(text))) ?? []].flat(),
      });
      const links = Object.entries(metafile.inputs).flatMap(([from, { imports }]) =>
        imports
          .filter((link) => from !== '<stdin>' && sources.has(link.path))
          .map((link) => [nameOf(resolve(folder, from)), link.original, link.path].join()),
      );
      const { text } = outputFiles[0];
      const library = Object.values(ENTRY_POINTS);
      const hasPackages = Object.values(metafile.outputs)[0].imports.some((link) => !library.includes(link.path));
      refuseMistakes((await linker.review?.(text, hasPackages)) ?? [], text, path, entry);
      const sorted = [...sources].sort(([a], [b]) => (a < b ? -1 : 1));
      // CommonJS files can rely on sloppy mode, which a module does not have.
      const whole =
        !warnings.some(({ id }) => UNBUNDLED.includes(id)) &&
        Object.values(metafile.inputs).every(({ format }) => format !== 'cjs');
      const code =
        (whole ? undefined : linker.unbundled?.(entry, [...files])) ??
        text.replace(NAMING, `${NAMING}target.name === value ? target : `);
      const hash = textHash(JSON.stringify([linker.name, sorted, links.sort()]));
      return { path, folder, code, hash, sources: Object.fromEntries(sorted) };
    } catch (error) {
      const { errors } = error as Partial<BuildFailure>;
      if (!errors?.length) throw error;
      for (const message of errors) {
        const unknown = /^No matching export in "node:(sandtable.*)" for import "(.*)"$/.exec(message.text);
        if (unknown === null || !first) throw buildError(path, entry, message, linker);
        misspelt.set(unknown[1], [...new Set([...(misspelt.get(unknown[1]) ?? []), unknown[2]])]);
      }
    }
  }
}
