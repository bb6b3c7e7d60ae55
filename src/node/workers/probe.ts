import type { Kind } from '../../catalogue.js';
import { kindNamed } from '../../catalogue.js';
import type { Job, Reply } from './job.js';
import { ProcessLane } from './process-lane.js';

/** Makes one run of a user's file, in a worker of its own. */
export async function probe<Result>(
  job: Omit<Job, 'count'>,
  onOutput: (text: string) => void = () => {},
): Promise<Reply<Result>> {
  const lane = new ProcessLane(kindNamed(job.kind) as Kind, onOutput);
  try {
    return await lane.run<Result>({ ...job, count: 1 });
  } finally {
    await lane.close();
  }
}
