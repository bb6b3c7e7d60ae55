import type { FileKind } from '../node/files/output-file.js';
import { parseScenario } from '../zombies/parse-scenario.js';
import { parseSize, parseStart } from '../zombies/setting-text.js';
import { MAX_HOLD_OUT, MAX_K } from '../zombies/settings.js';
import type { ZombieOptions } from '../zombies/zombie-game.js';
import { chanceFlag, wholeFlag } from './flag-values.js';

export const SCENARIO_FILE: FileKind = {
  name: 'a scenario file',
  // A save has a version line. Without its blocks, a map that was saved as impassable can be read too.
  matches: (text) => /^\d+\s+\d+\s[\s.#A-Z\d]*^version \d/m.test(text) || parseScenario(text.replaceAll('#', '.')),
};

/** The SETTINGS flags, as typed. */
export interface SettingFlags {
  size?: string;
  blocks?: string;
  k?: string;
  pp?: string;
  pz?: string;
  py?: string;
  pr?: string;
  holdOut?: string;
  kinds?: string;
  cautious?: boolean;
  start?: string;
}

/** The options of one game. What no flag sets is undefined. */
export function zombieOptions(flags: SettingFlags): ZombieOptions {
  const given = <T>(text: string | undefined, parse: (text: string) => T): T | undefined =>
    text === undefined ? undefined : parse(text);
  return {
    ...given(flags.size, (text) => parseSize(text, '--size')),
    blocks: given(flags.blocks, (text) => wholeFlag('--blocks', text, 0)),
    k: given(flags.k, (text) => wholeFlag('--k', text, 1, MAX_K)),
    pp: given(flags.pp, (text) => chanceFlag('--pp', text)),
    pz: given(flags.pz, (text) => chanceFlag('--pz', text)),
    py: given(flags.py, (text) => chanceFlag('--py', text)),
    pr: given(flags.pr, (text) => chanceFlag('--pr', text)),
    holdOut: given(flags.holdOut, (text) => wholeFlag('--hold-out', text, 1, MAX_HOLD_OUT)),
    cautious: flags.cautious,
    start: given(flags.start, (text) => parseStart(text, '--start')),
  };
}
