import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Conducted, conduct, type Experiment } from '../../experiment/experiment.js';
import type { Executor, Size } from '../../experiment/plan.js';
import { Superseded } from '../../experiment/resume-check.js';
import { onlyKeys, positive, refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { grouped, plain } from '../../input/show.js';
import { seedOrDraw } from '../../random/seed.js';
import { Folder, seedIn } from '../checkpoint/folder.js';
import { FILES } from '../checkpoint/manifest.js';
import type { Inputs } from '../code/inputs.js';
import { LocalExecutor, MAX_WORKERS } from '../workers/local-executor.js';
import { SINGLE_RUN_OUTPUT } from '../workers/user-output.js';

/** The options that every experiment takes. */
export interface RunnerOptions {
  /** Without one, it is that of the experiment in `out`, or one is drawn. */
  seed?: number | undefined;
  /** The default is one for each core. */
  workers?: number | undefined;
  /** The longest that one run may take, in seconds. */
  timeout?: number | undefined;
  /** A folder for the checkpoint, the CSV files and the report. */
  out?: string | undefined;
  /** The redis:// URL of a queue whose workers make the runs, in place of this machine. */
  queue?: string | undefined;
  signal?: AbortSignal | undefined;
}

/** Whoever shows an experiment as it goes. */
export interface Observer {
  /** Hears of each stage's runs. `open` means that more stages may follow. */
  begin(runs: number, open: boolean): void;
  progress(runs: number, fresh: boolean): void;
  tell(notice: string): void;
}

/** A program gets no progress, but must still hear that results are old, or why a queue is waiting. */
const QUIET: Observer = {
  begin() {},
  progress() {},
  tell: (notice) => process.stderr.write(`${plain(notice)}\n`),
};

/** Refuses unknown options, and bad ones among those that all experiments share. */
export function checkOptions(owner: string, options: RunnerOptions, own: readonly string[]): void {
  onlyKeys(owner, options, [...own, 'seed', 'workers', 'timeout', 'out', 'queue', 'signal']);
  const { workers, out, queue } = options;
  if (workers !== undefined) whole('workers', workers, 1, MAX_WORKERS);
  if (out !== undefined && typeof out !== 'string') refuse('out', 'the path of a folder', out);
  if (queue !== undefined && typeof queue !== 'string')
    throw new InputError('queue must be a redis:// URL, as a string');
}

/** The path of a file that an option names. */
export function pathOf(option: string, expected: string, file: unknown): string {
  if (typeof file === 'string' && !file.startsWith('file:')) return file;
  return typeof file === 'string' || file instanceof URL ? fileURLToPath(file) : refuse(option, expected, file);
}

export function sizeOf(
  runs: number,
  usualTimeout: number,
  options: RunnerOptions & { commonSeeds?: unknown },
  startDate?: string,
): Size {
  const { seed, timeout, out, commonSeeds = false } = options;
  if (typeof commonSeeds !== 'boolean') refuse('commonSeeds', 'true or false', commonSeeds);
  return {
    runs,
    seed: seedOrDraw(seed ?? seedIn(out)),
    timeout: positive('timeout', timeout === Infinity ? 1e7 : (timeout ?? usualTimeout)),
    ...(commonSeeds && { common: true }),
    ...(startDate !== undefined && { startDate }),
  };
}

const SUPERSEDED =
  'The saved runs gave other results when some were repeated, so all the runs were made again. Sandtable may have changed since, or something that the model reads, such as an environment variable. The old journal is kept in a subfolder whose name begins with "superseded".';

/**
 * Runs an experiment on this machine's workers or on a queue's, and saves it in a folder if there is one. If the folder's
 * runs cannot be reproduced, `make` is called again, since an experiment remembers the runs that it has seen.
 */
export async function perform<Json>(
  make: () => Experiment<Json>,
  inputs: Inputs,
  options: RunnerOptions,
  observer = QUIET,
): Promise<Conducted<Json>> {
  try {
    return await performOnce(make(), inputs, options, observer);
  } catch (error) {
    if (!(error instanceof Superseded)) throw error;
    observer.tell('The saved runs cannot be reproduced, so they are being made again.');
    const experiment = make();
    return performOnce(
      { ...experiment, warnings: [SUPERSEDED, ...(experiment.warnings ?? [])] },
      inputs,
      options,
      observer,
    );
  }
}

function performOnce<Json>(
  experiment: Experiment<Json>,
  inputs: Inputs,
  { workers, out, queue, signal }: RunnerOptions,
  observer: Observer,
): Promise<Conducted<Json>> {
  const open = experiment.plan.adaptive === true;
  let told = false;
  const begin = (runs: number, saved: number): void => {
    observer.begin(runs, open);
    const share = saved === runs ? `all ${grouped(runs)}` : `${grouped(saved)} of the ${grouped(runs)}`;
    if (saved > 0 && !told)
      observer.tell(`Resuming: ${open ? 'saved' : share} runs come from the checkpoint in ${out}.`);
    told ||= saved > 0;
  };
  const connect = async (needed: boolean): Promise<Executor> => {
    const keep = out === undefined ? undefined : resolve(out, FILES.chunks);
    const printable = experiment.plan.single ? SINGLE_RUN_OUTPUT : undefined;
    if (queue === undefined || !needed) {
      const local = new LocalExecutor(
        inputs.bundles,
        (label, reads) => inputs.notice(label, reads),
        workers,
        keep,
        printable,
      );
      if (inputs.spare) local.adopt(inputs.spare);
      inputs.spare = undefined;
      return local;
    }
    const { QueueExecutor } = await import('../queue/queue-executor.js');
    return QueueExecutor.open({ url: queue, inputs, out, keep, tell: (notice) => observer.tell(notice) });
  };
  return conduct(experiment, {
    connect,
    begin,
    open: out === undefined ? undefined : () => Folder.open(out, experiment, inputs),
    folder: process.cwd(),
    warnings: () => inputs.warnings(),
    signal,
    progress: (count, fresh) => observer.progress(count, fresh),
  });
}
