import type { Experiment } from '../../experiment/experiment.js';
import type { Size } from '../../experiment/plan.js';
import { checkSize } from '../../experiment/plan.js';
import { INTERVALS_NOTE } from '../../experiment/report/sweep-view.js';
import { combine } from '../../experiment/sweep-values.js';
import { chance, onlyKeys, whole } from '../../input/checks.js';
import type { Value } from '../../model/parameters.js';
import { parseSize, parseStart } from '../setting-text.js';
import { CHANCES, DEFAULT_RULES, MAX_K, resolvePlan, resolveRules } from '../settings.js';
import type { ZombieOptions } from '../zombie-game.js';
import { ZombieGame } from '../zombie-game.js';
import type { ZombieSetting } from './trial.js';
import { gameOptions } from './trial.js';
import type { ZombieSweepResult } from './zombie-experiment.js';
import { zombieExperiment, zombieView } from './zombie-experiment.js';

/** Each of `size` to `pr` takes a value or a list of them. Every combination is played. */
export interface ZombieSweepSettings {
  /** Such as `6x12`. */
  size?: string | readonly string[] | undefined;
  blocks?: number | readonly number[] | undefined;
  k?: number | readonly number[] | undefined;
  pp?: number | readonly number[] | undefined;
  pz?: number | readonly number[] | undefined;
  py?: number | readonly number[] | undefined;
  pr?: number | readonly number[] | undefined;
  cautious?: boolean | undefined;
  /** Zombies to begin with, as `3Z,3Y` or `{ Z: 3, Y: 3 }`. */
  start?: string | ZombieOptions['start'];
  /** Settings whose lists advance together. */
  paired?: readonly string[] | undefined;
}

export const SWEEP_SETTINGS = ['size', 'blocks', 'k', ...CHANCES, 'cautious', 'start', 'paired'];

/** Stands for the default number of blocks, which depends on the size. */
const USUAL_BLOCKS = -1;

/** One spelling for each start, since a setting's seeds are made from its values. */
function startText(start: ZombieSweepSettings['start'] = {}): string {
  const counts = typeof start === 'string' ? parseStart(start) : start;
  const kinds = ['Z', 'Y', 'R'] as const;
  onlyKeys('start', counts, kinds);
  const present = kinds.filter((kind) => whole(`start: ${kind}`, counts[kind] ?? 0, 0) > 0);
  return present.map((kind) => `${counts[kind]}${kind}`).join(',');
}

function settingsOf(given: ZombieSweepSettings): ZombieSetting[] {
  const list = (
    name: keyof ZombieSweepSettings,
    usual: Value,
    check: (name: string, value: unknown) => Value,
  ): Value[] => (given[name] === undefined ? [usual] : [given[name]].flat().map((value) => check(name, value)));
  const values = {
    size: list('size', '6x12', (_, size) => Object.values(parseSize(String(size))).join('x')),
    blocks: list('blocks', USUAL_BLOCKS, (name, value) => whole(name, value, 0)),
    k: list('k', DEFAULT_RULES.k, (name, value) => whole(name, value, 1, MAX_K)),
    ...Object.fromEntries(CHANCES.map((name) => [name, list(name, DEFAULT_RULES[name], chance)])),
    cautious: [resolveRules({ cautious: given.cautious }).cautious],
    start: [startText(given.start)],
  };
  return (combine(values, given.paired) as ZombieSetting[]).map((setting) => {
    const blocks = setting.blocks === USUAL_BLOCKS ? undefined : setting.blocks;
    return { ...setting, blocks: resolvePlan({ ...parseSize(setting.size), blocks }).blocks };
  });
}

/** Sets up one game on the fullest map of each size, so that a hopeless setting is refused before any work. */
function tryMaps(settings: readonly ZombieSetting[]): void {
  const fullest = new Map([...settings].sort((a, b) => a.blocks - b.blocks).map((setting) => [setting.size, setting]));
  for (const setting of fullest.values()) new ZombieGame({ ...gameOptions(setting), seed: 0 });
}

export function zombieSweep(given: ZombieSweepSettings, size: Size): Experiment<ZombieSweepResult> {
  const settings = settingsOf(given);
  checkSize(settings.length, size.runs);
  tryMaps(settings);
  return zombieExperiment(settings, size, (summaries) => {
    const view = zombieView(summaries);
    const table = view.table();
    return {
      title: 'Zombie sweep',
      blocks: [
        { text: `${view.common()} Seed ${size.seed}. ${INTERVALS_NOTE}` },
        ...view.chart('plantsWin', 'How often the plants win'),
        ...view.chart('turns', 'How long a game lasts'),
        { table },
        { label: 'To replay the first run of the first row:', command: table.commands?.[0] ?? '' },
        ...view.failures(),
      ],
    };
  });
}
