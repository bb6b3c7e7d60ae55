import { InputError } from '../input/input-error.js';
import { certaintyWarning, parseChance } from '../input/parse-chance.js';
import { show } from '../input/show.js';
import { checkSize, MAX_K } from '../zombies/settings.js';
import type { ZombieOptions } from '../zombies/zombie-game.js';
import { wholeFlag } from './flag-values.js';
import { warn } from './terminal.js';

/** The SETTINGS flags, as typed. */
export interface SettingFlags {
  size?: string;
  blocks?: string;
  k?: string;
  pp?: string;
  pz?: string;
  py?: string;
  pr?: string;
  cautious?: boolean;
  start?: string;
}

export function parseSize(text: string): { rows: number; columns: number } {
  const match = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text);
  if (!match) throw new InputError(`--size must be rows x columns, such as 6x12, not ${show(text)}`);
  const [rows, columns] = [Number(match[1]), Number(match[2])];
  try {
    checkSize(rows, columns);
  } catch {
    throw new InputError(`--size must be from 1x4 to 1000x1000, not ${show(text)}`);
  }
  return { rows, columns };
}

export function parseStart(text: string): NonNullable<ZombieOptions['start']> {
  const start = { Z: 0, Y: 0, R: 0 };
  for (const part of text.split(',')) {
    const match = /^\s*(\d{0,9})\s*([ZYR])\s*$/i.exec(part);
    if (!match) throw new InputError(`--start must list zombies, such as 3Z,3Y or 1R, not ${show(text)}`);
    start[match[2].toUpperCase() as keyof typeof start] += Number(match[1] || 1);
  }
  return start;
}

export function chanceFlag(flag: string, text: string): number {
  const warning = certaintyWarning(flag, text);
  if (warning) warn(warning);
  return parseChance(flag, text);
}

/** The options of one game. What no flag sets is undefined. */
export function zombieOptions(flags: SettingFlags): ZombieOptions {
  const given = <T>(text: string | undefined, parse: (text: string) => T): T | undefined =>
    text === undefined ? undefined : parse(text);
  return {
    ...given(flags.size, parseSize),
    blocks: given(flags.blocks, (text) => wholeFlag('--blocks', text, 0)),
    k: given(flags.k, (text) => wholeFlag('--k', text, 1, MAX_K)),
    pp: given(flags.pp, (text) => chanceFlag('--pp', text)),
    pz: given(flags.pz, (text) => chanceFlag('--pz', text)),
    py: given(flags.py, (text) => chanceFlag('--py', text)),
    pr: given(flags.pr, (text) => chanceFlag('--pr', text)),
    cautious: flags.cautious,
    start: given(flags.start, parseStart),
  };
}
