import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { handedExports } from '../../input/language.js';
import { built } from '../installation.js';

/** The file of each of the package's entry points, by the name that users import. */
const FILES: Readonly<Record<string, string>> = {
  sandtable: 'index.js',
  'sandtable/wargame': 'wargame/index.js',
  'sandtable/zombies': 'zombies/index.js',
  'sandtable/experiment': 'node/index.js',
};

/** The same, as URLs. */
export const ENTRY_POINTS: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(FILES).map(([name, file]) => [name, pathToFileURL(built(file)).href]),
);

/** The build lists these, so that a command need not load the library to learn them. */
interface LibraryNames {
  /** By the file of each entry point. */
  readonly exports: Readonly<Record<string, string[]>>;
  /** The methods of objects that are not the user's, other than a simulation. */
  readonly methods: readonly string[];
  readonly ofSimulation: readonly string[];
}

export const libraryNames = (): LibraryNames => JSON.parse(readFileSync(built('names.json'), 'utf8'));

export const exportsOf = async (name: string): Promise<string[]> => libraryNames().exports[`dist/${FILES[name]}`];

export const handedLibrary = async (name: string): Promise<string> => handedExports(name, await exportsOf(name));

/** The exports of `sandtable/experiment` that need Node: all that `sandtable` itself lacks. */
export function nodeExports(): string[] {
  const [base, all] = ['sandtable', 'sandtable/experiment'].map(
    (name) => libraryNames().exports[`dist/${FILES[name]}`],
  );
  return all.filter((name) => !base.includes(name));
}
