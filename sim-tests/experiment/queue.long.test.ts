import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, HAS_REDIS, startRedis } from '../../scripts/local-redis.js';
import { MAIN, modelSource, ROOT, repoFile, workspace } from '../support/cli.js';
import { workbook } from '../support/data.js';
import { SHOP } from '../support/shop.js';
import { needing } from '../support/terminal.js';
import { EDGE_SOURCE } from '../support/war.js';

const redisTest = needing('redis-server', HAS_REDIS);
const PASSWORD = 's3cr3t-w0rd';
const FILES = { ...SHOP, 'edge.ts': EDGE_SOURCE, 'bank.ts': repoFile('examples/bank.ts') };
const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

/** A Redis with a password, and a folder in which to start workers and experiments. */
async function cluster() {
  const space = workspace(FILES);
  const port = await freePort();
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}/2`;
  const boot = () => startRedis(port, '--requirepass', PASSWORD);
  let server = await boot();
  const redis = new Redis(url, { maxRetriesPerRequest: null }).on('error', () => {});
  const printed = [];
  onTestFinished(() => {
    redis.disconnect();
    server.kill('SIGKILL');
    expect(printed.map((read) => read()).join()).not.toContain(PASSWORD);
  });
  const start = (line, main = MAIN, queue = url) => {
    const child = spawn(process.execPath, [main, ...`${line} --queue ${queue}`.split(' ')], { cwd: space.dir });
    const text = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].on('data', (chunk) => {
        text[name] += chunk;
      });
    }
    printed.push(() => text.stdout + text.stderr);
    onTestFinished(() => void child.kill('SIGKILL'));
    return { child, text, ended: once(child, 'close').then(([status]) => ({ status, ...text })) };
  };
  return {
    ...space,
    redis,
    start,
    async worker(files = '', main = MAIN, queue = url) {
      const worker = start(`worker --workers 1 ${files}`.trim(), main, queue);
      await soon(() => worker.text.stderr).toMatch(/Ready/);
      return worker;
    },
    async restartRedis(meanwhile) {
      server.kill('SIGKILL');
      await meanwhile();
      server = await boot();
    },
    outputs: (dir) =>
      ['runs.csv', 'summary.csv', 'summary.json', 'report.html', 'experiment.json'].map((name) =>
        space.read(`${dir}/${name}`),
      ),
  };
}

/** A copy of the built package, with another version or without the optional packages. */
function copyOfPackage(space, { version = undefined, without = [] }) {
  const manifest = JSON.parse(repoFile('package.json'));
  space.write('copy/package.json', JSON.stringify({ ...manifest, version: version ?? manifest.version }));
  cpSync(join(ROOT, 'dist'), space.path('copy/dist'), { recursive: true });
  mkdirSync(space.path('copy/node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((one) => !without.includes(one))) {
    symlinkSync(join(ROOT, 'node_modules', name), space.path(`copy/node_modules/${name}`), 'junction');
  }
  return space.path('copy/dist/cli/main.js');
}

redisTest(
  'four experiments share a Redis and two workers, give the bytes of local runs, and leave no keys',
  async () => {
    const net = await cluster();
    net.write('calls.xlsx', workbook({ Calls: [['talk'], [{ time: 90 / 86_400 }], [{ time: 435 / 86_400 }]] }));
    // The workers' copy of the model has no data beside it.
    net.write('far/model.ts', SHOP['shop/model.ts']);
    const workers = await Promise.all([net.worker('edge.ts far/model.ts'), net.worker('far/model.ts edge.ts')]);
    const commands = [
      'zombies study 1 --runs 20',
      'war arena edge.ts rush gone.ts --games 60',
      'compare shop/model.ts --precision total=1 --max-runs 300 --data calls=calls.xlsx',
      'sensitivity shop/model.ts --runs 4 --resample calls --data calls=calls.xlsx',
    ];
    const queued = await Promise.all(
      commands.map((line, nth) => net.start(`${line} --seed 1 --out queued${nth}`).ended),
    );
    expect(await net.redis.keys('*')).toEqual([]);
    for (const [nth, line] of commands.entries()) {
      const { status, stdout } = net.run(`${line} --seed 1 --out local${nth}`);
      expect(queued[nth]).toMatchObject({ status, stdout });
      expect(net.outputs(`queued${nth}`)).toEqual(net.outputs(`local${nth}`));
    }
    expect(net.read('queued2/table-guests.csv')).toBe(net.read('local2/table-guests.csv'));
    workers[0].child.kill('SIGINT');
    expect((await workers[0].ended).status).toBe(0);
  },
);

redisTest(
  'a late worker, a killed worker, a Redis restart and a killed coordinator lose and double no run',
  async () => {
    const net = await cluster();
    const line = 'zombies sweep --k 3..6 --runs 1000 --seed 1 --out';
    const saved = () =>
      existsSync(net.path('queued/journal.jsonl')) ? net.read('queued/journal.jsonl').split('\n').length - 1 : 0;
    const progress = () => soon(saved).toBeGreaterThan(saved() + 3);
    const first = net.start(`${line} queued`);
    await soon(() => first.text.stderr).toMatch(/No worker is connected.*sandtable worker --queue/);
    const doomed = await net.worker();
    await progress();
    await net.restartRedis(() => soon(() => first.text.stderr).toMatch(/Lost Redis/));
    await progress();
    first.child.kill('SIGKILL');
    await first.ended;

    const second = net.start(`${line} queued`);
    await progress();
    doomed.child.kill('SIGKILL');
    expect(saved()).toBeLessThan(80);
    await net.worker();
    expect((await second.ended).status).toBe(0);
    net.run(`${line} local`);
    expect(net.outputs('queued')).toEqual(net.outputs('local'));
    expect([saved(), await net.redis.keys('*')]).toEqual([80, []]);
  },
);

redisTest('another file or another version is a clear error', async () => {
  const net = await cluster();
  net.write('other/edge.ts', `${EDGE_SOURCE}// edited`);
  const worker = await net.worker('other/edge.ts');
  expect(await net.start('war arena edge.ts').ended).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: no worker can run this.*not started with this very edge\.ts/),
  });
  worker.child.kill('SIGKILL');
  await net.worker('', copyOfPackage(net, { version: '9.9.9' }));
  expect(await net.start('zombies sweep').ended).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/it has Sandtable 9\.9\.9/),
  });
  expect(await net.redis.keys('*')).toEqual([]);
});

