import type { Row } from '../../../src/experiment/plan.js';
import { clip, messageOf } from '../../../src/input/show.js';
import type { Job, WorkerMessage, WorkerReply } from './messages.js';

/** From a job to the function that makes each of its runs. It rejects if the user's file does not load. */
export type Preparer = (job: Job) => Promise<(seed: number) => Row<unknown>>;

export const report: (message: WorkerReply<unknown>) => void = postMessage.bind(self);

/** Makes this worker answer a WorkerPool. */
export function host<Setup>(open: (setup: Setup) => Preparer): void {
  let prepare: Preparer;
  addEventListener('message', async ({ data }: MessageEvent<WorkerMessage<Setup>>) => {
    if ('setup' in data) {
      prepare = open(data.setup);
      return;
    }
    const { seed, count } = data.job;
    report({ state: 'loading' });
    const run = await prepare(data.job).catch((thrown) => report({ loadError: clip(messageOf(thrown), 500) }));
    if (!run) return;
    report({ state: 'running' });
    for (let nth = 0; nth < count; nth++) report({ row: run(seed + nth) });
  });
  // A stray timer or promise says nothing about whichever run happens to be under way.
  for (const type of ['error', 'unhandledrejection']) addEventListener(type, (event) => event.preventDefault());
}
