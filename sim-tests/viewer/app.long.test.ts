import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { browserTest, served } from '../support/browser.js';
import { modelSource, workspace } from '../support/cli.js';
import { workbook } from '../support/data.js';
import { exported, openTool } from '../support/pages.js';

const MARKUP = '</script><img src=x onerror=alert(1)>';
const FERRY = `import { defineModel, Resource } from 'sandtable';
export default defineModel({
  title: 'Ferry ${MARKUP}',
  description: '<b>Cars</b> queue for a ramp.',
  parameters: { ramps: 1, gap: 3, patience: Infinity, express: false, order: 'as they come', note: 'a, "b"', loads: [1, 2] },
  scenarios: { today: {}, 'two <ramps>': { ramps: 2, loads: [1, 2, 3] } },
  data: { times: './times.csv' },
  labels: { ramps: 'Ramps', wait: 'Wait ${MARKUP}', times: 'Times' },
  ranges: { ramps: { min: 1, max: 4, step: 1 }, order: ['as they come', 'small, then large'] },
  run(sim, { ramps, gap, patience, express, order, note, loads }, { times }) {
    const ramp = new Resource(sim, { name: 'ramp', capacity: ramps });
    const time = sim.random('time').empirical({ values: times.numbers('minutes') });
    sim.arrivals(sim.random('cars').exponential({ mean: gap }), function* car() {
      yield* ramp.use(time.sample() / (express ? 2 : 1));
    });
    sim.run({ until: 200 });
    return { wait: ramp.statistics().wait.mean, queue: ramp.queueLength > 0, echo: '=' + [patience, order, note, loads].join('|') };
  },
});`;
const ferry = () => workspace({ 'ferry.ts': FERRY, 'times.csv': 'minutes\n1\n2\n4\n' });
const DONE = /Finished/;

