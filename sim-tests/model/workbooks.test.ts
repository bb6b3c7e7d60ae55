import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { table } from '../support/data.js';

const opened = (name, options = {}) =>
  table(readFileSync(new URL(`../samples/workbooks/${name}.xlsx`, import.meta.url)), {
    file: `${name}.xlsx`,
    ...options,
  });

test.each(['dates-from-1904', 'chart-tab', 'hidden-sheet', 'formulas-without-values'])(
  '%s has its first call',
  async (name) => {
    const calls = await opened(name);
    expect([calls.texts('came')[0], calls.numbers('took')[0]]).toEqual(['2031-03-03 08:02:47', 4.31]);
  },
);

test.each(['formulas-not-calculated', 'formulas-without-values'])(
  'the formulas of %s are refused when they are read',
  async (name) => {
    const sheet = await opened(name);
    for (const read of [() => sheet.numbers('double'), () => sheet.rows[0].double])
      expect(read).toThrow(/line 2.*never calculated; open the file in a spreadsheet/);
  },
);

test('a merged label counts for all its rows, and a hidden sheet can be named', async () => {
  expect((await opened('merged-labels')).where({ ward: 'A' }).numbers('took')).toEqual([1, 2, 3]);
  expect((await opened('hidden-sheet', { sheet: 'lookup' })).columns).toEqual(['k', 'v']);
});

test('each cell is what its format means', async () => {
  const values = (await opened('formats')).texts('value');
  expect(values.slice(0, 25)).toEqual([
    ...Array(11).fill('1:30:00'),
    '0.0625',
    ...Array(11).fill('2031-03-03 12:00:00'),
    '-1:30:00',
    '28800:00:00',
  ]);
  expect((await table(`x\n1\n${values.at(-1)}`)).numbers('x', { missing: 'skip' })).toEqual([1]);
});

test('a damaged workbook is refused', () => expect(opened('damaged')).rejects.toThrow(/damaged.xlsx: it is damaged/));
