import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { modelFiles } from '../../src/discovery/model-files.js';
import { workbook } from '../support/data.js';
import { discovered, rowsOf, textOf } from '../support/discovery.js';

const ROWS = rowsOf('permits', 100);
const EVENTS = ROWS.flatMap(([id, activity, person, start, end]) => [
  [id, activity, person, 'start', start],
  [id, activity, person, 'COMPLETE', end],
]);
const KEYS = ['concept:name', 'org:resource', 'lifecycle:transition', 'time:timestamp'];

function xes() {
  const attribute = (key, value) => `<string key="${key}" value="${value}"/>`;
  const traces = [...new Set(ROWS.map(([id]) => id))].map((id) => {
    const own = EVENTS.filter(([other]) => other === id);
    const events = own.map((row) => `<event>${KEYS.map((key, nth) => attribute(key, row[nth + 1])).join('')}</event>`);
    return `<trace>${attribute('concept:name', id)}${events.join('\n')}</trace>`;
  });
  return `<?xml version="1.0"?>\n<log><global>${attribute('concept:name', 'x')}</global>${traces.join('')}</log>`;
}

test('each way of saving a log gives the same model', async () => {
  const clean = modelFiles(await discovered(textOf(ROWS)));
  const flags = { case: 'id', activity: 'step', resource: 'who', began: 'from', ended: 'to' };
  const shouted = ROWS.map((row, nth) => (nth < 3 || nth % 7 === 0 ? row.with(1, row[1].toUpperCase()) : row));
  for (const [content, columns, file] of [
    [gzipSync(textOf(ROWS)), {}, 'log.csv.gz'],
    [`Permits\n\n${textOf(shouted, 'Case,Activity,Resource,Start,End').replaceAll(',', ';')}`],
    [textOf(ROWS, 'Id,Step,Who,From,To'), flags],
    [textOf(EVENTS, `case:concept:name,${KEYS}`)],
    [
      textOf(
        EVENTS.map((row) => row.with(3, row[3] === 'start' ? 'Started' : 'Completed')),
        'case,activity,resource,status,end',
      ),
    ],
    [textOf([...ROWS, ...ROWS.filter((_, nth) => nth % 10 === 0)])],
    [xes(), {}, 'log.xes'],
    [workbook({ steps: [['case', 'activity', 'resource', 'start', 'end'], ...ROWS] }), {}, 'log.xlsx'],
  ])
    expect(modelFiles(await discovered(content, columns, file))).toEqual(clean);
});

test.each([
  [textOf(ROWS, 'Id,Step,Who,From,To'), /--case, --activity, --began and --ended.*--resource.*"Id", "Step", "Who"/],
  [textOf(ROWS, 'case,activity,resource,start,finish'), /--began and --ended/],
  [textOf(ROWS.with(7, ROWS[7].with(4, '2031-03-01T00:00:00'))), /line 9.*is before the time in "start"/],
  [textOf(ROWS.filter(([id]) => id === 'C-1')), /1 usable case, and discovery needs 5/],
  [textOf(ROWS.map((row, nth) => row.with(1, `step ${nth}`))), /different activities, and the limit is 200/],
  ['<log><trace><event></trace></log>', /not sound XML/, 'log.xes'],
])('a bad log is refused with its cause: %#', async (text, message, file = 'log.csv') => {
  await expect(discovered(text, {}, file)).rejects.toThrow(message);
});

test.each([
  [2, 'case,activity,start,end', /does not say who did the work/],
  [3, 'case,activity,resource,end', /only one timestamp/],
])('a log without column %i says what it cannot show', async (column, header, warning) => {
  const rows = ROWS.map((row) => row.toSpliced(column, 1));
  const { log, timeSpent } = await discovered(textOf(rows, header));
  expect(log.warnings).toEqual([expect.stringMatching(warning)]);
  expect(timeSpent.queue.value).toBe(0);
});

test('a log with no times of day gives no roles, and says so', async () => {
  const { log, activities } = await discovered(
    textOf(ROWS.map((row) => row.map((cell) => cell.replace(/T\d\d:.*/, '')))),
  );
  expect(log.warnings).toEqual([expect.stringMatching(/dates with no times of day/)]);
  expect(activities.some(({ isStaffed }) => isStaffed)).toBe(false);
});

test('a quick step that is done twice within one minute counts twice', async () => {
  const minutes = ROWS.map((row) => row.map((cell, nth) => (nth > 2 ? cell.slice(0, 16) : cell)));
  const scan = [minutes[0][0], 'Scan', 'clerk 1', minutes[0][4], minutes[0][4]];
  const { log } = await discovered(textOf([...minutes, scan, scan, minutes[1]]));
  expect([log.traces.flat().length, log.warnings]).toEqual([
    ROWS.length + 2,
    [expect.stringMatching(/leaves out 1 row /)],
  ]);
});
