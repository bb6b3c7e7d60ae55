import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runExperiment } from '../../dist/node/index.js';
import { readAnyLog } from '../../src/catalogue.js';
import { browserTest, openPage, viewerOf } from '../support/browser.js';
import { ROOT, repoFile, workspace } from '../support/cli.js';
import { SIGMAS } from '../support/statistics.js';

const example = (name) => join(ROOT, 'examples', name);
const model = (body, parameters = '{}') => `import { defineModel } from 'sandtable/experiment';
export default defineModel({ parameters: ${parameters}, run(sim, p) {
${body}
} });`;
const agrees = ({ mean, sd, count }, expected) =>
  expect(Math.abs(mean - expected)).toBeLessThan((SIGMAS * sd) / Math.sqrt(count));

test('the museum has 2.667 visitors, and 34.13% of them stay 15 to 20', async () => {
  const [{ measures }] = (await runExperiment({ model: example('museum.ts'), runs: 100, seed: 1 })).settings;
  agrees(measures.occupancy, 20 / 7.5);
  agrees(measures['stays.15 to 20'], 0.3413);
});

test('as many give up at the bank as the Erlang A formula says', async () => {
  const [{ measures }] = (
    await runExperiment({ model: example('bank.ts'), set: { minutes: 20_000 }, runs: 30, seed: 1 })
  ).settings;
  const weights = [1];
  for (let n = 1; n < 60; n++) weights.push((weights[n - 1] * 0.5) / (Math.min(n, 2) / 4 + Math.max(0, n - 2) / 6));
  const queue =
    weights.reduce((sum, weight, n) => sum + Math.max(0, n - 2) * weight, 0) / weights.reduce((a, b) => a + b);
  agrees(measures.gaveUp, queue / 6 / 0.5);
});

test('odd jobs never delay a repair in the machine shop', async () => {
  const set = { machines: 1, meanUptime: 100, minutes: 50_000 };
  const [{ measures }] = (await runExperiment({ model: example('machine-shop.ts'), set, runs: 30, seed: 1 })).settings;
  agrees(measures.parts, (50_000 * 0.8) / 12);
  agrees(measures.oddJobs, (50_000 * 0.8) / 40);
});

test('the default 200 replications differ, are the same for any number of workers, and each can be repeated', async () => {
  const source = model(
    "if (!p.flag) console.log('hi'); return { x: p.scale * sim.random('x').next(), flag: p.flag, word: p.word };",
    "{ scale: 1, flag: false, word: 'a' }",
  );
  const space = workspace({ 'm.ts': source });
  const sweep = 'run m.ts --set scale=1..2 --set flag=true --set word==b --seed 1';
  const result = await space.result(`${sweep} --workers 1 --out one`);
  await space.result(`${sweep} --workers 3 --out three`);
  expect(space.read('three/runs.csv')).toBe(space.read('one/runs.csv'));
  expect(
    await runExperiment({ model: space.path('m.ts'), set: { scale: [1, 2], flag: true, word: '=b' }, seed: 1 }),
  ).toEqual(result);
  const rows = space
    .read('one/runs.csv')
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
  expect([new Set(rows.map((row) => row[5])).size, rows[213][2], result.settings[1].measures.flag.kind]).toEqual([
    400,
    "'=b",
    'rate',
  ]);
  expect(await space.execute('run m.ts --runs 1 --json')).toMatchObject({
    stdout: expect.stringMatching(/^\{/),
    stderr: 'hi\n',
  });
  const again = await space.result(
    rows[213]
      .at(-1)
      .replace(/^sandtable /, '')
      .replace('--view', '--log a.jsonl'),
  );
  expect(again.settings[0].measures.x.mean).toBe(Number(rows[213][5]));
  expect(readAnyLog(space.read('a.jsonl')).header).toMatchObject({
    seed: Number(rows[213][4]),
    settings: { scale: 2 },
  });
});

test('runs that throw, hang or exit are recorded with their seeds, and the others go on', async () => {
  const space = workspace({
    'm.ts': model(`if (sim.seed % 40 === 0) for (;;);
if (sim.seed % 40 === 1) sim.spawn(function* clerk() { throw new Error('jam'); });
if (sim.seed % 40 === 2) process.exit(3);
sim.run(); return { one: 1 };`),
  });
  const [{ failed, failures, measures }] = (await space.result('run m.ts --runs 40 --seed 1 --timeout 1', 1)).settings;
  const errors = failures
    .sort((a, b) => (a.seed % 40) - (b.seed % 40))
    .map(({ seed, error }) => `${seed % 40} ${error}`);
  expect(errors.join('\n')).toMatch(
    /^0 stopped after 1 s.*\n1 clerk failed at time 0: jam \(m\.ts:4\)\n2 it called process\.exit/,
  );
  expect([failed, measures.one.count]).toEqual([3, 37]);
});

test.each([
  ['m.ts --set size=big', /size must be a number, not "big"/],
  ['m.ts --set sise=1', /no parameter "sise"; it has size/],
  ['m.ts --set size', /name=values/],
  ['m.ts --set size=1,2 --log a.jsonl', /one run of one setting/],
  ['none.ts', /none\.ts: it exports no model/],
  ['gone.ts', /gone\.ts: cannot read it/],
])('run %s is refused', async (flags, message) => {
  await workspace({ 'm.ts': model('return {};', '{ size: 1 }'), 'none.ts': 'export const a = 1;' }).refuses(
    `run ${flags}`,
    message,
  );
});

browserTest.each([{ width: 400, height: 400 }, {}])(
  'the stored model log of format 1 opens as a timeline and charts (%j)',
  async (screen) => {
    const text = repoFile('sim-tests/samples/simulation-v1.jsonl');
    const { events } = readAnyLog(text);
    const wait = events.find((event) => event.activity === 'waiting');
    const { page, press, reads, fits } = await openPage(`${(await viewerOf(text)).url}#t=${wait.t}`, screen);
    await reads('.charts', /counter\s+in use 2\s+queue 1\s+capacity 2/);
    await reads('.figures', /waiting\s+1\s+in service\s+2/);
    await reads('.captions', /counter: 2\/2, 1 waiting/);
    await press('Timeline');
    const lane = page.locator('.lane', { hasText: new RegExp(`^customer ${wait.id}$`) });
    expect(await lane.locator('[data-activity=waiting]').getAttribute('d')).toMatch(/^M\d+ 5h\d+$/);
    await lane.click();
    await reads('.inspector', /waits for counter or a hold/);
    await press('Go to the end');
    await reads('.banner', new RegExp(`ended at time 60\\s+${events.at(-1).ongoing} process`));
    await fits();
  },
);

test('a measure with no values is still listed, and a model that never runs its simulation fails', async () => {
  const space = workspace({
    'a.ts': model('return { wait: Number.NaN };'),
    'b.ts': model('sim.schedule(1, () => {}); return {};'),
  });
  expect((await space.result('run a.ts --runs 2')).settings[0].measures.wait).toMatchObject({
    count: 0,
    mean: null,
    interval: null,
  });
  expect((await space.result('run b.ts --runs 2', 1)).settings[0].failures[0].error).toMatch(
    /without calling sim\.run/,
  );
});
