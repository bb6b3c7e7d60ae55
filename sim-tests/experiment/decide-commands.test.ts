import { expect, test } from 'vitest';
import { modelSource, workspace } from '../support/cli.js';

const FILES = {
  'm.ts': modelSource(
    `let level = 0;
    sim.every(1, () => { level += (20 - level) / 10 + sim.random('x').next() - 0.5; });
    sim.track('level', () => level, { every: 1 });
    sim.run({ until: 400 });
    return { cost: (p.n - 3) ** 2 + level + sim.random('own' + p.n).next() };`,
    '{ n: 1 }',
  ),
};
const outputs = (space, dir) =>
  ['summary.json', 'summary.csv', 'runs.csv', 'report.html'].map((name) => space.read(`${dir}/${name}`));

test.each([
  'compare m.ts --set n=2..4 --baseline 3 --precision cost=0.05',
  'optimize m.ts --set n=1..6 --minimize cost --require cost<30',
])('%s gives the same bytes with two workers, and when it is resumed', async (command) => {
  const space = workspace(FILES);
  const result = await space.result(`${command} --seed 1 --out a`);
  expect(result.baseline ?? `n ${result.best.setting.n}`).toBe('n 3');
  expect(result.warmUps[0]).toMatchObject({
    series: 'level',
    verdict: 'settles',
    time: expect.toSatisfy((time) => time > 30 && time < 100),
  });
  const whole = outputs(space, 'a');
  const journal = space.read('a/journal.jsonl');
  space.write('a/journal.jsonl', journal.slice(0, journal.length / 3));
  expect((await space.execute(`${command} --out a --workers 2`)).stderr).toMatch(/Resuming/);
  expect(outputs(space, 'a')).toEqual(whole);
});

test('a folder can be given more runs and more settings, and only the new ones are run', () => {
  const space = workspace();
  const sweep = (flags) => space.run(`zombies sweep --pp 0 --seed 1 --common-seeds ${flags}`);
  sweep('--k 2 --runs 45 --out grown');
  const saved = space.read('grown/journal.jsonl');
  expect(sweep('--k 1,2 --runs 70 --out grown').stderr).toMatch(/Resuming: 45 of the 140 runs/);
  sweep('--k 1,2 --runs 70 --out whole');
  expect(outputs(space, 'grown')).toEqual(outputs(space, 'whole'));
  expect([
    space.read('grown/journal.jsonl').startsWith(saved),
    space.read('grown/journal.jsonl').match(/"turns"/g).length,
  ]).toEqual([true, 140]);
  const { settings } = JSON.parse(space.read('whole/summary.json'));
  expect(settings[0].firstSeed).toBe(settings[1].firstSeed);
});
