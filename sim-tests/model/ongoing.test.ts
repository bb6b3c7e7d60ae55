import { mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { Simulation } from '../../src/index.js';
import { table } from '../support/data.js';
import { range } from '../support/statistics.js';

const DAY = 1440;
const stamp = (minutes) => new Date(Date.UTC(2031, 2, 3) + 60_000 * minutes).toISOString().slice(0, 19);

// The mean of 3,000 such stays has a standard error of under 2%, and this allows 6%.
test('stays that a log cuts short count for their likely whole length', async () => {
  const [{ sample }, end] = [
    new Simulation({ seed: 1 }).random('stay').lognormal({ mean: 10 * DAY, sd: 7 * DAY }),
    42 * DAY,
  ];
  const rows = range(3000).map((nth) => {
    const came = (nth * end) / 3000;
    const left = came + sample();
    return `${stamp(came)},${left < end ? stamp(left) : ''}`;
  });
  const log = await table(['came,left', ...rows].join('\n'));
  const [finished, all] = ['skip', 'ongoing'].map((missing) => log.durations('came', 'left', { missing }));
  expect(mean(finished) / DAY).toBeLessThan(9);
  expect([all.length, Math.abs(mean(all) / (10 * DAY) - 1) < 0.06]).toEqual([3000, true]);
});

test('a stay that is older than every finished one still has time left', async () => {
  const log = await table(
    `came,left\n${stamp(0)},\n${stamp(100)},${stamp(110)}\n${stamp(180)},${stamp(200)}\n${stamp(185)},`,
  );
  expect(
    log.durations('came', 'left', { missing: 'ongoing' }).map((length, nth) => (nth === 0 ? length > 200 : length)),
  ).toEqual([true, 10, 20, 20]);
  const open = await table(`came,left\n${stamp(0)},`);
  expect(() => open.durations('came', 'left', { missing: 'ongoing' })).toThrow(/some rows that have ended/);
});

test.each([
  ['a planned end', `${stamp(20 * DAY)},${stamp(30 * DAY)}`],
  ['an end with a mistyped month', `${stamp(DAY)},${stamp(95 * DAY)}`],
  ['an open row with a mistyped year', `${stamp(-360 * DAY)},`],
])('%s hardly moves the lengths', async (_, odd) => {
  const rows = range(500).map((hour) => {
    const left = 60 * hour + (1 + (hour % 9)) * DAY;
    return `${stamp(60 * hour)},${left < 60 * 500 ? stamp(left) : ''}`;
  });
  const meanOf = async (all) =>
    mean((await table(['came,left', ...all].join('\n'))).durations('came', 'left', { missing: 'ongoing' }));
  expect(Math.abs((await meanOf([...rows, odd])) / (await meanOf(rows)) - 1)).toBeLessThan(0.03);
});

test('a stay that has lasted as long as the longest finished one is not yet over', async () => {
  const log = await table('came,left\n2031-03-01,2031-03-05\n2031-03-03,2031-03-04\n2031-03-01,');
  expect(log.durations('came', 'left', { missing: 'ongoing' })[2]).toBeGreaterThan(4 * DAY);
  expect(() => log.durations('came', 'left')).toThrow(/missing: 'skip'.*missing: 'ongoing'/);
});
