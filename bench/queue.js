import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Redis } from 'ioredis';
import { freePort, HAS_REDIS, startRedis } from '../scripts/local-redis.js';
import { here, report, sandtable, sideBySide } from './measure.js';

export default async function queue() {
  if (!HAS_REDIS) return report('Redis', 'skipped: redis-server is not installed');
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const server = await startRedis(port);
  const worker = spawn(process.execPath, [here('../dist/cli/main.js'), 'worker', '--queue', url, '--workers', '1']);
  const redis = new Redis(url);
  const redisSeconds = async () =>
    [...(await redis.info('cpu')).matchAll(/used_cpu_(?:sys|user):(\S+)/g)].reduce(
      (sum, [, figure]) => sum + Number(figure),
      0,
    );
  /** @param {string} line */
  const bothWays = (line) =>
    sideBySide(
      ['--workers 1', `--queue ${url}`].map((way) => () => sandtable(`${line} --seed 1 --json ${way}`).seconds),
    );
  try {
    await once(worker.stderr, 'data');
    const [local, queued] = bothWays('zombies study 1');
    report(
      'study 1, one worker: thread, queue',
      `${local.toFixed(2)} s, ${queued.toFixed(2)} s: ${(queued / local).toFixed(2)}× the time`,
    );

    // 200 settings of 20 runs are 4,000 batches of one run, which is over in a few turns.
    const before = await redisSeconds();
    const costs = bothWays('zombies sweep --size 1x4 --pz 100% --k 1..200 --runs 20').map((seconds) =>
      (seconds / 4).toFixed(2),
    );
    report('a batch with next to no work: thread, queue', `${costs[0]} ms, ${costs[1]} ms`);
    report("of that, Redis's own processor time", `${(((await redisSeconds()) - before) / 12).toFixed(2)} ms`);
  } finally {
    redis.disconnect();
    worker.kill();
    server.kill();
  }
}
