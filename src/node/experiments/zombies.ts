import { TIMEOUTS, ZOMBIE_RUNS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import type { Size } from '../../experiment/plan.js';
import { MAX_SCENARIO_BYTES } from '../../zombies/scenario.js';
import { type Studies, zombieStudy } from '../../zombies/studies/study.js';
import { SWEEP_SETTINGS, type ZombieSweepSettings, zombieSweep } from '../../zombies/studies/sweep.js';
import type { ZombieSweepResult } from '../../zombies/studies/zombie-experiment.js';
import { Inputs } from '../code/inputs.js';
import { readText } from '../files/read-text.js';
import { checkOptions, type Observer, pathOf, perform, type RunnerOptions, sizeOf } from './perform.js';

export interface ZombieSweepOptions extends RunnerOptions, ZombieSweepSettings {
  /** A scenario file, whose map and state every game starts from. Its settings are the defaults. */
  load?: string | URL | undefined;
  /** Games for each setting. The default is 500. */
  runs?: number | undefined;
  /** Give every setting the same seeds. By default each has its own. */
  commonSeeds?: boolean | undefined;
}

type Sized = RunnerOptions & Pick<ZombieSweepOptions, 'runs'>;

const zombieSize = (options: Sized): Size => sizeOf(options.runs ?? ZOMBIE_RUNS, TIMEOUTS.zombies, options);

export async function sweepZombies(
  options: ZombieSweepOptions,
  observer?: Observer,
): Promise<Conducted<ZombieSweepResult>> {
  checkOptions('runZombieSweep', options, [...SWEEP_SETTINGS, 'load', 'runs', 'commonSeeds']);
  const path = options.load === undefined ? undefined : pathOf('load', 'the path or URL of a file', options.load);
  const loaded = path === undefined ? undefined : { path, text: readText(path, 'a scenario file', MAX_SCENARIO_BYTES) };
  return perform(zombieSweep(options, zombieSize(options), loaded), new Inputs(new Map()), options, observer);
}

export function studyZombies(
  studies: Studies,
  options: Sized,
  observer: Observer,
): Promise<Conducted<ZombieSweepResult>> {
  return perform(zombieStudy(studies, zombieSize(options)), new Inputs(new Map()), options, observer);
}
