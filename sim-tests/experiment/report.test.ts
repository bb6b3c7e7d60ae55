import { expect, test } from 'vitest';
import { sweep } from '../../bench/in-process.js';
import { upTo } from '../../bench/known-problems.js';
import { reportHtml } from '../../src/experiment/report/html.js';
import { shortLabels } from '../../src/experiment/report/labels.js';
import { Resource } from '../../src/index.js';
import { browserTest, openPage } from '../support/browser.js';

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
