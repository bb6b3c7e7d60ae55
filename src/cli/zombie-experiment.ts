import type { Experiment } from '../experiment/experiment.js';
import type { Setting } from '../experiment/plan.js';
import { replayCommand } from '../experiment/replay-command.js';
import type { Report } from '../experiment/report/report.js';
import { SweepView, type Wording } from '../experiment/report/sweep-view.js';
import { type SettingSummary, successesOf } from '../experiment/summary.js';
import { chanceText } from '../input/parse-chance.js';
import { CHANCES } from '../zombies/settings.js';
import { type ExperimentFlags, experimentSeed } from './experiment-command.js';
import { timeoutFlag, wholeFlag } from './flag-values.js';
import type { ZombieSetting } from './trials/zombies.js';

function replay(setting: Setting, seed: number): string {
  const { size, blocks, k, cautious, start } = setting as ZombieSetting;
  const words = ['zombies', 'play', '--size', size, '--blocks', String(blocks), '--k', String(k)];
  for (const name of CHANCES) words.push(`--${name}`, chanceText(setting[name] as number));
  return replayCommand([...words, ...(cautious ? ['--cautious'] : []), ...(start ? ['--start', start] : [])], seed);
}

const WORDING: Wording = {
  measures: new Map([
    ['plantsWin', 'Plants win'],
    ['turns', 'Turns'],
    ['zombiesTerminated', 'Zombies terminated'],
    ['plantsTerminated', 'Plants terminated'],
  ]),
  chances: CHANCES,
  unsaid: (name, value) => name === 'study' || value === false || value === '',
  replay: ({ setting }, seed) => replay(setting, seed),
};

export function zombieView(summaries: readonly SettingSummary[]): SweepView {
  return new SweepView(summaries, WORDING);
}

function settingJson({ setting, runs, firstSeed, failed, failures, measures }: SettingSummary): object {
  const { plantsWin, turns, zombiesTerminated, plantsTerminated } = measures;
  const means = Object.entries({
    Turns: turns,
    ZombiesTerminated: zombiesTerminated,
    PlantsTerminated: plantsTerminated,
  });
  return {
    ...setting,
    runs,
    plantWins: successesOf(plantsWin),
    winRate: plantsWin?.mean ?? null,
    winRateInterval: plantsWin?.interval ?? [0, 1],
    ...Object.fromEntries(
      means.flatMap(([name, measure]) => [
        [`mean${name}`, measure?.mean ?? null],
        [`mean${name}Interval`, measure?.interval ?? null],
      ]),
    ),
    firstSeed,
    replay: replay(setting, firstSeed),
    failed,
    failures,
  };
}

/** A sweep or a study. They differ only in their settings and their report. */
export function zombieExperiment(
  settings: readonly ZombieSetting[],
  flags: ExperimentFlags & { runs: string },
  write: (summaries: readonly SettingSummary[], seed: number) => Report,
): Experiment<object> {
  const seed = experimentSeed(flags);
  const tasks = settings.map((setting) => ({ model: 'zombies', setting }));
  return {
    plan: { tasks, runs: wholeFlag('--runs', flags.runs, 1), seed, timeout: timeoutFlag(flags.timeout) },
    replay: (task, runSeed) => replay(settings[task], runSeed),
    present: (summaries) => ({
      json: { seed, settings: summaries.map(settingJson) },
      rows: zombieView(summaries).csvRows(),
      report: write(summaries, seed),
    }),
  };
}
