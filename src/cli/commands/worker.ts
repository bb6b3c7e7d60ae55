import { resolve } from 'node:path';
import { sourceHash } from '../../node/code/source-hash.js';
import { QueueWorker } from '../../node/queue/queue-worker.js';
import { workersFlag } from '../experiment-command.js';
import { tell } from '../terminal.js';

export async function worker(paths: string[], flags: { queue: string; workers?: string }): Promise<void> {
  const files = new Map(paths.map((path) => [sourceHash(path), resolve(path)]));
  const running = await QueueWorker.start(flags.queue, files, workersFlag(flags.workers), tell);
  await new Promise((stop) => process.once('SIGINT', stop).once('SIGTERM', stop));
  await running.stop();
  // BullMQ can be left waiting on a Redis that has gone away.
  process.exit();
}
