import { type AnyNode, type Position, parse } from 'acorn';
import type { BuildFailure, build, Plugin } from 'esbuild-wasm';
import { analyze } from 'eslint-scope';
import { causeOf, delivery, handedExports, LANGUAGE, withCheapNaming } from '../../src/input/language.js';
import { originsIn } from '../../src/input/origins.js';
import { messageOf, show } from '../../src/input/show.js';
import { LIBRARY } from '../../src/library.js';
import { instrumented } from './instrument.js';

/** Something to mark in the editor. Lines count from 1. A doubt does not keep the code from running. */
export interface Problem {
  readonly line: number;
  readonly message: string;
  readonly doubt?: true;
}

/** What a strategy is compiled for. */
export interface Dialect {
  /** Whether it is in TypeScript. */
  readonly typed: boolean;
  readonly globals: readonly string[];
  readonly bundler: typeof build;
}

export interface Compiled {
  /** An instrumented bundle. Null if the source cannot run. */
  readonly code: string | null;
  readonly problems: readonly Problem[];
}

const exportsOf = async (module: string): Promise<string[]> => Object.keys(LIBRARY[module]);

/** Serves the one file, and the library. */
function oneFile(file: string, contents: string, typed: boolean): Plugin {
  return {
    name: 'studio',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^/ }, ({ path, importer }) => {
        if (Object.hasOwn(LIBRARY, path)) return { path, namespace: 'node' };
        if (importer === '<stdin>') return { path: `/${file}` };
        const text = `the studio holds one file, and cannot import ${show(path)}; it has "sandtable" and "sandtable/wargame"`;
        return { errors: [{ text }] };
      });
      onLoad({ filter: /^/ }, async ({ path, namespace }) =>
        namespace === 'node'
          ? { contents: handedExports(path, await exportsOf(path)) }
          : { contents, loader: typed ? 'ts' : 'js' },
      );
    },
  };
}

/** Finds what only shows in the bundle: a bad regular expression, and names that stand for nothing. */
function checked(bundle: string, globals: readonly string[]): Compiled {
  const origins = originsIn(bundle);
  const lineAt = (place: Position | undefined): number => (place && origins(place.line - 1, place.column)?.line) ?? 0;
  const lineOf = (node: Pick<AnyNode, 'loc'>): number => lineAt(node.loc?.start);
  try {
    const tree = parse(bundle, { ecmaVersion: 'latest', sourceType: 'module', locations: true, ranges: true });
    const { globalScope } = analyze(tree as never, { ecmaVersion: 2024, sourceType: 'module' });
    const problems = (globalScope?.through ?? []).flatMap(({ identifier }): Problem[] => {
      const [{ name }, line] = [identifier, lineOf(identifier as never)];
      const hint = Object.hasOwn(LIBRARY['sandtable/wargame'], name) ? '; import it from "sandtable/wargame"' : '';
      return line === 0 || globals.includes(name)
        ? []
        : [{ line, message: `${name} is not defined${hint}`, doubt: true }];
    });
    problems.sort((a, b) => a.line - b.line);
    return { code: withCheapNaming(instrumented(bundle, tree, lineOf)), problems };
  } catch (error) {
    const message = `syntax error: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}`;
    return { code: null, problems: [{ line: lineAt((error as { loc?: Position }).loc) || 1, message }] };
  }
}

/**
 * Checks a strategy, and makes it ready for a worker, whose messages will call it `file`. It runs none of it. As in the
 * commands, types are not checked.
 */
export async function compile(
  source: string,
  { typed, globals, bundler }: Dialect,
  file = 'strategy',
): Promise<Compiled> {
  try {
    const { outputFiles } = await bundler({
      ...LANGUAGE,
      stdin: { contents: delivery(`./${file}`) },
      absWorkingDir: '/',
      bundle: true,
      write: false,
      format: 'esm',
      charset: 'utf8',
      // A name is doubted even in a function that nothing calls yet.
      treeShaking: false,
      define: { 'import.meta': '{}' },
      plugins: [oneFile(file, source, typed)],
    });
    return checked(outputFiles[0].text, globals);
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (errors === undefined) throw error;
    const problems = errors.map(async (one) => ({
      line: one.location?.line ?? 1,
      message: await causeOf(one, exportsOf),
    }));
    return { code: null, problems: await Promise.all(problems) };
  }
}
