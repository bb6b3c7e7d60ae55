import { bundle } from '../../node/code/bundle.js';
import { NODE_LINKER } from '../../node/code/node-linker.js';
import { QueueWorker } from '../../node/queue/queue-worker.js';
import { workersFlag } from '../experiment-command.js';
import { tell } from '../terminal.js';

export async function worker(paths: string[], flags: { queue: string; workers?: string }): Promise<void> {
  const files = await Promise.all(paths.map((path) => bundle(path, NODE_LINKER)));
  const running = await QueueWorker.start(flags.queue, files, workersFlag(flags.workers), tell);
  await new Promise((stop) => process.once('SIGINT', stop).once('SIGTERM', stop));
  await running.stop();
  // BullMQ can be left waiting on a Redis that has gone away.
  process.exit();
}
