import fc from 'fast-check';
import { expect, test } from 'vitest';
import forestFire from '../../examples/forest-fire.js';
import { readAnyLog } from '../../src/catalogue.js';
import { formatLog, Grid, Simulation } from '../../src/index.js';
import { GridReplay, NUMBER } from '../../src/log/grid-replay.js';
import { simulationLogKind } from '../../src/log/history.js';
import { countUntil, replay } from '../../src/log/replay.js';
import { repoFile } from '../support/cli.js';

const gridOf = (options = {}, sim = new Simulation()) => new Grid(sim, { width: 4, height: 3, initial: 0, ...options });
const side = fc.integer({ min: 1, max: 7 });

test('neighbours are the other cells within the radius, each once', () => {
  const shape = fc.record({ width: side, height: side, wrap: fc.boolean() });
  const near = fc.record({ diagonal: fc.boolean(), radius: fc.nat(8) });
  const law = fc.property(shape, near, fc.nat(), ({ width, height, wrap }, { diagonal, radius }, nth) => {
    const grid = gridOf({ width, height, wrap, initial: (x, y) => `${x} ${y}` });
    const centre = grid.find()[nth % (width * height)];
    const apart = (a, b, length) => Math.min(Math.abs(a - b), wrap ? length - Math.abs(a - b) : Infinity);
    const wanted = grid.find().filter(({ x, y }) => {
      const [across, down] = [apart(x, centre.x, width), apart(y, centre.y, height)];
      return across + down > 0 && (diagonal ? Math.max(across, down) : across + down) <= radius;
    });
    expect(grid.neighbours(centre.x, centre.y, { diagonal, radius }).sort((a, b) => a.y - b.y || a.x - b.x)).toEqual(
      wanted,
    );
    expect(grid.countNeighbours(centre.x, centre.y, '1 1', { diagonal, radius })).toBe(
      wanted.filter(({ value }) => value === '1 1').length,
    );
  });
  fc.assert(law, { seed: 1, numRuns: 500 });
});

test('the log gives every cell and count at any time, in any order of seeking', () => {
  const value = fc.constantFrom('a', 'b', true, null, 1, 2, 2.5, -7);
  const change = fc.tuple(fc.nat(30), fc.nat(3), fc.nat(2), value);
  const law = fc.property(
    fc.array(change, { maxLength: 400, size: 'max' }),
    fc.array(fc.nat(30), { minLength: 5 }),
    (changes, times) => {
      const sim = new Simulation({ record: true });
      const grid = gridOf({ colours: { 1: 'red' } }, sim);
      for (const [time, x, y, value] of changes) sim.schedule(time, () => grid.set(x, y, value));
      const seen = Array.from({ length: 31 }, (_, until) => {
        sim.run({ until });
        if (until === 9) sim.log();
        const values = grid.find().map(({ value }) => value);
        expect(grid.count('a')).toBe(values.filter((one) => one === 'a').length);
        return values.map(String);
      });
      const log = readAnyLog(formatLog(sim.log()));
      const history = replay(simulationLogKind.reducer, log, Infinity).grids.get('grid');
      const replayed = new GridReplay(history);
      for (const time of times) {
        const { kinds, numbers } = replayed.at(countUntil(log, time));
        expect(
          Array.from(kinds, (kind, cell) => (kind === NUMBER ? String(numbers[cell]) : history.labels[kind])),
        ).toEqual(seen[time]);
        expect(String(replayed.historyOf(5).findLast((one) => one.time <= time).value)).toBe(seen[time][5]);
        for (const [kind, { times, values }] of replayed.counts.entries())
          expect(values[times.findLastIndex((t) => t <= time)]).toBe(
            seen[time].filter((one) => one === history.labels[kind]).length,
          );
      }
    },
  );
  fc.assert(law, { seed: 1, numRuns: 60 });
});

test.each([
  [() => gridOf().at(4, 0), /grid has no cell 4, 0; x is from 0 to 3, and y from 0 to 2/],
  [() => gridOf().set(0.5, 0, 1), /set: x and y must be whole numbers/],
  [() => gridOf().set(0, 0, Number.NaN), /a text, a finite number, a boolean or null/],
  [() => gridOf({ initial: () => ({}) }), /a text, a finite number/],
  [() => gridOf({ initial: undefined }), /initial must be a value/],
  [() => gridOf({ width: 2001 }), /width .*2,?000/],
  [() => gridOf({ colours: { tree: 'gren' } }), /colour of "tree" must be a colour/],
  [() => gridOf().neighbours(1, 1, true), /takes an object with named fields/],
  [() => gridOf().neighbours(0, 0, { diagonals: true }), /has no "diagonals"/],
])('a mistake is refused: %s', (make, message) => expect(make).toThrow(message));

test('a grid that wraps has a cell for every x and y', () => {
  expect(gridOf({ wrap: true, initial: (x, y) => `${x} ${y}` }).at(-9, 7)).toBe('3 1');
});

test('shuffle gives each order of three a sixth of the time, within 4 standard errors, and leaves its list alone', () => {
  const [stream, list, counts] = [new Simulation({ seed: 1 }).random('a'), Object.freeze([1, 2, 3]), {}];
  for (let draw = 0; draw < 60_000; draw++) {
    const order = stream.shuffle(list).join();
    counts[order] = (counts[order] ?? 0) + 1;
  }
  expect(Object.keys(counts)).toHaveLength(6);
  for (const count of Object.values(counts))
    expect(Math.abs(count - 10_000)).toBeLessThan(4 * Math.sqrt((60_000 * 5) / 36));
});

test('a fire crosses half of the forests at the threshold, 0.5927, within 4 standard errors', () => {
  const crossings = (density: number, runs: number) =>
    Array.from({ length: runs }, (_, seed) => forestFire.run(new Simulation({ seed }), { density, side: 64 })).filter(
      ({ crossed }) => crossed,
    ).length;
  expect(Math.abs(crossings(0.5927, 400) - 200)).toBeLessThan(40);
  expect([crossings(0.5, 40), crossings(0.7, 40)]).toEqual([0, 40]);
});

test('the stored log of a grid opens, and its seed still gives its run', () => {
  const sim = new Simulation({ seed: 1, record: true });
  forestFire.run(sim, { density: 0.7, side: 8 });
  expect(readAnyLog(repoFile('sim-tests/samples/simulation-v1-grid.jsonl')).events).toEqual(sim.log().events);
});
