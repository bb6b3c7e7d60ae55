import { pathToFileURL } from 'node:url';
import { handedExports } from '../../input/language.js';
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

export const handedLibrary = async (name: string): Promise<string> => handedExports(name, await exportsOf(name));