/** Runs the command that the page shows, and requires the same files of both. */
async function agrees(space, { page, downloaded }, expected: string[]) {
  const shown = await page.locator('.method code').textContent();
  const words = shown.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  expect(words.slice(1)).toEqual(expected);
  const out = `out-${expected[0]}`;
  expect(space.run([...expected, '--out', out]).status).toBe(0);
  expect((await downloaded('Runs CSV')).text).toBe(space.read(`${out}/runs.csv`));
  // Only the page knows the scenarios' names, which are in the first column of a comparison.
  const figures = (text) => (expected[0] === 'run' ? text : text.replace(/^("[^"]*"|[^,]*),/gm, ''));
  expect(figures((await downloaded('Summary CSV')).text)).toBe(figures(space.read(`${out}/summary.csv`)));
}

browserTest('an exported model gives the figures of run and compare, and its link repeats them', async () => {
  const space = ferry();
  const tab = await openTool(exported(space, 'app ferry.ts --runs 12'));
  const { page, press, pressUntil, fill, reads, choose } = tab;
  expect(await page.title()).toBe(`Ferry ${MARKUP}`);
  await reads('.description', /<b>Cars<\/b>/);
  await fill('Seed', -5);
  await page.getByLabel('express').check();
  await page.getByLabel('order').selectOption('small, then large');
  await fill('note', ' x & y=1 ');
  await fill('patience', '1,500');
  await fill('loads', '1,500');
  await press('Run');
  await reads('form[aria-label]', /("1,500" could be read in two ways.*){2}/s);
  await fill('loads', '1, 2');
  await page.getByLabel('patience').clear();
  await page.getByLabel('patience').pressSequentially('0,5');
  await pressUntil('Run', DONE);
  await reads('.results h2 >> nth=1', /against today/);
  await pressUntil('Remove scenario 1', DONE);
  await reads('tbody', /^Wait <\/script><img/);
  const sets = ['patience=0.5', 'express=true', 'order="small, then large"', 'note=" x & y=1 "'];
  const size = ['--runs', '12', '--seed', '-5'];
  await agrees(space, tab, ['run', 'ferry.ts', ...sets.flatMap((one) => ['--set', one]), ...size, '--common-seeds']);
  const alone = await page.locator('tbody').innerText();
  await page.reload();
  await reads('[role=status]', /saved results/);
  await pressUntil('Run', DONE);
  expect(await page.locator('tbody').innerText()).toBe(alone);

  await press('today');
  await reads('.results > .warning', /settings have changed/);
  await pressUntil('Run', DONE);
  await pressUntil('Remove scenario 1', DONE);
  await press('two <ramps>');
  await pressUntil('Run', DONE);
  await reads('.answer', /Wait .* is lower with two <ramps>/);
  const paired = ['--set', 'ramps=1,2', '--set', 'loads=[1,2],[1,2,3]', '--paired', 'ramps,loads'];
  await agrees(space, tab, ['compare', 'ferry.ts', ...paired, ...size]);

  // The baseline keeps the model's data.
  await press('today');
  await choose('Use my file for Times', 'slow.json', '[]');
  await reads('.field [role=alert]', /slow.json: the model reads times as a table.*still uses times.csv/);
  await choose('Use my file for Times', 'slow.csv', 'Minutes;x\n2,5;1\n6;1\n');
  await reads('.file-name', /your slow.csv/);
  await pressUntil('Run', DONE);
  await reads('.answer', /Against today, .*Wait .* higher with today, your slow.csv/s);
  space.write('slow.csv', 'Minutes;x\n2,5;1\n6;1\n');
  const [slow] = (await space.result('run ferry.ts --data times=slow.csv --common-seeds --runs 12 --seed -5')).settings;
  const [, base, , other] = (await tab.downloaded('Summary CSV')).text.split('\n');
  expect([base, other].map((row) => row.includes(`,${slow.measures.wait.mean},`))).toEqual([false, true]);
  expect(other).toContain('--data times=slow.csv');
  expect((await tab.downloaded('Runs CSV')).text).toMatch(/^scenario,.*\n"today, your slow.csv",/s);

  // The reader's browser keeps the file. A link cannot carry it, and must not go on with another in its place.
  await page.reload();
  await pressUntil('Run', DONE);
  await reads('.answer', /higher with today, your slow.csv/);
  const colleague = await openTool(page.url());
  await colleague.pressUntil('Run', /Nothing was run/);
  await colleague.reads('fieldset:has(.file-name)', /made with slow.csv, which a link cannot carry/);
  await colleague.reads('.app > header', /"today, your slow.csv" was made with slow.csv/);

  // A copy carries it.
  const copy = await tab.downloaded('Save a copy');
  space.write(copy.name, copy.text);
  const sent = await openTool(pathToFileURL(space.path(copy.name)).href);
  await sent.reads('[role=status]', /saved results/);
  expect(await sent.page.locator('tbody').innerText()).toBe(await page.locator('tbody').innerText());
  expect(await sent.downloaded('Runs CSV')).toEqual(await tab.downloaded('Runs CSV'));

  await page.goto(`${page.url().split('#')[0]}#set.ramps=9&set.gone=1&runs=0&set.gap=2`);
  await reads(
    '.app > header',
    /Ramps must be a number from 1 up to 4 in steps of 1, not 9.*no parameter "gone".*Runs must be/s,
  );
  expect(await page.getByLabel('gap').inputValue()).toBe('2');
  expect(await page.locator('img').count()).toBe(0);
});

browserTest('on a phone, and by keyboard alone, a reader runs a model and watches its worst run', async () => {
  const { page, tabTo, reads, fits } = await openTool(exported(ferry(), 'app ferry.ts'), { width: 360, height: 640 });
  const { keyboard } = page;
  await tabTo('Ramps, slider');
  await keyboard.press('ArrowRight');
  await tabTo('Ramps');
  expect(await page.locator(':focus').inputValue()).toBe('2');
  await keyboard.type('1.5');
  await keyboard.press('Enter');
  await reads('.wrong:not(:empty)', /Ramps must be .* in steps of 1, not 1.5/);
  await reads('[role=status]', /press Run/);
  await keyboard.press('Control+a');
  await keyboard.type('1');
  await keyboard.press('Enter');
  await reads('[role=status]', DONE);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  const highest = await page.locator('tbody tr:first-child td:last-child').locator('button').innerText();
  await tabTo(highest);
  await keyboard.press('Enter');
  await reads('.banner', /^Run \d+ of today/);
  await keyboard.press('End');
  await reads('.banner', /The run ended/);
  await fits();
  // The picture is of that very run.
  const meanWait = await page.locator('.places tbody td').nth(2).textContent();
  expect(Number(meanWait)).toBeCloseTo(Number(highest), 1);
  await page.goBack();
  await reads(':focus', new RegExp(`^${highest}$`));
});

browserTest('figures fill in, Stop keeps them, and the page outlives a model that throws or hangs', async () => {
  const space = workspace({
    'helper.ts': 'export function fail(sim) {\n  if (sim.seed % 3 === 0)\n    throw new Error("<i>no</i> luck");\n}',
    'model.ts': modelSource(
      `if (p.mode === 'throws') fail(sim);
if (p.mode === 'fails') throw new Error('always');
while (p.mode === 'hangs' || (p.mode === 'rarely' && sim.seed % 4 === 1));
for (const until = Date.now() + 20; p.mode === 'slow' && Date.now() < until; );
return { x: p.mode === 'loose' ? Math.random() : sim.random('x').next() };`,
      "{ mode: 'slow' }",
      "import { fail } from './helper.js';",
    ),
  });
  const { page, press, pressUntil, fill, reads, downloaded } = await openTool(
    exported(space, 'app model.ts --runs 10000'),
  );
  await press('Run');
  await reads('.results header', /\b([2-9]|\d\d+) of 10,000 runs/);
  await reads('tbody', /±/);
  await pressUntil('Stop', /Stopped after \d+ runs/);
  const runs = Number(/\d+/.exec(await page.locator('[role=status]').innerText()));
  const [{ measures }] = (await space.result(`run model.ts --runs ${runs} --seed 1 --common-seeds`)).settings;
  const cells = (await downloaded('Summary CSV')).text.split('\n')[1].split(',').slice(1, 6).map(Number);
  // For some numbers of runs, such as 9, the browser's t quantile differs from Node's in its last digits.
  expect(cells).toEqual([runs, 0, measures.x.mean, ...measures.x.interval.map((end) => expect.closeTo(end, 12))]);
  expect((await downloaded('Runs CSV')).text.trimEnd().split('\n')).toHaveLength(runs + 1);

  await press('Remove scenario 1');
  await fill('Runs', 6);
  await fill('mode', 'throws');
  await pressUntil('Run', DONE);
  await reads('.results .stack .problem', /^2 runs of mode throws failed: <i>no<\/i> luck \(helper.ts:3\)/);
  await reads('tbody', /\[4 of 6 runs\]/);
  await press('Remove scenario 2');
  await fill('mode', 'loose');
  await pressUntil('Run', DONE);
  await reads('.results .stack .warning >> nth=0', /another result when it was repeated/);

  await fill('mode', 'fails');
  await pressUntil('Run', /Every run of these settings failed/);
  await reads('.results', /always.*Results for mode loose against the defaults\n/s);
  await press('Remove scenario 2');
  await fill('Timeout (s)', 0.5);
  await fill('mode', 'hangs');
  await pressUntil('Run', /could not be run/);
  await reads('.results > .problem', /The first run of mode hangs was stopped after 0.5 s \(an endless loop/);
  await fill('Runs', 4);
  await fill('mode', 'rarely');
  await pressUntil('Run', DONE);
  await reads('.results .stack .problem', /^1 run of mode rarely failed: stopped after 0.5 s/);
  await reads('tbody', /\[3 of 4 runs\]/);
});

browserTest(
  'a served page follows each save of the model, its helper and its data, and outlives a broken one',
  async () => {
    const source = (more) => `import { defineModel } from 'sandtable'; import { factor } from './the helper.js';
export default defineModel({ parameters: { a: 1${more} }, data: { d: 'd.json' }, run: (sim, { a }, { d }) => ({ x: a * factor * d }) });`;
    const space = workspace({ 'model.ts': source(''), 'the helper.ts': 'export const factor = 2;', 'd.json': '5' });
    const { url, exited } = await served(space.dir, 'app model.ts --runs 2');
    const { pressUntil, press, fill, reads } = await openTool(url);
    await fill('a', 3);
    await pressUntil('Run', DONE);
    await reads('tbody', /\b30 \(same in all 2 runs/);
    space.write('the helper.ts', 'export const factor = ;');
    await reads('.from-server', /the helper.ts, line 1, column 23: syntax error/);
    space.write('the helper.ts', 'export const factor = 4;');
    await reads('tbody', /\b60 \(same/);
    await reads('.from-server', /^$/);
    space.write('d.json', '7');
    space.write('model.ts', source(', added: true'));
    await reads('tbody', /\b84 \(same/);
    await reads('form[aria-label]', /added/);
    await press('Watch');
    await reads('.banner', /The run ended/);
    space.write('model.ts', source('').replace('a: 1', 'a: 3').replace('a * factor', '2 * a * factor'));
    await reads('tbody:visible', /\b168 \(same/);
    await press('Quit');
    expect(await exited).toBe(0);
  },
);

const SHOP = `import { defineModel, Resource, share, Table } from 'sandtable';
export default defineModel({
  parameters: { tills: 1, gap: 3, sizes: [1, 2] },
  ranges: { tills: { min: 1, max: 15, step: 1 } },
  labels: { wait: 'Wait', quick: 'Served at once', tils: 'Tills' },
  run(sim, { tills, gap }) {
    const till = new Resource(sim, { name: 'till', capacity: tills });
    const sales = new Table(sim, { name: 'sales' });
    sim.track('queue', () => till.queueLength, { every: 10 });
    let quick = 0;
    const came = sim.arrivals(sim.random('gaps').exponential({ mean: gap }), function* shopper() {
      if (till.inUse < tills) quick++;
      yield* till.use(2.5);
      sales.add({ at: sim.now });
    });
    sim.run({ until: 100 });
    return { wait: till.statistics().wait, quick: share(quick, came.count) };
  },
});`;

browserTest('each changed setting is a scenario, to name, remove or make the baseline', async () => {
  const space = workspace({ 'shop.ts': SHOP });
  const url = exported(space, 'app shop.ts --runs 10');
  // An address of format 1, with a pinned baseline.
  const tab = await openTool(`${url}#seed=1&runs=10&set.tills=2&baseline=pinned&baseline.set.gap=4`);
  const { page, press, pressUntil, fill, reads, downloaded } = tab;
  const names = () => page.locator('.scenario-name').evaluateAll((boxes) => boxes.map(({ value }) => value));
  await pressUntil('Run', DONE);
  await reads('.results .stack h2', /tills 2 against gap 4/);
  await reads('.results .stack .warning', /a label for "tils"/);
  await fill('gap', 4);
  await pressUntil('Run', DONE);
  await page.getByLabel('Make scenario 2 the baseline').check();
  await fill('Name of scenario 2', MARKUP);
  await page.keyboard.press('Tab');
  await reads('.answer', /^Against <\/script><img.*Served at once is lower with gap 4 \(−[\d.]+ points/s);
  const sets = ['--set', 'tills=2,1,2', '--set', 'gap=3,4,4', '--paired', 'tills,gap', '--runs', '10', '--seed', '1'];
  expect(await page.locator('.method code').textContent()).toContain(sets.join(' '));
  const { settings } = await space.result(`compare shop.ts ${sets.join(' ')} --out out`);
  expect((await downloaded('Summary CSV')).text).toContain(`,${settings[1].differences.quick.interval},true`);
  for (const file of ['table-sales', 'series-queue']) {
    const lines = (text) => text.split('\n').sort();
    expect(lines((await downloaded(`${file.split('-')[1]} CSV`)).text)).toEqual(lines(space.read(`out/${file}.csv`)));
  }
  await reads('.figures', /Served at once.*The spread of Wait.*queue: the mean across runs/s);

  // A sheet of A4 is about 700 pixels wide within its margins.
  const screen = page.viewportSize();
  await page.setViewportSize({ width: 700, height: 1000 });
  await page.emulateMedia({ media: 'print' });
  await reads('.scenarios', /Baseline/i);
  await reads('.results .stack .warning', /a label for "tils"/);
  const rights = await page
    .locator('.sheet th:visible')
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
  expect([rights.length > 3, Math.max(...rights) <= 700]).toEqual([true, true]);
  await page.emulateMedia({ media: 'screen' });
  await page.setViewportSize(screen);

  // On the way to 20, the box held 2.
  await fill('tills', 3);
  await page.keyboard.press('Tab');
  await page.getByLabel('tills', { exact: true }).selectText();
  await page.keyboard.type('20');
  for (const [typed, list] of [
    ['120, 150', '[120,150]'],
    ['0,5; 1,5', '[0.5,1.5]'],
    ['0,5', '[1,2]'],
  ]) {
    await fill('sizes', typed);
    await expect.poll(() => new URLSearchParams(page.url()).get('set.sizes') ?? '[1,2]').toBe(list);
  }
  await pressUntil('Run', /Nothing was run/);
  await page.reload();
  await reads('.answer', /^Against <\/script>/);
  expect(await page.getByLabel('tills', { exact: true }).inputValue()).toBe('3');
  expect(await names()).toEqual(['gap 4', MARKUP, 'tills 2, gap 4']);
  await pressUntil('Remove scenario 2', DONE);
  await reads('.answer', /^Against gap 4/);

  // A link replaces no earlier work, and the latest comes back without an address.
  const own = Array.from({ length: 12 }, (_, nth) => `${nth + 1}.set.tills=${nth + 1}`);
  await page.goto(`${url}#runs=2&set.gap=5&${own.join('&')}`);
  await expect.poll(async () => (await names()).length).toBe(12);
  await pressUntil('Run', /at most 12 scenarios/);
  await press('Remove scenario 12');
  await pressUntil('Run', DONE);
  // A read waits for the writes that came before it.
  await page.evaluate(
    () =>
      new Promise((done) => {
        indexedDB.open('keyval-store').onsuccess = ({ target }) => {
          target.result.transaction('keyval').objectStore('keyval').count().onsuccess = () => done(0);
        };
      }),
  );
  await page.goto('about:blank');
  await page.goto(url);
  await reads('[role=status]', /saved results/);
  expect((await names()).at(-1)).toBe('gap 5');
  await page.getByText('Your earlier work').click();
  await page.locator('.earlier a').click();
  await reads('.answer', /^Against gap 4/);
  page.removeAllListeners('dialog').once('dialog', (dialog) => dialog.accept());
  await press('Start again');
  await expect.poll(names).toEqual([]);
});

test('an export is under 2 MB, or 2.5 with the readers of data, and replaces none of its own files', async () => {
  const space = ferry();
  space.write('plain.ts', 'export default { run: () => ({ one: 1 }) };');
  await space.refuses('app ferry.ts --export times.csv', /times.csv: this file is not a page/);
  exported(space, 'app ferry.ts');
  expect(Buffer.byteLength(space.read('page.html'))).toBeLessThan(2.5e6);
  exported(space, 'app plain.ts');
  expect(Buffer.byteLength(space.read('page.html'))).toBeLessThan(2e6);
});

browserTest("a page reads the reader's workbook, and ships only the sheet that the model reads", async () => {
  const calls = (...days) => [['Calls'], ['came'], ...days.map((timestamp) => [{ timestamp }])];
  const space = workspace({
    'log.xlsx': workbook({ March: calls(47911.25), Salaries: [['secret'], [1]] }),
    'm.ts': `export default { data: { log: { file: 'log.xlsx', sheet: 'March', header: 2 } }, unit: 'hours',
  run: (sim, _, { log }) => ({ last: log.times('came').at(-1) }) };`,
  });
  const { pressUntil, reads, choose, downloaded } = await openTool(exported(space, 'app m.ts --runs 2'));
  expect(await downloaded('Download')).toEqual({ name: 'log.csv', text: '\r\ncame\r\n2031-03-04 06:00:00' });
  await choose('Use my file for log', 'mine.xlsx', workbook({ March: calls(47911.5, 47912.75) }));
  await reads('.file-name', /your mine.xlsx/);
  await pressUntil('Run', DONE);
  await reads('tbody', /\b42 \(same/);
});

test('a page without data files carries no reader for them', () => {
  const space = workspace({ 'm.ts': 'export default { run: () => ({ x: 1 }) };' });
  exported(space, 'app m.ts');
  expect(space.read('page.html')).not.toMatch(/sharedStrings|Use my file|MMM d yyyy/);
});

browserTest('the page ranks the inputs as the command does', async () => {
  const space = ferry();
  const { page, press, pressUntil, reads } = await openTool(exported(space, 'app ferry.ts --runs 12'));
  await pressUntil('Run', DONE);
  await press('Which inputs matter?');
  await reads('.sensitivity .answer', /Wait <\/script>.* is moved most by/);
  const { stdout } = await space.execute('sensitivity ferry.ts --runs 12 --seed 1');
  expect(stdout.replace(/\s+/g, ' ')).toContain(await page.locator('.sensitivity .answer p').first().textContent());
  expect(await page.locator('.sensitivity figure svg').count()).toBeGreaterThan(0);
});
