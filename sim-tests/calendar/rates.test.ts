import { expect, test } from 'vitest';
import {
  everyMinute,
  inModel,
  inOfficeHours,
  instant,
  isWeekday,
  logOf,
  rowsOf,
  stamp,
  WEEK,
} from '../support/calendar.js';
import { table } from '../support/data.js';
import { range } from '../support/statistics.js';

const DAILY = { every: 60, repeat: 1440 };
const anHour = (rate, ...hours) => hours.map((hour) => Math.round(60 * rate.at(60 * hour + 1)));
const WHOLE_DAY = range(24);
const week = everyMinute('2031-03-03', '2031-03-10');

test.each([
  ['from noon to the next noon', logOf(everyMinute('2031-03-03 12:00', '2031-03-04 12:00'))],
  ['from 12:20 to 15:40 two days later', logOf(everyMinute('2031-03-03 12:20', '2031-03-05 15:40'))],
  ['of one day and five seconds', logOf(everyMinute('2031-03-03', '2031-03-04'), '2031-03-04 00:00:05')],
  ['with a row from 1970', logOf(week, '1970-01-01 00:00:00')],
  ['with a row a year early', logOf(week, '2030-03-05 10:00:00')],
  ['with a row three days early and one in 9999', logOf(week, '2031-02-28 10:00:00', '9999-12-31 00:00:00')],
  ['of two weeks in different months', logOf([...week, ...everyMinute('2031-06-02', '2031-06-09')])],
  ['with a holiday', logOf(everyMinute('2031-03-03', '2031-03-17', (time) => !stamp(time).includes('03-12')))],
])('a log %s has 60 calls in each hour, from its first day', async (_, log) => {
  const [rates, zero] = await inModel({ log }, ({ log }, sim) => [
    anHour(log.rates('called', DAILY), ...WHOLE_DAY),
    sim.dateOf(0),
  ]);
  expect([rates, zero]).toEqual([WHOLE_DAY.map(() => 60), '2031-03-03T00:00:00']);
});

test('a stray row is named in a warning, and where, between and start all go with it', async () => {
  const log = logOf(week, '2030-03-05 10:00:00');
  const [{ remarks }] = await rowsOf({ run: (_sim, _, { log }) => ({ x: log.rates('called', DAILY).at(0) }) }, { log });
  expect(Object.values(remarks)).toEqual([expect.stringMatching(/leave out 1 row .* on line 10082/)]);
  const [whole, started] = [await table(log), await table(log, { start: '2031-03-03' })];
  const tables = [whole.where((row) => row.called > '2031'), whole.between('called', '2031-03-03', null), started];
  expect(tables.map((one) => anHour(one.rates('called', { every: 60, repeat: WEEK }), 34)[0])).toEqual([60, 60, 60]);
});

test('a service that shuts at weekends has its daily rates on its open days, and none on the others', async () => {
  const log = await table(
    logOf(everyMinute('2031-03-06', '2031-04-03', (time) => isWeekday(time) && inOfficeHours(time))),
  );
  const rate = log.rates('called', DAILY);
  expect(anHour(rate, 8, 9, 16, 17)).toEqual([0, 60, 60, 0]);
  expect(range(8).map((day) => anHour(rate, 24 * day + 10)[0])).toEqual([60, 60, 0, 0, 60, 60, 60, 60]);
});

test('deliveries that come on only some days are averaged over all the days', async () => {
  const days = [3, 6, 11, 14, 19, 22].map((day) => `2031-03-${String(day).padStart(2, '0')}`);
  const log = await table(logOf(days.flatMap((day) => everyMinute(`${day} 09:00`, `${day} 10:00`))));
  const rate = log.rates('called', DAILY);
  const total = range(20).reduce((sum, day) => sum + 60 * rate.at(1440 * day + 570), 0);
  expect(total).toBeCloseTo(360, 6);
});

test('a log of less than a day has its rate only for the time that it covers', async () => {
  const log = await table(logOf(everyMinute('2031-03-03 08:30', '2031-03-03 17:30')));
  for (const options of [DAILY, { every: 1440, repeat: 1440 }, { every: 60 }])
    expect([509, 511, 1049, 1051].map((time) => log.rates('called', options).at(time))).toEqual([0, 1, 1, 0]);
});

const byWeekday = (times) =>
  ['day,at', ...times.map((time) => `${new Date(time).toUTCString().slice(0, 3)},${stamp(time).slice(11)}`)].join('\n');

test('times beside weekdays are on those days, week after week', async () => {
  const three = await table(byWeekday(everyMinute('2031-03-03', '2031-03-06', inOfficeHours)));
  expect([anHour(three.rates('at', DAILY), 10), three.times('at').at(-1)]).toEqual([[60], 2 * 1440 + 1019.5]);
  const times = everyMinute('2031-03-05', '2031-03-19', (time) => isWeekday(time) && inOfficeHours(time));
  const fortnight = await table(byWeekday(times));
  expect(anHour(fortnight.rates('at', { every: 60, repeat: WEEK }), 10, 58, 130)).toEqual([60, 60, 0]);
  const mixed = await table(byWeekday(times.slice(0, 1440).sort((a, b) => Math.sin(a) - Math.sin(b))));
  expect(() => mixed.rates('at', DAILY)).toThrow(/one week or of several.*\["day", "at"\]/);
  expect(anHour(mixed.rates(['day', 'at'], DAILY), 58)).toEqual([60]);
});

