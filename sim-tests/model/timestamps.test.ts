import { expect, test } from 'vitest';
import { readWorkbook } from '../../src/model/data/read-workbook.js';
import { workspace } from '../support/cli.js';
import { table, workbook } from '../support/data.js';

const column = (cells) => `at\n${cells.map((cell) => `"${cell}"`).join('\n')}`;
const times = async (cells, options = {}) => (await table(column(cells), options)).times('at');
const NINE_DAYS = 9 * 1440;

test.each([
  ['2031-03-04 20:05', '2031-03-13 00:00:30'],
  ['2031-03-04T20:05:00.000Z', '2031-03-13T00:00:30.000Z'],
  ['2031-03-04T20:05+01:00', '2031-03-13 00:00:30 +0200'],
  ['20310304T200500Z', '20310313T000030Z'],
  ['20310304T2005+01:00', '20310313000030'],
  ['04.03.2031 20.05', '13.3.2031 klo 0.00.30'],
  ['2031-Mar-04 20:05', '13MAR2031 00:00:30'],
  ['4. marraskuuta 2031 20:05', '13 de noviembre de 2031 00:00:30'],
  ['4 Mär 2031 20:05', '13. maaliskuuta 2031 00:00:30'],
  ['2031/03/04 20:05 UTC', '20310313T00:00:30'],
  ['3/4/2031 8:05 PM', '3/13/2031 12:00:30 am'],
  ['3/4/31, 8:05pm', '3/13/31 0:00:30'],
  ['04.03.2031 20:05', '13.03.2031 00:00:30,0'],
  ['4 Mar 2031 20:05', '13-MAR-31 00:00:30'],
  ['Tue, March 4th, 2031 at 8:05 p.m.', 'Mar 13 2031 00:00:30'],
])('%s and %s are read by the clock as written', async (...cells) =>
  expect(await times(cells)).toEqual([1205, NINE_DAYS + 0.5]),
);

test('an option settles the order of day and month, and the start', async () => {
  const cells = ['3/4/2031 00:10', '3/5/2031 00:10'];
  await expect(times(cells)).rejects.toThrow(/line 2.*day or the month first.*dates: 'dmy' or dates: 'mdy'/);
  expect(await times(cells, { dates: 'mdy' })).toEqual([10, 1450]);
  expect(await times(cells, { dates: 'dmy', start: '2031-04-02 12:00' })).toEqual([730, 730 + 30 * 1440]);
});

test.each([
  [['13/3/2031', '3/14/2031'], /line 3.*another order than "13\/3\/2031"/],
  [['2031-02-28 08:00', '2031-02-30 08:00'], /line 3.*not a date or a time that exists/],
  [['2031-02-28 08:00', '2031-02-28 25:00'], /line 3.*not a date/],
  [['2031-02-28 08:00', '08:10'], /line 3.*not a date/],
  [['47911.5', '47912.5'], /line 2.*not a date/],
  [['08:10.0', '09:40.5'], /Excel has cut/],
])('%j is refused', (cells, message) => expect(times(cells)).rejects.toThrow(message));

test('a date and a time can be in two columns, and a duration can pass midnight', async () => {
  const log = await table('day;came;left\n4 Mar 2031;23:50;00:10\n5 Mar 2031;08:00;08:04:30');
  expect([log.times('came'), log.times(['day', 'came']), log.durations('came', 'left')]).toEqual([
    [1430, 1920],
    [1430, 1920],
    [20, 4.5],
  ]);
});

test('durations allow for offsets, and refuse an end before its start', async () => {
  const log = await table(
    `id,came,left
1,2031-03-30T01:50+01:00,2031-03-30T03:10+02:00
2,2031-03-30T08:00:00.250Z,2031-03-30T08:00:01Z
3,2031-03-30T09:00Z,
4,2031-03-30T10:05Z,2031-03-30T10:00Z`,
    { unit: 'seconds' },
  );
  const sound = log.where({ id: [1, 2, 3] });
  expect(sound.durations('came', 'left', { missing: 'skip' })).toEqual([1200, 0.75]);
  expect(() => sound.durations('came', 'left')).toThrow(/line 4, column 3.*is empty/);
  expect(() => log.durations('came', 'left', { missing: 'skip' })).toThrow(/line 5.*is before the time in "came"/);
});

test('all columns and selections share the time 0 of the first column that is read', async () => {
  const log = await table(
    'born,kind,booked,came\n1950-01-01,a,2031-03-03 23:00,2031-03-04 01:00\n1960-01-01,b,2031-03-05 00:00,2031-03-05 01:00',
  );
  expect([log.times('booked'), log.where({ kind: 'b' }).times('came')]).toEqual([[1380, 2880], [2940]]);
});

