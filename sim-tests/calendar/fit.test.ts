import { expect, test } from 'vitest';
import { Timetable } from '../../src/index.js';
import { everyMinute, inModel, inOfficeHours, instant, isWeekday, logOf, MINUTE, stamp } from '../support/calendar.js';
import { workspace } from '../support/cli.js';

const isOpen = (time) => isWeekday(time) && inOfficeHours(time);
const evaluated = (log, code) =>
  inModel({ log }, (tables) => new Function('data', 'Timetable', code)(tables.log, Timetable));

const launched = everyMinute('2031-01-01', '2031-04-01', (time) => stamp(time).includes(' 10:')).map(
  (time, nth) => `${stamp(time)},${time < instant('2031-03-01') ? 'early,old' : `late,${nth % 2 ? 'new' : 'old'}`}`,
);

test.each([
  [logOf(everyMinute('2031-03-06 12:20', '2031-03-20 11:00', isOpen), '1970-01-01 00:00'), '', 60],
  [['called,part,topic', ...launched].join('\n'), '--where part=late', 60],
  [['called,part,topic', ...launched].join('\n'), '--where topic=new', 30],
])('the line that fit prints gives the rates that it shows (%#)', async (log, flags, rate) => {
  const { arrivals, warnings } = await workspace({ 'log.csv': log }).result(
    `fit log.csv --gaps called ${flags}`.trim(),
  );
  const code = /rate: (.*) \}\), customer/.exec(warnings[0])[1];
  const pasted = await evaluated(log, `return Array.from({ length: 24 }, (_, hour) => 60 * ${code}.at(60 * hour))`);
  expect(pasted[10]).toBeCloseTo(rate, 6);
  for (const [hour, { perHour }] of arrivals.byHour.entries()) expect(pasted[hour]).toBeCloseTo(perHour, 6);
});

test('dates with no times get rates by the day', async () => {
  const log = [
    'called',
    ...everyMinute('2031-03-03', '2031-03-17', isOpen).map((time) => stamp(time).slice(0, 10)),
  ].join('\n');
  const { arrivals, warnings } = await workspace({ 'log.csv': log }).result('fit log.csv --gaps called');
  expect([arrivals.byHour, arrivals.byWeekday[0].perHour]).toEqual([[], 20]);
  expect(warnings[0]).toContain('{ every: 1440, repeat: 10080 }');
});

test('tasks that span a night are read in both ways, and tasks that do not in one', async () => {
  const minutes = everyMinute('2031-03-06', '2031-03-20', isOpen);
  const rows = minutes.slice(0, -5).map((time, nth) => [time, minutes[nth + 5]]);
  const text = (pairs) => ['opened,closed', ...pairs.map((pair) => pair.map(stamp).join())].join('\n');
  const within = rows
    .filter(([from, to]) => to - from === 5 * MINUTE)
    .map(([from, to], nth) => [from, to - 1000 * (nth % 99)]);
  const space = workspace({ 'log.csv': text(rows), 'within.csv': text(within) });
  const { workingTime } = await space.result('fit log.csv --from opened --to closed');
  expect(workingTime).toMatchObject({ hours: 'Mon-Fri 09:00 to 17:00', spanning: 45, mean: 5 });
  const values = /values: (.*) \}\)$/.exec(workingTime.code)[1];
  expect(new Set(await evaluated(text(rows), `const open = ${workingTime.open}; return ${values}`))).toEqual(
    new Set([5]),
  );
  expect((await space.execute('fit log.csv --from opened --to closed')).stdout).toMatch(
    /Work that pauses.*A stay that goes on/s,
  );
  expect(await space.result('fit within.csv --from opened --to closed')).not.toHaveProperty('workingTime');
});
