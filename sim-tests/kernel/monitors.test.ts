import { expect, test } from 'vitest';
import { Level, Simulation, State, Table, Tally } from '../../src/index.js';
import { range } from '../support/statistics.js';

/** A level that has each value for its time. */
function levelOf(stays) {
  const sim = new Simulation();
  const level = new Level(sim);
  for (const [value, time] of stays) {
    level.set(value);
    sim.run({ until: sim.now + time });
  }
  return { sim, level };
}

test.each([0, -2.5, 1e6])('quantiles of a level around %d are weighted by time', (base) => {
  const { sim, level } = levelOf([
    [base + 1, 1],
    [base + 900, 0],
    [base, 7],
    [base + 1, 1],
    [base + 20_000, 1],
  ]);
  expect([0, 0.5, 0.7, 0.71, 0.9, 1].map((p) => level.quantile(p) - base)).toEqual([0, 0, 0, 1, 1, 20_000]);
  expect([0, 0.5, 1, 2, 20_001].map((value) => level.shareAtLeast(base + value))).toEqual([1, 0.3, 0.3, 0.1, 0]);
  sim.resetStatistics();
  expect([level.quantile(0.5), level.shareAtLeast(0)]).toEqual([null, null]);
  sim.run({ until: 11 });
  expect(level.quantile(0)).toBe(base + 20_000);
});

test('with many values, quantiles are within 0.4%, and the time at "full" is exact', () => {
  const stream = new Simulation({ seed: 1 }).random('x');
  const values = range(20_000).map(() => Math.min(777.7, 1000 * stream.next() - 100));
  const { level } = levelOf(values.map((value) => [value, 1]));
  values.sort((a, b) => a - b);
  for (const p of [0.01, 0.3, 0.5, 0.85])
    expect(Math.abs(level.quantile(p) / values[p * 20_000 - 1] - 1)).toBeLessThan(0.004);
  expect(level.shareAtLeast(777.7)).toBe(values.filter((value) => value === 777.7).length / 20_000);
});

test('a state gives its shares of time, with 0 for a value that it was told of', () => {
  const sim = new Simulation();
  const state = new State(sim, { name: 'press', initial: 'idle', values: ['idle', 'busy', 'down'] });
  expect(state.shares()).toEqual({ idle: null, busy: null, down: null });
  sim.schedule(1, () => state.set('busy'));
  sim.run({ until: 4 });
  expect([state.value, state.shares()]).toEqual(['busy', { idle: 0.25, busy: 0.75, down: 0 }]);
  sim.resetStatistics();
  sim.run({ until: 5 });
  expect(state.shares()).toEqual({ idle: 0, busy: 1, down: 0 });
  expect(() => state.set('bussy')).toThrow('The value of press must be one of "idle", "busy", "down", not "bussy"');
});

test.each([10, 5000])(
  'a tally that only counts its zeros gives the figures of a plain one, over %d values',
  (count) => {
    const sim = new Simulation({ seed: 1 });
    const [plain, sparse] = [new Tally(sim), new Tally(sim)];
    for (const nth of range(count)) {
      const value = nth % 3 === 0 ? 100 + sim.random('x').next() : 0;
      plain.add(value);
      sparse.addSparse(value);
    }
    const figures = Object.entries(plain.statistics()).map(([name, value]) => [name, expect.closeTo(value, 9)]);
    expect(sparse.statistics()).toEqual(Object.fromEntries(figures));
  },
);

test('a table gives back its rows, whatever their number, columns and values', () => {
  const table = new Table(new Simulation(), { name: 'parts' });
  const rows = range(20_000).map((nth) =>
    nth % 7 === 0
      ? { [`odd ${nth % 500}`]: nth > 9, far: -Infinity, none: null }
      : { id: `é ${nth}`, nth, third: nth / 3, big: 2 ** 40 },
  );
  for (const row of rows) table.add(row);
  expect(() => table.add({ id: 'x', list: [1] })).toThrow(
    'The value of "list" in "parts" must be a number, a text, a boolean or null',
  );
  table.add({ gap: undefined });
  expect(JSON.stringify(table.rows())).toBe(JSON.stringify([...rows, { gap: null }]));
  expect(table.rows()[0].far).toBe(-Infinity);
});

test('two tables cannot share a name, and a run has a limit of rows', () => {
  const sim = new Simulation();
  const table = new Table(sim);
  expect(() => new Table(sim)).toThrow(/already a table named "table"/);
  sim.runtime.records.rows = 19_999_999;
  table.add({});
  expect(() => table.add({})).toThrow(/at most 20,000,000 rows/);
});