test('rates are averaged over the cycles that the whole file covers', async () => {
  const rows = ['03 08:00,a', '03 08:59,a', '03 09:00,b', '05 08:30,a', '10 08:30,a'].map((row) => `2031-03-${row}`);
  const log = await table(`at,kind\n${rows.join('\n')}`, { unit: 'hours' });
  const at = (timetable, ...moments) => moments.map((moment) => timetable.at(moment));
  expect(at(log.rates('at', { every: 1, repeat: 24 }), 7, 8, 9, 32)).toEqual([0, 4 / 8, 1 / 8, 4 / 8]);
  expect(at(log.where({ kind: 'b' }).rates('at', { every: 0.5, repeat: 24 }), 9, 9.5)).toEqual([2 / 8, 0]);
  // The eight days hold two Mondays and one Wednesday.
  expect(at(log.rates('at', { every: 1, repeat: 168 }), 8, 56)).toEqual([3 / 2, 1]);
  expect(at(log.rates('at', { every: 24 }), 0, 24, 48, 191, 192)).toEqual([3 / 24, 0, 1 / 24, 1 / 24, 0]);
  expect(() => log.rates('at', { every: 1e-9, repeat: 24 })).toThrow(/the limit is 1,000,000/);
});

const MARCH = [
  ['Calls'],
  [],
  ['day', 'came', 'talk', 'cost', 'iso'],
  [{ date: 47911 }, { timestamp: 47911 + 485 / 1440 }, { time: 205 / 86_400 }, 1.234, { d: '2031-03-04T08:05:00' }],
  [{ date: 47912 }, { timestamp: 47912 }, { time: 1.5 }, { e: '#DIV/0!' }, null],
];

test("a workbook's dates, times, numbers and errors are read", async () => {
  const log = await table(workbook({ Empty: [], March: MARCH }), { file: 'calls.xlsx', unit: 'seconds' });
  expect(log.rows).toEqual([
    { day: '2031-03-04', came: '2031-03-04 08:05:00', talk: 205, cost: 1.234, iso: '2031-03-04 08:05:00' },
    { day: '2031-03-05', came: '2031-03-05 00:00:00', talk: 129_600, cost: null, iso: null },
  ]);
  expect(log.times('came')).toEqual([29_100, 86_400]);
  expect(() => log.numbers('cost')).toThrow(/^calls.xlsx, sheet "March", line 5, column 4: "#DIV\/0!"/);
});

test('a workbook with several sheets needs the option, and its limit counts its unpacked size', async () => {
  const book = workbook({ March: MARCH, April: [['x'], [7]] });
  await expect(table(book)).rejects.toThrow(/its sheets are "March", "April"; choose one with the option sheet/);
  await expect(table(book, { sheet: 'May' })).rejects.toThrow(/none is "May"/);
  expect((await table(book, { sheet: 'april' })).numbers('x')).toEqual([7]);
  const bomb = workbook({ March: MARCH }, { 'xl/sharedStrings.xml': new Uint8Array(2 ** 21) });
  expect(bomb.length).toBeLessThan(10_000);
  await expect(readWorkbook(bomb, 'bomb.xlsx', {}, 2 ** 20)).rejects.toThrow(/at most 1 MB when unpacked/);
});

test.each([
  'day,at\n20310304,08:05\n20310305,08:10',
  'date,at\n990101,08:05:00\n990102,08:10:00\n990131,',
  'day,at\n2031-03-04 00:00:00,08:05\n2031-03-05 00:00:00,08:10',
  'newborn_date,at\n2031-03-04,08:05\n2031-03-05,08:10',
  'dob,at,day\n1980-01-01,08:05,2031-03-04\n1990-05-05,08:10,2031-03-05',
  'at,joined,talk\n2031-03-04 08:05,1980-01-01,0:03:00\n2031-03-05 08:10,1990-05-05,0:04:00',
])('%j has a time on each of two days', async (text) =>
  expect((await table(text)).times('at', { missing: 'skip' })).toEqual([485, 1930]),
);

test('days are never folded into one because their dates cannot be read', async () => {
  const calls = await table('on,at\n4 marca 2031,08:05\n5 marca 2031,08:10');
  expect(() => calls.times('at')).toThrow(/line 2.*"on" is not a date.*month/);
  expect(() => calls.times([])).toThrow(/a list of two names/);
});

test("a workbook's duration can be negative", async () => {
  const book = workbook({ Late: [['by'], [{ time: -5 / 1440 }], [{ time: 65 / 1440 }]] });
  expect((await table(book, { file: 'late.xlsx' })).numbers('by')).toEqual([-5, 65]);
});

