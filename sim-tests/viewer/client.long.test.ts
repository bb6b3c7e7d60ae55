import { expect } from 'vitest';
import { browserTest } from '../support/browser.js';
import { repoFile, workspace } from '../support/cli.js';
import { exported, openTool } from '../support/pages.js';

const FILES = {
  'log.csv': 'when,talk\n2031-03-04 08:00,1\n2031-03-05 09:00,1',
  'm.ts': `import { Tally } from 'sandtable';
export default { unit: 'hours', parameters: { factor: 1, rota: [1, 2, 3] }, data: { log: 'log.csv' },
  run(sim, { factor }, { log }) {
    const hourly = new Tally(sim, { name: 'hourly', every: 1, repeat: 24 });
    hourly.add(7, 9);
    return { talk: factor * log.numbers('talk')[0], days: log.times('when')[1] / 24, luck: sim.random('luck').next() };
  } };`,
};
const open = () => openTool(exported(workspace(FILES), 'app m.ts --runs 8'));

browserTest('a reader settles their own file on the page, and a first change is judged on that file', async () => {
  const { page, choose, fill, reads, pressUntil } = await open();
  await choose('Use my file for log', 'mine.csv', 'when,talk\n04/03/2031 00:00,10\n05/03/2031 00:00,10');
  await reads('form[aria-label=Settings]', /day or the month first; settle it with the choice "Dates" below/);
  await pressUntil('Run', /Nothing was run/);
  await page.getByLabel('Dates').selectOption('Day first');
  await fill('factor', '3');
  await pressUntil('Run', /Finished/);
  await reads('.answer', /Against your mine.csv.*talk is higher with factor 3, your mine.csv \(\+20\b/s);
  await reads('.baseline', /The baseline has factor 1; rota \[1,2,3\]; log from mine.csv/);
  await reads('.sheet tbody tr >> nth=0', /10 \(same.*\b1 \(same/s);
});

browserTest('a list of the wrong length is refused, and a figure by hour has values and a table', async () => {
  const { page, fill, reads, pressUntil } = await open();
  for (const [typed, count] of [
    ['1, 2', 2],
    ['1, 2, 3, 4', 4],
    ['', 0],
  ]) {
    await fill('rota', typed);
    await reads('form[aria-label=Settings]', new RegExp(`rota needs 3 numbers, but has ${count}`));
  }
  await fill('rota', '1, 2, 3');
  await pressUntil('Run', /Finished/);
  expect(await page.locator('figure circle title').allTextContents()).toEqual(['09:00: 7 (same every time)']);
  await page.getByText('hourly, period by period').click();
  await reads('details .sheet', /09:00\s+7 \(same/);
});

browserTest("the baseline's figures stay, and a rename or a reload loses neither runs nor tornado charts", async () => {
  const { page, fill, press, reads, pressUntil, downloaded } = await open();
  await pressUntil('Run', /Finished/);
  const [luck] = /0\.\d+ ± [\d.]+/.exec(await page.locator('.results tbody').first().innerText());
  await fill('factor', '2');
  await pressUntil('Run', /Finished/);
  expect(await page.locator('.sheet tbody tr').first().innerText()).toContain(luck);
  await press('Which inputs matter?');
  await reads('.sensitivity', /The inputs of the defaults/);
  const workers = [];
  page.on('worker', (worker) => workers.push(worker));
  await page.getByLabel('Name of scenario 1').fill('Today');
  expect((await downloaded('Save a copy')).text).toContain('packed');
  await reads('.answer >> nth=0', /^Against Today/);
  await page.reload();
  await reads('.sensitivity', /The inputs of Today.*factor/s);
  await page.getByLabel('Name of scenario 2').fill('Double');
  await page.keyboard.press('Tab');
  await reads('.answer >> nth=0', /higher with Double/);
  expect(workers).toEqual([]);
});

browserTest("the page checks the model against the reader's own log, as the command does", async () => {
  const log = repoFile('examples/ward-log.csv');
  const mine = log.replace(/,(2031\S+) \d\d:\d\d/g, ',$1 23:59');
  const model = repoFile('examples/ward.ts').replace(/empirical\(.*?\}\),?\s*\}\)/s, 'lognormal({ mean: 11, sd: 8 })');
  const space = workspace({ 'ward.ts': model, 'ward-log.csv': log, 'mine.csv': mine });
  const { page, choose, reads, pressUntil } = await openTool(exported(space, 'app ward.ts --runs 20'));
  await choose('Use my file for Log of stays', 'mine.csv', mine);
  await pressUntil('Run', /Finished/);
  await page.getByRole('button', { name: 'Does the model match the log?' }).click();
  await reads('.validate .answer', /The model differs from the log/);
  const { stdout } = await space.execute('validate ward.ts --data log=mine.csv --seed 1'.split(' '));
  expect(stdout.replace(/\s+/g, ' ')).toContain(await page.locator('.validate .answer p').first().textContent());
  expect(await page.locator('.validate figure svg').count()).toBeGreaterThan(2);
});
