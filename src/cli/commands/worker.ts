import { type Bundle, bundle } from '../../node/code/bundle.js';
import { NODE_LINKER } from '../../node/code/node-linker.js';
import { isFolder } from '../../node/code/reads.js';
import { filesOfClass, submissionAt } from '../../node/experiments/submissions.js';
import { QueueWorker } from '../../node/queue/queue-worker.js';
import { workersFlag } from '../experiment-command.js';
import { tell } from '../terminal.js';

/** A file can be called for as a model or as a strategy. A folder stands for the submissions in it. */
async function bundlesOf(path: string): Promise<Bundle[]> {
  const models = isFolder(path) ? [] : [await bundle(path, NODE_LINKER)];
  const submissions = isFolder(path) ? await filesOfClass(path) : [await submissionAt(path)];
  return [...models, ...submissions.flatMap(({ code }) => (typeof code === 'string' ? [] : [code]))];
}

export async function worker(paths: string[], flags: { queue: string; workers?: string }): Promise<void> {
  const files = (await Promise.all(paths.map(bundlesOf))).flat();
  const running = await QueueWorker.start(flags.queue, files, workersFlag(flags.workers), tell);
  await new Promise((stop) => process.once('SIGINT', stop).once('SIGTERM', stop));
  await running.stop();
  // BullMQ can be left waiting on a Redis that has gone away.
  process.exit();
}
