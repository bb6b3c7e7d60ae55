import { expect, test } from 'vitest';
import { replayCommand } from '../../src/experiment/replay-command.js';
import { combine, splitValues } from '../../src/experiment/sweep-values.js';
import { contrast, tInterval, wilson } from '../../src/stats/intervals.js';

test.each([
  ['1, 2,4', ['1', '2', '4']],
  ['0..3,9', ['0', '1', '2', '3', '9']],
  ['0.1..0.4:0.1', ['0.1', '0.2', '0.3', '0.4']],
  ['5%..8%', ['5%', '6%', '7%', '8%']],
  ['-0.3..0:0.1', ['-0.3', '-0.2', '-0.1', '0']],
])('%s is a list of values', (text, values) => {
  expect(splitValues('x', text)).toEqual(values);
});

test('settings are a full grid, except that paired names advance together; repeats count once', () => {
  const values = { a: [1, 2], b: ['x', 'y', 'x'], c: [3, 4] };
  expect(combine(values)).toHaveLength(8);
  expect(combine(values, ['c', 'a']).map((setting) => Object.values(setting).join(''))).toEqual([
    '1x3',
    '1y3',
    '2x4',
    '2y4',
  ]);
});

const close = (values) => values.map((value) => expect.closeTo(value, 4));

test('intervals match worked examples', () => {
  expect(wilson(81, 263)).toEqual(close([0.2553, 0.3662]));
  expect([wilson(0, 20), wilson(0, 0)]).toEqual([close([0, 0.1611]), [0, 1]]);
  expect([tInterval(10, 2, 10), tInterval(10, 0, 1)]).toEqual([close([8.5693, 11.4307]), null]);
  const difference = contrast([
    { weight: 1, successes: 56, trials: 70 },
    { weight: -1, successes: 48, trials: 80 },
  ]);
  expect(difference.interval).toEqual(close([0.0524, 0.3339]));
});

test('a replay command quotes what a shell would interpret', () => {
  expect(replayCommand(['run', "it's $(x).ts", 'a\nb', '2%'], 5)).toBe(
    `sandtable run 'it'\\''s $(x).ts' "$(printf 'a\\012b')" 2% --seed 5 --view`,
  );
});
