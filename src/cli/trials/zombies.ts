import type { Outcome, Setting } from '../../experiment/plan.js';
import type { Prepare } from '../../experiment/workers/job.js';
import type { ZombieRules } from '../../zombies/settings.js';
import { ZombieGame, type ZombieOptions } from '../../zombies/zombie-game.js';
import { parseSize, parseStart } from '../zombie-flags.js';

/** One setting of a sweep or a study. `start` is empty for no zombies. */
export type ZombieSetting = Setting & ZombieRules & Readonly<{ size: string; blocks: number; start: string }>;

export function gameOptions({ size, blocks, k, pp, pz, py, pr, cautious, start }: ZombieSetting): ZombieOptions {
  return { ...parseSize(size), blocks, k, pp, pz, py, pr, cautious, start: start ? parseStart(start) : undefined };
}

export const prepare: Prepare<Outcome> = async (setting) => {
  const options = gameOptions(setting as ZombieSetting);
  return (seed) => {
    const { winner, turns, zombiesTerminated, plantsTerminated, goalsLeft } = new ZombieGame({
      ...options,
      seed,
    }).run();
    return { plantsWin: winner === 'plants', turns, zombiesTerminated, plantsTerminated, goalsLeft };
  };
};
