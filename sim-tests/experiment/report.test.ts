import { expect, test } from 'vitest';
import { sweep } from '../../bench/in-process.js';
import { upTo } from '../../bench/known-problems.js';
import { reportHtml } from '../../src/experiment/report/html.js';
import { shortLabels } from '../../src/experiment/report/labels.js';
import { Resource } from '../../src/index.js';
import { browserTest, openPage } from '../support/browser.js';
import { workspace } from '../support/cli.js';

const model = {
  parameters: { a: 1, b: 1, c: 1, d: 1, whole: false },
  run(sim, { a, b, c, whole }) {
    const luck = sim.random('x').next();
    if (a === 3) throw new Error(c === 5 ? 'rare' : `jam ${luck}`);
    if (!whole) return { x: luck < 0.3 ? 1000 * a * b : 0 };
    const desks = [1, 2].map(() => new Resource(sim));
    for (const desk of desks)
      sim.spawn(function* () {
        yield* desk.use(a * luck);
      });
    sim.run({ until: 9 });
    return { first: desks[0].statistics(), second: desks[1].statistics(), own: luck };
  },
};
const reportOf = async (set) => (await sweep(model, { set, runs: 3 })).report;
const chartsIn = (blocks) => blocks.flatMap((block) => block.chart ?? chartsIn(block.blocks ?? []));

test('large sweeps get panels or a grid, or else the reason why not', async () => {
  const panels = chartsIn((await reportOf({ a: upTo(1, 5), b: upTo(1, 5), c: upTo(1, 5) })).blocks);
  expect(panels.map(({ title, points }) => [title, points.length])).toEqual(
    upTo(1, 5).map((c) => [`x, with c ${c}`, 25]),
  );
  expect(chartsIn((await reportOf({ a: upTo(1, 11), b: upTo(1, 11) })).blocks)).toMatchObject([
    { type: 'grid', cells: { length: 121 } },
  ]);
  const huge = await reportOf({ a: upTo(4, 10), b: upTo(1, 7), c: upTo(1, 7), d: upTo(1, 7) });
  expect(reportHtml(huge)).toContain('There is no chart: these settings would need 49 panels');
});

test('with whole statistics, every measure that varies has a chart, and the figures to compare share a row', async () => {
  const { blocks } = await reportOf({ a: [1, 2], whole: true });
  const titles = chartsIn(blocks).map(({ title }) => title);
  expect([titles[0], titles.includes('second.utilisation'), titles.includes('first.queue.min')]).toEqual([
    'own',
    true,
    false,
  ]);
  expect(blocks.find(({ table }) => table).table.columns).toEqual(['Measure', 'a 1', 'a 2']);
});

test('each kind of error is listed once, however rare', async () => {
  const { blocks } = await reportOf({ a: [2, 3], b: upTo(1, 9), c: [1, 2, 3, 5] });
  const { rows } = blocks.findLast(({ table }) => table).table;
  expect(rows.map((row) => [row[0], row[3].split(' ')[0]])).toEqual([
    ['81', 'jam'],
    ['27', 'rare'],
  ]);
});

test('long labels keep the place where they differ', () => {
  const labels = ['A', 'B'].flatMap((mark) => [
    `${'x'.repeat(60)}${mark}`,
    `${'y'.repeat(60)}${mark}${'z'.repeat(60)}`,
  ]);
  expect(shortLabels(labels, 40).map((label) => [label.length <= 40, /[AB]/.exec(label)?.[0]])).toEqual(
    [...'AABB'].map((mark) => [true, mark]),
  );
});

browserTest('on a phone, a chart is readable, stops at 0 and at a failed setting, and the table sorts', async () => {
  const html = reportHtml(await reportOf({ a: [1, 2, 3, 4, 8, 1000] }));
  const { page } = await openPage(`data:text/html;base64,${Buffer.from(html).toString('base64')}`);
  await page.setViewportSize({ width: 360, height: 700 });
  const ticks = (axis) =>
    page.$$eval(`[aria-label="${axis}-axis tick label"] text`, (all) =>
      all.map((one) => ({ text: one.textContent, ...one.getBoundingClientRect().toJSON() })),
    );
  const [across, up] = [await ticks('x'), await ticks('y')];
  expect(across.map(({ text, left }, nth) => (nth > 0 && left < across[nth - 1].right ? 'overlap' : text))).toEqual([
    '1',
    '2',
    '3',
    '4',
    '8',
    '1000',
  ]);
  expect([up[0].text, up[0].height > 10]).toEqual(['0', true]);
  expect((await page.getAttribute('[aria-label="line"] path', 'd')).match(/M/g)).toHaveLength(2);
  await page.click('th button');
  await page.click('th button');
  expect(await page.locator('table').first().locator('td:first-child').allTextContents()).toEqual([
    '1000',
    '8',
    '4',
    '3',
    '2',
    '1',
  ]);
});

test("reports use the model's labels, show every share as a percentage, and mark a winner and its limit", async () => {
  const space = workspace({
    'm.ts': `import { ratio, share } from 'sandtable';
export default { parameters: { n: 1 }, labels: { n: 'Staff', ok: 'In time', desk: 'Desk', cots: 'Cost' },
  run: (sim, { n }) => { const luck = sim.random('x').integer({ min: 0, max: 9 }).sample();
    return { ok: share(20 * n + luck, 100), calls: ratio(n + 2, 4), plain: n / 4 + luck / 1000, desk: { utilisation: share(1 / n) } }; } };`,
  });
  const { stdout, stderr } = await space.execute('run m.ts --set n=1,4 --runs 20 --seed 1');
  expect(stdout).toMatch(/Staff +In time +calls +plain +Desk: utilisation\s+1 +2\d\.\d% \(.*\) +0\.75 .* 100% \(same/);
  expect(stderr).toMatch(/a label for "cots"/);
  await space.execute('optimise m.ts --set n=1..4 --minimise n --require plain>=70% --seed 1 --out out');
  const report = space.read('out/report.html');
  expect(report).toMatch(
    /best setting is Staff 3.*plain 0\.75\d+ .*black ring marks the winner.*marks plain &#62;= 70%/s,
  );
  expect(report).toMatch(/stroke-dasharray="6 4".*r="9"/s);
});

test('a zombie sweep names its best setting, or its ties, and never a lead that is noise', async () => {
  const answer = async (flags) =>
    (await workspace().execute(`zombies sweep ${flags} --seed 1`)).stdout.replace(/\s+/g, ' ');
  expect(await answer('--k 1,4 --runs 100')).toMatch(/The best setting for the plants is k 1, .* leads the next by \+/);
  const close = await answer('--k 1,9 --blocks 10,11 --runs 40');
  expect(close).toMatch(/No one setting is clearly best for the plants: 2 tie.* It ties with blocks 1\d, k 1\./);
  expect(close).not.toMatch(/leads/);
});
