import { type Kind, kindNamed } from '../../catalogue.js';
import type { Job, Reply } from './job.js';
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
