import { InputError } from '../../input/input-error.js';
import type { Bundle } from '../code/bundle.js';
import { listingOf, type Reads } from '../code/reads.js';
import type { Job, Reply } from './job.js';
import { type Kind, kindNamed } from './kinds.js';
import { ProcessLane } from './process-lane.js';
import { userOutput } from './user-output.js';

/** Makes one run of a user's file, in a worker of its own. Up to `printable` characters of its output are shown. */
export async function probe<Result>(job: Omit<Job, 'count' | 'printable'>, printable = 0): Promise<Reply<Result>> {
  const lane = new ProcessLane(kindNamed(job.kind) as Kind, userOutput(printable, true));
  try {
    return await lane.run<Result>({ ...job, count: 1, printable });
  } finally {
    await lane.close();
  }
}

/**
 * The result of one run of a file, and what the file has read. A failure becomes an InputError.
 * If a `lane` is given, the run is made there, and the lane is left parked for further work.
 */
export async function probeFile<Result>(
  code: Bundle,
  label: string,
  job: Omit<Job, 'files' | 'count' | 'printable'>,
  lane?: ProcessLane,
): Promise<[Result, Reads]> {
  const whole = { ...job, files: [{ ...code, label }], count: 1, printable: 0 };
  const reply = await (lane ? lane.run<Result>(whole).finally(() => lane.park()) : probe<Result>(whole));
  if ('loadError' in reply) throw new InputError(reply.loadError);
  if ('halt' in reply) throw new InputError(reply.halt, { file: code.path });
  const [row] = reply.rows;
  if ('error' in row) throw new InputError(row.error, { file: code.path });
  // Between this and the runs, the experiment's own folder can appear in a listing.
  return [row.outcome, Object.fromEntries(Object.entries(reply.reads[0]).filter(([key]) => !listingOf(key)))];
}
