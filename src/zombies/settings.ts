import { chance, refuse, whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import type { Looks } from './kinds.js';

export const HOLD_OUT = 10_000;
export const MAX_HOLD_OUT = 1_000_000;
export const MAX_SIDE = 1000;
export const MIN_COLUMNS = 4;
export const MAX_K = 1_000_000;

/** How the game goes on, whatever its map. */
export interface ZombieRules {
  /** A plant shoots every `k` turns. */
  readonly k: number;
  /** The chance, each turn, of a new plant, Z, Y and R. */
  readonly pp: number;
  readonly pz: number;
  readonly py: number;
  readonly pr: number;
  /** Whether runners avoid plants. */
  readonly cautious: boolean;
  /** The plants win if a goal stands after this turn. It is left out when it is the usual 10,000. */
  readonly holdOut?: number;
}

/** Any of the fields, where `undefined` counts as left out. */
export type Some<T> = { readonly [Key in keyof T]?: T[Key] | undefined };

export const DEFAULT_RULES: ZombieRules = { k: 4, pp: 0.02, pz: 0.1, py: 0.05, pr: 0, cautious: false };
export const CHANCES = ['pp', 'pz', 'py', 'pr'] as const;

/** The default rules, with the chances of any kinds that replace P, Z, Y and R. */
export function defaultRules(looks: Looks = {}): ZombieRules {
  return resolveRules({ pp: looks.P?.chance, pz: looks.Z?.chance, py: looks.Y?.chance, pr: looks.R?.chance });
}

/** Checks the given rules, and takes the others from `base`. */
export function resolveRules(given: Some<ZombieRules>, base = DEFAULT_RULES): ZombieRules {
  const cautious = given.cautious ?? base.cautious;
  const holdOut = whole('holdOut', given.holdOut ?? base.holdOut ?? HOLD_OUT, 1, MAX_HOLD_OUT);
  return {
    k: whole('k', given.k ?? base.k, 1, MAX_K),
    pp: chance('pp', given.pp ?? base.pp),
    pz: chance('pz', given.pz ?? base.pz),
    py: chance('py', given.py ?? base.py),
    pr: chance('pr', given.pr ?? base.pr),
    cautious: typeof cautious === 'boolean' ? cautious : refuse('cautious', 'true or false', cautious),
    ...(holdOut !== HOLD_OUT && { holdOut }),
  };
}

export const KEEP_IMPASSABLE = '"zombies map --allow-impassable" makes one all the same';

/** What a generated map is like. */
export interface MapPlan {
  readonly rows: number;
  readonly columns: number;
  readonly blocks: number;
}

export function checkSize(rows: number, columns: number): void {
  whole('The number of rows', rows, 1, MAX_SIDE);
  whole('The number of columns', columns, MIN_COLUMNS, MAX_SIDE);
}

/** Checks a plan and fills in the defaults. A map too small for the usual 10 blocks gets fewer. */
export function resolvePlan(given: Some<MapPlan>, allowImpassable = false): MapPlan {
  const { rows = 6, columns = 12 } = given;
  checkSize(rows, columns);
  const room = rows * (columns - 3);
  const passable = room - (columns - 3);
  const blocks = whole('blocks', given.blocks ?? Math.min(10, passable >> 1), 0);
  const size = `a ${rows}x${columns} map`;
  if (blocks > room) throw new InputError(`too many blocks: ${size} has room for ${room}, not ${blocks}`);
  if (blocks > passable && !allowImpassable) {
    throw new InputError(
      `too many blocks: ${size} is impassable with more than ${passable}, and ${blocks} were asked for; ${KEEP_IMPASSABLE}`,
    );
  }
  return { rows, columns, blocks };
}
