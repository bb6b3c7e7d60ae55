import { TIMEOUTS, ZOMBIE_RUNS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import { ZOMBIE_GAME } from '../../experiment/kind-names.js';
import type { Size } from '../../experiment/plan.js';
import { KINDS_LABEL, type Looks } from '../../zombies/kinds.js';
import { MAX_SCENARIO_BYTES } from '../../zombies/scenario.js';
import { type Studies, zombieStudy } from '../../zombies/studies/study.js';
import { SWEEP_SETTINGS, type ZombieSweepSettings, zombieSweep } from '../../zombies/studies/sweep.js';
import type { SweepFiles, ZombieSweepResult } from '../../zombies/studies/zombie-experiment.js';
import { bundle } from '../code/bundle.js';
import { Inputs } from '../code/inputs.js';
import { NODE_LINKER } from '../code/node-linker.js';
import { readText } from '../files/read-text.js';
import { probeFile } from '../workers/probe.js';
import { checkOptions, type Observer, pathOf, perform, type RunnerOptions, sizeOf } from './perform.js';

export interface ZombieSweepOptions extends RunnerOptions, ZombieSweepSettings {
  /** A scenario file, whose map and state every game starts from. Its settings are the defaults. */
  load?: string | URL | undefined;
  /** A file whose default export has your own kinds of zombie and plant. */
  kinds?: string | URL | undefined;
  /** Games for each setting. The default is 500. */
  runs?: number | undefined;
  /** Give every setting the same seeds. By default each has its own. */
  commonSeeds?: boolean | undefined;
}

type Sized = RunnerOptions & Pick<ZombieSweepOptions, 'runs'>;

const zombieSize = (options: Sized): Size => sizeOf(options.runs ?? ZOMBIE_RUNS, TIMEOUTS.zombies, options);

async function openKinds({ kinds, queue }: ZombieSweepOptions): Promise<[SweepFiles['kinds'], Inputs]> {
  if (kinds === undefined) return [undefined, new Inputs(new Map())];
  const code = await bundle(pathOf('kinds', 'the path or URL of a file, which workers load', kinds), NODE_LINKER);
  const job = { kind: ZOMBIE_GAME, probe: 'looks', setting: {}, seed: 0, timeout: 10 };
  const [looks, reads] = await probeFile<Looks>(code, KINDS_LABEL, job);
  const inputs = new Inputs(new Map([[KINDS_LABEL, code]]), queue !== undefined);
  inputs.notice(KINDS_LABEL, reads);
  return [{ path: code.path, looks }, inputs];
}

export async function sweepZombies(
  options: ZombieSweepOptions,
  observer?: Observer,
): Promise<Conducted<ZombieSweepResult>> {
  checkOptions('runZombieSweep', options, [...SWEEP_SETTINGS, 'load', 'kinds', 'runs', 'commonSeeds']);
  const path = options.load === undefined ? undefined : pathOf('load', 'the path or URL of a file', options.load);
  const loaded = path === undefined ? undefined : { path, text: readText(path, 'a scenario file', MAX_SCENARIO_BYTES) };
  const [kinds, inputs] = await openKinds(options);
  return perform(() => zombieSweep(options, zombieSize(options), { loaded, kinds }), inputs, options, observer);
}

export function studyZombies(
  studies: Studies,
  options: Sized,
  observer: Observer,
): Promise<Conducted<ZombieSweepResult>> {
  return perform(() => zombieStudy(studies, zombieSize(options)), new Inputs(new Map()), options, observer);
}
