import { existsSync, readdirSync } from 'node:fs';
import { mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { runProcess } from '../../bench/known-processes.js';
import { modelFiles } from '../../src/discovery/model-files.js';
import { rolesIn } from '../../src/discovery/report.js';
import { workspace } from '../support/cli.js';
import { discovered, known, rowsOf, textOf } from '../support/discovery.js';
import { project } from '../support/project.js';

// biome-ignore lint/suspicious/noTemplateCurlyInString: this text must not become a template.
const NAMES = { Draft: '__proto__', Review: "=1+'x' `${1}` */ \\ \"</script>\u001b[31m", Revise: 'start' };

test('the command writes a model that compiles, keeps text as text, and is never written over once edited', async () => {
  const rows = rowsOf('rework', 400).map((row) => row.with(1, NAMES[row[1]]));
  const space = workspace({ 'log.csv': textOf(rows) });
  const result = await space.result('discover log.csv --out m --workers 1');
  expect(result.roles.map(({ count, activities }) => [count, activities])).toEqual([
    [4, [NAMES.Draft, NAMES.Revise]],
    [2, [NAMES.Review]],
  ]);
  expect(result.validation.figures.map(({ name }) => name)).toContain('cycle time, mean');
  const files = Object.fromEntries(readdirSync(space.path('m')).map((name) => [name, space.read(`m/${name}`)]));
  expect(Object.values(files).join()).not.toMatch(/writer \d|editor \d|C-\d/);
  expect(files['report.html']).not.toContain('"</script>');
  expect(files['events.csv']).toContain(`"'=1+`);
  expect(files['model.ts']).toMatch(/^\/\/ Discovered.*\n\/\/ Waiting for staff explains \d/);
  expect(project({ 'model.ts': files['model.ts'] }).compile()).toBe('');

  await space.result('run m/model.ts --runs 1 --seed 1 --out r');
  expect(space.read('r/table-events.csv')).toMatch(/,case,activity,resource,start,end\n.*,1,__proto__,/);
  space.write('m/model.ts', `${files['model.ts']}// mine\n`);
  await space.refuses('discover log.csv --out m', /model\.ts: it has been edited/);
  expect(space.read('m/model.ts')).toMatch(/\/\/ mine\n$/);
  await space.refuses('discover log.csv --out n --case Id', /"Id"/);
  expect(existsSync(space.path('n'))).toBe(false);
});

async function cycleTimes(process, sets) {
  const files = modelFiles(process);
  const space = workspace({ ...files, 'events.csv': 'case,activity,start,end\n' });
  const { settings } = await space.result(`compare model.ts --runs 8 --seed 1 ${sets}`);
  return settings.map(({ measures }) => measures['cycleTime.mean'].mean);
}

test('one more person gains what it truly does, although a delay comes before the queue', async () => {
  const process = await discovered(textOf(rowsOf('timers', 4000)));
  // By chance, a log this short is busier or quieter than the true load of 85%, which `demand` makes up for.
  const demand = 0.85 / rolesIn(process)[1].load;
  expect(demand).toBeCloseTo(1, 1);
  const [now, more] = await cycleTimes(process, `--set decideStaff=2,3 --set demand=${demand}`);
  // Long runs of the known process give 9.12 and a gain of 1.55. These allow 10% and 25%.
  expect(Math.abs(now / 9.12 - 1)).toBeLessThan(0.1);
  expect(Math.abs((now - more) / 1.55 - 1)).toBeLessThan(0.25);
});

test('without staff, nights and weekends are not added to a delay that already holds them', async () => {
  const rows = rowsOf('rework', 2000).map((row) => row.toSpliced(2, 1));
  const found = mean(
    await cycleTimes(await discovered(textOf(rows, 'case,activity,start,end')), '--set cases=2000,2001'),
  );
  // Adding them gives a third too much, and this allows 10%.
  expect(Math.abs(found / runProcess(known('rework'), { seed: 1, cases: 2000 }).cycleTime - 1)).toBeLessThan(0.1);
});

test('a log of completions alone gives its cycle time, although work ends in overtime', async () => {
  const rows = rowsOf({ ...known('office hours'), pauses: false }, 3000).map((row) => [row[0], row[1], row[4]]);
  const process = await discovered(textOf(rows, 'case,activity,end'));
  const found = mean(await cycleTimes(process, '--set cases=3000,3001'));
  // Delays that ignore the time of day give a fifth too much, and this allows 10%.
  expect(Math.abs(found / process.cycleTime - 1)).toBeLessThan(0.1);
});
