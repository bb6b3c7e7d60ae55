import { realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import type { BuildFailure, Message, OnLoadResult, Plugin } from 'esbuild';
import { InputError } from '../../input/input-error.js';
import { causeOf, delivery, LANGUAGE, loaderOf, withCheapNaming } from '../../input/language.js';
import type { DataFiles } from '../../model/data/data-file.js';
import { build } from './esbuild.js';
import { originsOf } from './frames.js';
import { ENTRY_POINTS, exportsOf } from './library.js';
import type { Linker } from './linker.js';
import { isInPackage, nameFrom } from './paths.js';
import { readImport, readSource, textHash, typeScriptOf } from './source.js';

/** What tells one version of a user's code from another. */
export interface Identity {
  readonly hash: string;
  /** The hash of each of its files, by the path from its folder. The file itself is `.`. */
  readonly sources: Readonly<Record<string, string>>;
}

/** A user's file with all that it imports, as they were at one moment. Later edits do not reach it. */
export interface Bundle extends Identity {
  /** The file's path, as the user gave it. */
  readonly path: string;
  /** The real folder that it is in. */
  readonly folder: string;
  /** The real path of every file that went into it. */
  readonly files: readonly string[];
  readonly code: string;
  /** The data files that a model declares. */
  readonly data?: DataFiles | undefined;
  /** What it is called where it prints, if that is not its path. */
  readonly nickname?: string | undefined;
}

/** What messages call a file of a bundle, whose entry the user gave as `path`. */
export const shownPath = (path: string, file: string): string =>
  file === realpathSync(path) ? path : join(dirname(path), nameFrom(dirname(realpathSync(path)), file));

async function explain(error: Message, linker: Linker): Promise<string> {
  const [, missing] = /^Could not resolve (".*")$/.exec(error.text) ?? [];
  if (missing && linker.lacks && isBuiltin(JSON.parse(missing))) return linker.lacks(missing);
  return missing ? `cannot load it: there is no module ${missing}` : causeOf(error, exportsOf);
}

/** Finds the user's files, and the library's entry points. */
function resolver(entry: string, linker: Linker, load: (file: string) => Promise<OnLoadResult>): Plugin {
  return {
    name: 'sandtable',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^sandtable(\/|$)/ }, ({ path }) =>
        Object.hasOwn(ENTRY_POINTS, path) ? { path, namespace: 'node' } : undefined,
      );
      // Found by a plugin, a file's own syntax decides what kind of module it is, and not the package.json above it.
      onResolve({ filter: /./ }, ({ path }) => (path === entry ? { path } : undefined));
      onLoad({ filter: /^sandtable/, namespace: 'node' }, async ({ path }) => ({
        contents: await linker.library(path),
      }));
      onLoad({ filter: /./, namespace: 'file' }, ({ path }) => load(path));
    },
  };
}

/** As in TypeScript itself, `./h.js` means `h.ts` if there is one. The `h.js` beside it is an old compilation. */
const TYPESCRIPT_FIRST: Plugin = {
  name: 'TypeScript first',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\.?\/.*\.[cm]?js$/ }, ({ path, resolveDir }) => {
      const source = isInPackage(resolveDir) ? undefined : typeScriptOf(resolve(resolveDir, path));
      return source === undefined ? undefined : { path: realpathSync(source) };
    });
  },
};

/** Bundles a user's TypeScript or JavaScript file. It runs none of it. Throws an InputError that names the place. */
export async function bundle(path: string, linker: Linker): Promise<Bundle> {
  const source = readSource(path);
  const entry = realpathSync(path);
  const folder = dirname(entry);
  const sources = new Map<string, string>();
  const files = new Set<string>();
  const nameOf = (file: string): string => (file === entry ? '.' : nameFrom(folder, file));
  const depend = (name: string, text: string): void => void sources.set(name, textHash(text));
  async function load(file: string): Promise<OnLoadResult> {
    const objection = linker.objection?.(file);
    if (objection !== undefined) return { errors: [{ text: objection }] };
    const text = file === entry ? source : readImport(file);
    files.add(file);
    depend(nameOf(file), text);
    return { contents: text, loader: loaderOf(file), ...(await linker.adapt?.(file, text)) };
  }
  async function refuse(error: unknown): Promise<never> {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (first === undefined || first.detail instanceof InputError) throw first?.detail ?? error;
    const { file = '<stdin>', line, column = 0 } = first.location ?? {};
    const place =
      file === '<stdin>' ? { file: path } : { file: shownPath(path, resolve(folder, file)), line, column: column + 1 };
    throw new InputError(await explain(first, linker), place);
  }

  const { outputFiles, metafile } = await build({
    ...LANGUAGE,
    ...linker.options,
    stdin: { contents: delivery(entry), resolveDir: folder },
    absWorkingDir: folder,
    bundle: true,
    write: false,
    metafile: true,
    format: 'esm',
    resolveExtensions: ['.ts', '.tsx', '.mts', '.cts', '.js', '.mjs', '.cjs', '.json'],
    plugins: [resolver(entry, linker, load), linker.plugin?.({ depend, load }) ?? [], TYPESCRIPT_FIRST].flat(),
  }).catch(refuse);

  const [{ text }, { imports }] = [outputFiles[0], Object.values(metafile.outputs)[0]];
  const hasPackages = imports.some((link) => !Object.values(ENTRY_POINTS).includes(link.path));
  for (const mistake of (await linker.review?.(text, hasPackages)) ?? []) {
    const origin = originsOf(text, folder)(mistake.line, mistake.column);
    if (origin !== null && !isInPackage(nameOf(origin.file)))
      throw new InputError(mistake.text, { ...origin, file: shownPath(path, origin.file) });
  }
  const links = Object.entries(metafile.inputs).flatMap(([from, input]) =>
    input.imports
      .filter((link) => from !== '<stdin>' && sources.has(link.path))
      .map((link) => [nameOf(resolve(folder, from)), link.original, link.path].join()),
  );
  const sorted = [...sources].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    path,
    folder,
    files: [...files].sort(),
    code: withCheapNaming(text),
    hash: textHash(JSON.stringify([linker.name, sorted, links.sort()])),
    sources: Object.fromEntries(sorted),
  };
}