test('marraskuuta is November', async () =>
  expect(await times(['2031-11-01 00:00', '2. marraskuuta 2031 00:00'])).toEqual([0, 1440]));

test.each([
  ['date,came,left\n2031-03-04,23:50,00:40', [1430], [1480]],
  ['left,came,date\n00:40,23:50,2031-03-04', [1430], [1480]],
  ['came,left\n2031-03-04 23:50,00:40', [1430], [1480]],
  ['came,left\n23:50,00:40\n00:10,00:20', [1430, 1450], [1480, 1460]],
  ['came,left\n00:10,00:20\n23:50,23:55', [10, 1430], [20, 1435]],
])('%j passes midnight where it must', async (text, came, left) => {
  const log = await table(text);
  expect([log.times('came'), log.times('left')]).toEqual([came, left]);
});

test('dates of birth beside times alone are not their dates', async () => {
  const rows = [50, 91, 63, 77, 58, 99, 71, 84].map((year, nth) => `19${year}-01-01,08:0${nth}`);
  expect((await table(['a,at', ...rows].join('\n'))).times('at').at(-1)).toBe(487);
  const mixed = ['a,at', ...rows.slice(4), ...rows.slice(0, 4).reverse()].join('\n');
  await expect(table(mixed).then((log) => log.times('at'))).rejects.toThrow(/may or may not hold.*dates: false/);
});

test('timestamps from several time zones need the zone of one clock', async () => {
  const cells = ['2031-03-04T10:00+05:00', '2031-03-04T06:00Z', '2031-07-04T06:00Z'];
  await expect(times(cells)).rejects.toThrow(/line 3.*another time zone than.*line 2.*zone: 'Europe\/Paris'/);
  expect(await times(cells, { zone: 'Europe/Paris' })).toEqual([360, 420, 122 * 1440 + 480]);
  const log = await table('a,b\n2031-03-04T10:00+05:00,2031-03-04T06:00Z');
  expect(log.durations('a', 'b')).toEqual([60]);
  expect(() => [log.times('a'), log.times('b')]).toThrow(/different offsets.*zone/);
});

test.each(['a,came,b,left\n2031-03-04,08:00,2031-03-06,09:00', 'came,a,left,b\n08:00,2031-03-04,09:00,2031-03-06'])(
  'in %j, each time has the date beside it',
  async (text) => expect((await table(text)).durations('came', 'left')).toEqual([2 * 1440 + 60]),
);

test.each([
  ['Z', { zone: 'Europe/Paris' }, '2031-04-01T07:00Z', '2031-04-01T09:00Z'],
  ['Z', { zone: 'Europe/Paris' }, '2031-04-01 09:00', '2031-04-01 11:00'],
  ['+02:00', {}, '2031-04-01T05:00Z', '2031-04-01T07:00Z'],
])('between puts its dates on the clock of a file in %s with %j', async (ending, options, from, to) => {
  const log = await table(
    `at,n\n${[6, 7, 8, 9].map((hour) => `2031-04-01T0${hour}:30${ending},${hour}`).join('\n')}`,
    options,
  );
  expect(log.between('at', from, to).numbers('n')).toEqual([7, 8]);
});

test("timeOf reads a timestamp of a model's file as that file does", async () => {
  const space = workspace({
    'log.csv': 'at\n2031-04-01T07:00Z',
    'm.js': `export default { unit: 'hours', startDate: '2031-04-01T07:00Z', data: { log: { file: 'log.csv', zone: 'Europe/Paris' } },
      run: (sim, _, { log }) => ({ own: sim.timeOf(log.texts('at')[0]), read: log.times('at')[0], now: sim.now }) };`,
  });
  const [{ measures }] = (await space.result('run m.js --runs 1')).settings;
  expect([measures.own.mean, measures.read.mean, measures.now.mean]).toEqual([9, 9, 9]);
});

test('rates refuses dates that go far beyond a busy file', async () => {
  const hours = Array.from({ length: 240 }, (_, hour) => new Date(Date.UTC(2031, 3, 1, hour, 30)).toISOString());
  const log = await table(column(hours));
  const rate = (to) => log.between('at', '2031-04-01', to).rates('at', { every: 60, repeat: 1440 }).at(600) * 60;
  expect(() => rate('2031-07-01')).toThrow(
    /81 days beyond the file, which ends on 2031-04-10.*null in place of the last date/,
  );
  expect(rate(null)).toBeCloseTo(1, 9);
  expect(rate('2031-04-21')).toBeLessThan(0.6);
});
