import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { browserTest } from '../support/browser.js';
import { workspace } from '../support/cli.js';
import { exported, openTool } from '../support/pages.js';

const logOf = (secret) => `Name,On,At,Talk,Kind,Extra,Diagnosis,Born
${secret} A,03/04/2031,08:00,3,a,7,${secret} flu,25/12/1980
${secret} B,04/04/2031,09:00,5,b,9,${secret} gout,26/12/1990`;
const ROTA = 'Who,From,To\nSecret C,09:00,17:00';
const modelWith = (options) => `import { Timetable } from 'sandtable';
export default { unit: 'hours', parameters: { level: 0 }, data: { log: { file: 'log.csv', ${options} }, rota: 'rota.csv' },
  run(sim, { level }, { log, rota }) {
    const kept = log.where((row) => row.kind !== 'c');
    const staff = Timetable.shifts(rota.rows, { repeat: 24 }).at(10);
    return { talk: kept.rows[1].talk + staff, last: log.times(['On', 'At']).at(-1), extra: level > 0 ? log.rows[0].extra : 0 };
  } };`;
const FILES = { 'log.csv': logOf('Secret'), 'rota.csv': ROTA, 'm.ts': modelWith('') };

const contentOf = (html) => gunzipSync(Buffer.from(/"packed":"(.*?)"/.exec(html)[1], 'base64')).toString();

test('a page holds only the columns that its model reads, or that are listed, and the command names them', async () => {
  const space = workspace({
    ...FILES,
    'more.ts': modelWith("columns: ['extra']"),
    'slip.ts': modelWith("columns: ['x']"),
  });
  const { stderr } = await space.execute('app m.ts --export page.html');
  expect(stderr).toMatch(/Of log.csv, it holds every row of "On", "At", "Talk", "Kind", and leaves out 4 columns/);
  expect(contentOf(space.read('page.html'))).not.toMatch(/Secret|Diagnosis|1980/);
  expect((await space.execute('app more.ts --export page.html')).stderr).toMatch(/"Kind", "Extra", and leaves out 3/);
  await space.refuses('app slip.ts --export page.html', /no column "x"/);
});

test('a page holds no date of a column that it leaves out, unless that is its time 0', async () => {
  const modelOf = (figure) =>
    `export default { unit: 'hours', data: { log: 'log.csv' }, run: (sim, _, { log }) => ({ x: ${figure} }) };`;
  const daysIn = async (log, figure) => {
    const space = workspace({ 'log.csv': log, 'm.ts': modelOf(figure) });
    await space.execute('app m.ts --export page.html');
    const content = contentOf(space.read('page.html'));
    return [Date.UTC(1961, 1, 3), Date.UTC(2031, 3, 3)].map((day) => content.includes(`${day}`));
  };
  const withBirths = 'on,born,n\n2031-04-03,1961-02-03,1\n2031-04-04,1990-01-01,2';
  expect(await daysIn(withBirths, "log.times('on')[0]")).toEqual([false, false]);
  expect(await daysIn(withBirths, "log.numbers('n')[0]")).toEqual([false, false]);
  expect(await daysIn(withBirths, "sim.timeOf('2031-05-01')")).toEqual([false, false]);
  expect(await daysIn('on,n\n2031-04-03,1', "sim.timeOf('2031-05-01')")).toEqual([false, true]);
});

browserTest("a reader's own file loses the other columns too, and a run that needs one names the option", async () => {
  const { page, pressUntil, reads, choose, downloaded, fill } = await openTool(
    exported(workspace(FILES), 'app m.ts --runs 2'),
  );
  expect((await downloaded('Download')).text).toBe('On,At,Talk,Kind\r\n03/04/2031,08:00,3,a\r\n04/04/2031,09:00,5,b');
  await choose('Use my file for log', 'mine.csv', logOf('Private'));
  await reads('.file-name >> nth=0', /your mine.csv/);
  await pressUntil('Run', /Finished/);
  // The dates of birth, which are gone, had shown that the day comes first.
  await reads('tbody', /\b6 \(same.*\b33 \(same/s);
  expect(contentOf((await downloaded('Save a copy')).text)).toMatch(/^(?!.*(Private|Secret)).*mine\.csv/s);
  const stored = () =>
    page.evaluate(async () => {
      const answer = (request) =>
        new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const base = await answer(indexedDB.open('keyval-store'));
      return JSON.stringify(await answer(base.transaction('keyval').objectStore('keyval').getAll()));
    });
  await expect.poll(stored).toMatch(/^(?!.*Private).*mine\.csv/s);
  await fill('level', 1);
  await pressUntil('Run', /Every run of these settings failed/);
  await reads('.results', /does not hold the column "extra".*columns: \["extra"\]/s);
});

browserTest('a page that has left out the first day of its data takes no other day for time 0', async () => {
  const space = workspace({
    'log.csv': 'asked,came\n2031-04-01,2031-04-04',
    'm.ts': `export default { unit: 'hours', parameters: { late: 0 }, data: { log: 'log.csv' },
      run: (sim, { late }, { log }) => ({ rows: log.texts('came').length, x: late > 0 ? sim.timeOf('2031-04-08') : 0 }) };`,
  });
  const { press, fill, reads } = await openTool(exported(space, 'app m.ts --runs 2'));
  await fill('late', 1);
  await press('Run');
  await reads('.results', /does not hold the first day of its data.*startDate/s);
});
