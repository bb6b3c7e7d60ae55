import type { Trial } from '../../experiment/trial.js';
import type { Setting } from '../../model/parameters.js';
import { KINDS_LABEL, kindsIn, type Looks, looksOf } from '../kinds.js';
import { parseSize, parseStart } from '../setting-text.js';
import type { ZombieRules } from '../settings.js';
import { ZombieGame, type ZombieOptions } from '../zombie-game.js';

/** One setting of a sweep or a study. `start` is empty for no zombies. */
export type ZombieSetting = Setting &
  ZombieRules &
  Readonly<{ size: string; blocks: number; start: string; scenario?: string }>;

export function gameOptions({
  size,
  blocks,
  k,
  pp,
  pz,
  py,
  pr,
  cautious,
  holdOut,
  start,
  scenario,
}: ZombieSetting): ZombieOptions {
  const map = scenario === undefined ? { ...parseSize(size), blocks } : { scenario };
  return { ...map, k, pp, pz, py, pr, cautious, holdOut, start: start ? parseStart(start) : undefined };
}

export const zombieTrial: Trial = async (setting, context) => {
  const kinds = context.files.length > 0 ? kindsIn(await context.load(KINDS_LABEL)) : undefined;
  const options = { ...gameOptions(setting as ZombieSetting), kinds };
  return (seed) => {
    const { winner, turns, zombiesTerminated, plantsTerminated, goalsLeft } = new ZombieGame({
      ...options,
      seed,
    }).run();
    return { plantsWin: winner === 'plants', turns, zombiesTerminated, plantsTerminated, goalsLeft };
  };
};

export const looksTrial: Trial<Looks> = async (_setting, context) => {
  const looks = looksOf(kindsIn(await context.load(KINDS_LABEL)));
  return () => looks;
};
