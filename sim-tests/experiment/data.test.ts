import { readdirSync, rmSync, truncateSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { workbook } from '../support/data.js';
import { SHOP } from '../support/shop.js';

const OUTPUTS = ['summary.json', 'runs.csv', 'table-guests.csv', 'series-came.csv', 'report.html'];
const outputs = (space, dir) => OUTPUTS.map((name) => space.read(`${dir}/${name}`));
const rowsOf = (space, name) => parse(space.read(name), { columns: true });

test('tables and series become files, the same for any workers and after any loss', async () => {
  const space = workspace(SHOP);
  const command = 'run shop/model.ts --set roster=[1,2],[3] --runs 6 --seed 1';
  const { settings } = await space.result(`${command} --out a`);
  expect(settings.map(({ setting }) => setting.roster)).toEqual([[1, 2], [3]]);
  const guests = rowsOf(space, 'a/table-guests.csv');
  expect(guests).toHaveLength(2 * 6 * 4);
  expect(guests.slice(0, 2)).toMatchObject([
    { roster: '[1,2]', run: '1', run_: '-1', note: '\'=SUM("a",\nb)', late: '' },
    { run_: '-2', note: '', late: 'true' },
  ]);
  expect(guests.at(-1)).toMatchObject({ roster: '[3]', run: '6' });
  const { mean, interval } = settings[1].measures.total;
  const last = rowsOf(space, 'a/series-came.csv').at(-1);
  expect([last.time, last.runs, last.mean, last.low].map(Number)).toEqual([
    240,
    6,
    expect.closeTo(mean, 9),
    expect.closeTo(interval[0], 9),
  ]);
  expect(space.read('a/report.html')).toMatch(/came: the mean across runs.*>02:00</s);

  const whole = outputs(space, 'a');
  await space.result(`${command} --out b --workers 2`);
  expect(outputs(space, 'b')).toEqual(whole);
  const [store] = readdirSync(space.path('a/journal-rows'));
  truncateSync(space.path(`a/journal-rows/${store}`), 2000);
  rmSync(space.path('a/table-guests.csv'));
  expect((await space.execute(`${command} --out a`)).stderr).toMatch(/Resuming: [1-9] of the 12 runs/);
  expect(outputs(space, 'a')).toEqual(whole);
});

test('a data file is part of the experiment, and --data swaps it, in replay commands too', async () => {
  const space = workspace({ ...SHOP, 'other.tsv': 'talk\tx\n100\t1', 'book.xlsx': 'PK\x03\x04' });
  const command = 'run shop/model.ts --scenario busy --set tags=x,y --runs 2 --out out';
  const [{ setting, measures }] = (await space.result(`${command} --data calls=other.tsv`)).settings;
  expect([setting, measures.total.mean]).toEqual([{ roster: [5, 6], tags: ['x', 'y'] }, 400]);
  expect(rowsOf(space, 'out/runs.csv')[0].replay).toContain(
    "--set 'roster=[5,6]' --set 'tags=[x,y]' --data calls=other.tsv",
  );
  await space.refuses(command, /another version of the data file calls than shop.calls.csv/);
  await space.refuses('run shop/model.ts --data calls=book.xlsx', /book.xlsx: it is a zip file, but not/);
  await space.refuses('run shop/model.ts --data cals=other.tsv', /no data file "cals"; it has calls/);
});

test('a state that some runs never enter has a share of 0 in those', async () => {
  const space = workspace(SHOP);
  const { settings, warnings } = await space.result('run shop/model.ts --runs 20 --seed 1');
  const { 'door.open': open, 'door.shut': shut } = settings[0].measures;
  expect([warnings, open.count, open.min, open.mean + shut.mean]).toEqual([[], 20, 0, expect.closeTo(1, 12)]);
});

test("--trace prints a line an event, in the model's unit", async () => {
  const { stdout } = await workspace(SHOP).execute('run shop/model.ts --trace --seed 1');
  expect(stdout).toMatch(/\nday 1, 01:00 +guest 1 starts\nday 1, 01:00 +guest 1 notes: \\u001b\[2J\n/);
  expect(stdout).toMatch(/The run ended at day 1, 04:00/);
});

test('a model reads a workbook with options, and CSV files with other letters than ASCII open in Excel', async () => {
  const space = workspace({
    'towns.xlsx': workbook({
      Notes: [['x']],
      March: [
        ['town', 'came'],
        ['Zürich', '3/4/2031 00:30'],
      ],
    }),
    'm.ts': `import { Table } from 'sandtable';
export default { data: { log: { file: 'towns.xlsx', sheet: 'March', dates: 'mdy', start: '2031-03-03' } }, unit: 'hours',
  run(sim, _, { log }) { new Table(sim, { name: 'towns' }).add({ ...log.rows[0] }); return { at: log.times('came')[0], town: log.rows[0].town }; } };`,
  });
  expect((await space.result('run m.ts --runs 2 --out out')).settings[0].measures.at.mean).toBe(24.5);
  const starts = ['runs', 'table-towns', 'summary'].map((name) => space.read(`out/${name}.csv`).slice(0, 4));
  expect(starts).toEqual(['\uFEFFrun', '\uFEFFrun', 'runs']);
  expect(readdirSync(space.path('out')).filter((name) => name.endsWith('.tmp'))).toEqual([]);
});