redisTest(
  'a worker keeps no data from an earlier experiment, and may not have other data than the experiment',
  async () => {
    const net = await cluster();
    const source = modelSource(
      'return { x: x() };',
      '{}',
      "let n; const x = () => (n ??= +fs.readFileSync(new URL('n.txt', import.meta.url)));",
    );
    for (const folder of ['here', 'there']) net.write(`${folder}/m.ts`, source);
    await net.worker('there/m.ts');
    const run = (here, there) => {
      net.write('here/n.txt', here);
      net.write('there/n.txt', there);
      return net.start('run here/m.ts --runs 3 --json').ended;
    };
    for (const number of ['5', '50'])
      expect(JSON.parse((await run(number, number)).stdout).settings[0].measures.x.mean).toBe(Number(number));
    expect(await run('5', '50')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/here\/n\.txt .*not the same on every machine/),
    });
  },
);

redisTest('a tournament on the queue tells apart two copies of one file by their folders', async () => {
  const net = await cluster();
  const source = `import way from './way.json';\n${EDGE_SOURCE}`.replace("'north'", 'way');
  for (const place of ['class', 'copy/class']) {
    for (const [name, way] of Object.entries({ ann: 'north', bo: 'south' })) {
      net.write(`${place}/${name}/team.ts`, source);
      net.write(`${place}/${name}/way.json`, JSON.stringify(way));
    }
  }
  await net.worker('copy/class');
  const line = 'war tournament class rush --games 3 --seed 1';
  const queued = JSON.parse((await net.start(`${line} --json`).ended).stdout);
  expect(queued).toEqual(await net.result(line));
  expect(queued.strategies.filter(({ forfeits }) => forfeits > 0).map(({ name }) => name)).toEqual(['bo']);
});

redisTest('a batch that is too large for a channel still gets through', async () => {
  const net = await cluster();
  net.write('m.ts', modelSource("return { x: 1, text: 'a'.repeat(2e6) };"));
  await net.redis.config('SET', 'client-output-buffer-limit', 'pubsub 1mb 1mb 1');
  await net.worker('m.ts');
  const { stdout } = await net.start('run m.ts --runs 3 --json').ended;
  expect([JSON.parse(stdout).settings[0].measures.x.count, await net.redis.keys('*')]).toEqual([3, []]);
});