test('times alone that begin again are refused, until their days are named or denied', async () => {
  const rows = everyMinute('2031-03-03', '2031-03-06', inOfficeHours).map((time) =>
    stamp(time).slice(9).replace(' ', ','),
  );
  const text = ['n,at', ...rows].join('\n');
  const log = await table(text);
  expect(() => log.rates('at', DAILY)).toThrow(/line 482.*several days.*dates: false/);
  expect(anHour(log.rates(['n', 'at'], DAILY), 10)).toEqual([60]);
  expect(anHour((await table(text, { dates: false })).rates('at', DAILY), 10)).toEqual([180]);
});

const QUARTERS = [
  'called,quarter,topic,day',
  ...everyMinute('2031-01-01', '2031-10-01', (time) => stamp(time).includes(' 10:')).map((time, nth) => {
    const topic = nth % 500 === 7 ? 'rare' : nth % 2 === 0 && time > instant('2031-07-01') ? 'new' : 'usual';
    return [
      stamp(time),
      `Q${1 + Math.floor(new Date(time).getUTCMonth() / 3)}`,
      topic,
      new Date(time).getUTCDay(),
    ].join();
  }),
].join('\n');

test('rows that are whole days are counted over those days, and a kind of row over the whole file', async () => {
  const log = await table(QUARTERS);
  const atTen = (rows) => 60 * rows.rates('called', DAILY).at(630);
  const days = [{ quarter: 'Q3' }, { quarter: ['Q1', 'Q3'] }, { day: 6 }, (row) => row.called >= '2031-07-01'];
  expect(days.map((one) => atTen(log.where(one)))).toEqual([60, 60, 60, 60]);
  expect(atTen(log.where({ topic: 'rare' }))).toBeCloseTo(33 / 273, 9);
  expect(atTen(log.where({ quarter: 'Q3', topic: 'rare' }))).toBeCloseTo(11 / 92, 9);
  expect(atTen(log.where({ topic: 'usual', quarter: 'Q3' }))).toBeCloseTo(30 - 11 / 92, 9);
  const launched = log.where({ topic: 'new' });
  expect(() => atTen(launched)).toThrow(/between\("called", '2031-07-01', '2031-10-01'\).*'2031-01-01', '2031-10-01'/);
  expect(atTen(launched.between('called', '2031-07-01', '2031-10-01'))).toBeCloseTo(30, 9);
  expect(atTen(launched.between('called', '2031-01-01', '2031-10-01'))).toBeCloseTo((30 * 92) / 273, 9);
});

test('between keeps its first instant and not its last, and either can be null', async () => {
  const log = await table('called\n2031-03-03 00:00\n2031-03-04 00:00\n2031-03-04 12:00\n2031-03-05 00:00\n');
  const times = (from, to) => log.between('called', from, to).times('called');
  expect([times('2031-03-04', '2031-03-05'), times(null, '4 Mar 2031 12:00'), times('2031-03-05', null)]).toEqual([
    [1440, 2160],
    [0, 1440],
    [2880],
  ]);
  expect(log.between('called', '2031-03-01', '2031-03-09').rates('called', { every: 1440, repeat: 1440 }).at(0)).toBe(
    0.5 / 1440,
  );
  expect(() => times('2031-03-05', '2031-03-04')).toThrow(/to must be later than/);
  expect(() => times('3/4/2031', null)).toThrow(/from must be a text such as '2031-03-05'/);
});

test('dates with no times have rates by the day, and none by the hour', async () => {
  const log = await table('called\n2031-03-03\n2031-03-03\n2031-03-04\n2031-03-05');
  expect(() => log.rates('called', DAILY)).toThrow(/no time of day.*every: 1440/);
  expect(log.rates('called', { every: 1440, repeat: 1440 }).at(600) * 1440).toBeCloseTo(4 / 3, 9);
});

test('daily rates are those of the open hours, with one stray Saturday call or with nights from Monday to Friday', async () => {
  const days = everyMinute('2031-03-03', '2031-03-29', (time) => isWeekday(time) && inOfficeHours(time));
  const stray = (await table(logOf(days, '2031-03-08 10:00'))).rates('called', DAILY);
  expect(anHour(stray, 10, 5 * 24 + 10)).toEqual([60, 0]);
  const nights = (await table(logOf(days.map((time) => time + 13 * 3_600_000)))).rates('called', DAILY);
  expect(anHour(nights, 2, 23, 26, 5 * 24 + 2, 5 * 24 + 23)).toEqual([0, 60, 60, 60, 0]);
});

test('between counts chosen days over all its dates, and refuses dates outside the file', async () => {
  const log = await table(QUARTERS);
  const averaged = log.where({ quarter: 'Q3' }).between('called', '2031-01-01', '2031-10-01');
  expect(60 * averaged.rates('called', DAILY).at(630)).toBeCloseTo((60 * 92) / 273, 9);
  expect(() => log.between('called', '2013-07-01', '2013-10-01')).toThrow(/outside the file.*2031-01-01 to 2031-09-30/);
});
