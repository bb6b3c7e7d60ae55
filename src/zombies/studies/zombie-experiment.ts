import type { Experiment } from '../../experiment/experiment.js';
import { ZOMBIE_GAME } from '../../experiment/kind-names.js';
import type { Size } from '../../experiment/plan.js';
import { pathWord, replayCommand } from '../../experiment/replay-command.js';
import type { Report } from '../../experiment/report/report.js';
import { SweepView, type Wording } from '../../experiment/report/sweep-view.js';
import { type FailedRun, type Summary, successesOf } from '../../experiment/summary.js';
import { chanceText } from '../../input/parse-chance.js';
import type { Setting } from '../../model/parameters.js';
import type { Interval } from '../../stats/intervals.js';
import { KINDS_LABEL, type Looks } from '../kinds.js';
import { CHANCES, type ZombieRules } from '../settings.js';
import type { ZombieSetting } from './trial.js';

/** One setting of a sweep, and what came of it. A mean and its interval are null without enough games. */
export interface ZombieSummary extends ZombieRules {
  readonly size: string;
  readonly blocks: number;
  readonly start: string;
  readonly runs: number;
  readonly plantWins: number;
  readonly winRate: number | null;
  readonly winRateInterval: Interval;
  readonly meanTurns: number | null;
  readonly meanTurnsInterval: Interval | null;
  readonly meanZombiesTerminated: number | null;
  readonly meanZombiesTerminatedInterval: Interval | null;
  readonly meanPlantsTerminated: number | null;
  readonly meanPlantsTerminatedInterval: Interval | null;
  /** Game n has the seed `firstSeed` + n − 1. */
  readonly firstSeed: number;
  /** A command that shows the first game. */
  readonly replay: string;
  readonly failed: number;
  readonly failures: readonly FailedRun[];
}

/** What `runZombieSweep` gives, and `sandtable zombies sweep --json` prints. */
export interface ZombieSweepResult {
  readonly seed: number;
  readonly settings: readonly ZombieSummary[];
  readonly warnings: readonly string[];
}

/** The users' files of a sweep. */
export interface SweepFiles {
  /** A scenario that every game starts from. */
  readonly loaded?: { readonly path: string; readonly text: string } | undefined;
  readonly kinds?: { readonly path: string; readonly looks: Looks } | undefined;
}

function replay(setting: Setting, seed: number, { loaded, kinds }: SweepFiles): string {
  const { size, blocks, k, cautious, start, holdOut } = setting as ZombieSetting;
  const map = loaded ? ['--load', pathWord(loaded.path)] : ['--size', size, '--blocks', String(blocks)];
  const words = ['zombies', 'play', ...map, '--k', String(k)];
  for (const name of CHANCES) words.push(`--${name}`, chanceText(setting[name] as number));
  if (holdOut) words.push('--hold-out', String(holdOut));
  if (kinds) words.push('--kinds', pathWord(kinds.path));
  return replayCommand([...words, ...(cautious ? ['--cautious'] : []), ...(start ? ['--start', start] : [])], seed);
}

const WORDING: Omit<Wording, 'replay'> = {
  measures: new Map([
    ['plantsWin', 'Plants win'],
    ['turns', 'Turns'],
    ['zombiesTerminated', 'Zombies terminated'],
    ['plantsTerminated', 'Plants terminated'],
  ]),
  chances: CHANCES,
  counted: ['plantsWin'],
  unsaid: (name, value) => name === 'study' || value === false || value === '',
};

export function zombieView(summaries: readonly Summary[], files: SweepFiles = {}): SweepView {
  return new SweepView(summaries, { ...WORDING, replay: ({ setting }, seed) => replay(setting, seed, files) });
}

function settingJson(
  { setting, runs, firstSeed, failed, failures, measures }: Summary,
  files: SweepFiles,
): ZombieSummary {
  const { plantsWin, turns, zombiesTerminated, plantsTerminated } = measures;
  return {
    ...(setting as ZombieSetting),
    runs,
    plantWins: successesOf(plantsWin),
    winRate: plantsWin?.mean ?? null,
    winRateInterval: plantsWin?.interval ?? [0, 1],
    meanTurns: turns?.mean ?? null,
    meanTurnsInterval: turns?.interval ?? null,
    meanZombiesTerminated: zombiesTerminated?.mean ?? null,
    meanZombiesTerminatedInterval: zombiesTerminated?.interval ?? null,
    meanPlantsTerminated: plantsTerminated?.mean ?? null,
    meanPlantsTerminatedInterval: plantsTerminated?.interval ?? null,
    firstSeed,
    replay: replay(setting, firstSeed, files),
    failed,
    failures,
  };
}

/** A sweep or a study. They differ only in their settings and their report. */
export function zombieExperiment(
  settings: readonly ZombieSetting[],
  size: Size,
  write: (summaries: readonly Summary[]) => Report,
  files: SweepFiles = {},
): Experiment<ZombieSweepResult> {
  const { loaded, kinds } = files;
  const tasks = settings.map((setting) => ({
    model: ZOMBIE_GAME,
    setting,
    ...(loaded && { given: { scenario: loaded.text } }),
    ...(kinds && { files: [KINDS_LABEL] }),
  }));
  return {
    plan: { tasks, ...size },
    replay: (task, runSeed) => replay(settings[task], runSeed, files),
    namesFiles: (loaded ?? kinds) !== undefined,
    present: (summaries) => ({
      json: { seed: size.seed, settings: summaries.map((summary) => settingJson(summary, files)) },
      rows: zombieView(summaries, files).csvRows(),
      warnings: zombieView(summaries).warnings(),
      report: write(summaries),
    }),
  };
}