redisTest('a worker runs no file that a job merely names', async () => {
  const net = await cluster();
  net.write('stranger.js', "import { writeFileSync } from 'node:fs'; writeFileSync('ran', '');");
  await net.worker('edge.ts');
  const queue = new Queue('run-1', { connection: net.redis, prefix: 'sandtable' });
  const path = net.path('stranger.js');
  const tasks = [
    { model: path },
    { model: 'model-file', files: [path] },
    { model: 'arena-game', setting: { strategy: path, board: repoFile('examples/classic.board') } },
  ];
  for (const task of tasks)
    await queue.add('batch', { task: { setting: {}, ...task }, seed: 1, count: 1, timeout: 5, giveUp: false });
  await net.redis.publish(
    'sandtable:2:calls',
    JSON.stringify({ name: 'run-1', version: JSON.parse(repoFile('package.json')).version, files: [], done: false }),
  );
  await soon(() => queue.getJobCountByTypes('completed', 'failed')).toBe(3);
  expect(existsSync(net.path('ran'))).toBe(false);
});

test('Redis down, a bad URL and missing packages each get one message, without the password', async () => {
  const space = workspace();
  const down = `redis://:${PASSWORD}@127.0.0.1:${await freePort()}`;
  for (const command of ['worker', 'zombies sweep'])
    await space.refuses(
      `${command} --queue ${down}`,
      /^error: cannot use Redis at 127\.0\.0\.1:\d+ \(ECONNREFUSED\); start redis-server/,
    );
  for (const line of [
    `worker --queue ${down.replace('redis', 'http')}`,
    `zombies sweep --queu=${down}`,
    `worker --queue ${down} ${down}`,
  ]) {
    expect(space.run(line)).toMatchObject({ status: 2, stderr: expect.not.stringContaining(PASSWORD) });
  }
  const main = copyOfPackage(space, { without: ['bullmq', 'ioredis'] });
  const { status, stderr } = spawnSync(process.execPath, [main, 'worker', '--queue', down], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/npm install bullmq ioredis/)]);
});

redisTest(
  'a Redis user without channel rights is refused at once, and the rights that the error names suffice',
  async () => {
    const net = await cluster();
    await net.redis.acl('SETUSER', 'ann', 'on', '>pw', '+@all', '~sandtable:*', 'resetchannels');
    const url = `redis://ann:pw@127.0.0.1:${net.redis.options.port}`;
    const advice = /refused a command \(NOPERM.*rights \+@all ~sandtable:\* &sandtable:\*/;
    await net.refuses(`worker --queue ${url}`, advice);
    await net.refuses(`zombies sweep --runs 1 --queue ${url}`, advice);
    await net.redis.acl('SETUSER', 'ann', '&sandtable:*');
    await net.worker('', MAIN, url);
    expect((await net.start('zombies sweep --runs 1', MAIN, url).ended).status).toBe(0);
  },
);

/** A server on this machine that hands each piece of data to `hear`. */
async function mockServer(hear) {
  const server = createServer((socket) =>
    socket.on('data', (data) => hear(data.toString('latin1'), socket)).on('error', () => {}),
  );
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

test('a Redis before version 5 is refused at once', async () => {
  const info = 'redis_version:3.0.504\r\n';
  const answers = { info: `$${info.length}\r\n${info}\r\n`, hello: "-ERR unknown command 'hello'\r\n" };
  const port = await mockServer((text, socket) => {
    for (const [, name] of text.matchAll(/\*\d+\r\n\$\d+\r\n(\w+)/g))
      socket.write(answers[name.toLowerCase()] ?? '+OK\r\n');
  });
  await workspace().refuses(
    `worker --queue redis://127.0.0.1:${port}`,
    /is version 3\.0\.504, and a queue needs Redis 5/,
  );
});

test("rediss:// sends the server's name", async () => {
  let greeting = '';
  const port = await mockServer((text, socket) => {
    greeting += text;
    socket.destroy();
  });
  await workspace().refuses(`worker --queue rediss://localhost:${port}`, /cannot use Redis/);
  expect(greeting).toContain('localhost');
});
