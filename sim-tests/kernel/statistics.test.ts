import { quantile } from 'simple-statistics';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Histogram, Level, Resource, Simulation, Tally } from '../../src/index.js';
import { expectMean, range } from '../support/statistics.js';

test('a tally is exact for few values, and within 0.4% for many', () => {
  const sim = new Simulation({ seed: 1 });
  const [few, many] = [new Tally(sim), new Tally(sim)];
  expect(few.statistics()).toMatchObject({ count: 0, mean: null, median: null });
  for (const value of [4, 1, 7]) few.add(value);
  expect(few.statistics()).toMatchObject({ count: 3, mean: 4, sd: 3, min: 1, max: 7, median: 4 });
  const normal = sim.random('values').normal({ mean: 3, sd: 10 });
  const values = range(50_001).map(() => normal.sample());
  for (const value of values) many.add(value);
  for (const p of [0, 0.01, 0.5, 0.95, 1])
    expect(Math.abs(many.quantile(p) / quantile(values, p) - 1)).toBeLessThan(0.004);
  expect(many.current().values).toHaveLength(1001); // It keeps one batch, however many values it is given.
});

test('a level is weighted by time, a histogram keeps what falls outside, and a reset cuts off the warm-up', () => {
  const sim = new Simulation();
  const [level, tally, histogram] = [
    new Level(sim),
    new Tally(sim),
    new Histogram(sim, { from: 0, to: 0.4, step: 0.1 }),
  ];
  level.set(9);
  tally.add(9);
  histogram.add(0);
  sim.schedule(2, () => level.set(4));
  sim.run({ until: 10 });
  expect(level.statistics()).toEqual({ mean: 5, min: 0, max: 9, current: 4 });
  sim.resetStatistics();
  sim.schedule(1, () => level.add(-4));
  sim.run({ until: 14 });
  for (const value of [-1, 0.3, 0.4, 7]) histogram.add(value);
  expect([level.statistics(), tally.statistics().count]).toEqual([{ mean: 1, min: 0, max: 4, current: 0 }, 0]);
  expect(histogram.bins().map(({ count }) => count)).toEqual([1, 0, 0, 0, 1, 2]);
});

/** Thirty independent runs of a queue, each after a warm-up. */
function replicate({ rate, servers = 1, room = Infinity, fixed = false }) {
  return range(30).map((seed) => {
    const sim = new Simulation({ seed });
    const desk = new Resource(sim, { capacity: servers });
    const service = sim.random('service').exponential({ mean: 1 });
    const [stays, delayed, blocked] = range(3).map(() => new Tally(sim));
    sim.arrivals(sim.random('gaps').exponential({ rate }), function* () {
      const [arrived, full] = [sim.now, desk.inUse + desk.queueLength >= room];
      blocked.add(Number(full));
      if (full) return;
      yield* desk.acquire();
      delayed.add(Number(sim.now > arrived));
      yield* sim.holdFor(fixed ? 1 : service.sample());
      stays.add(sim.now - arrived);
    });
    sim.run({ until: 2000 });
    sim.resetStatistics();
    sim.run({ until: 22_000 });
    const { wait, queue, level } = desk.statistics();
    const [stay, waited, blocking] = [stays, delayed, blocked].map((tally) => tally.statistics().mean);
    return { stay, waited, blocking, wait: wait.mean, queue: queue.mean, inSystem: queue.mean + level.mean };
  });
}

test.each([
  ['M/M/1', { rate: 0.9 }, { stay: 10, inSystem: 9 }],
  ['M/D/1', { rate: 0.9, fixed: true }, { wait: 4.5 }],
  ['M/M/3', { rate: 2, servers: 3 }, { waited: 4 / 9, wait: 4 / 9, queue: 8 / 9 }],
  ['M/M/1/5', { rate: 0.9, room: 5 }, { blocking: 0.126023 }],
])('%s agrees with its closed form', (_, queue, expected) => {
  const runs = replicate(queue);
  for (const [name, value] of Object.entries(expected))
    expectMean(
      runs.map((run) => run[name]),
      value,
    );
});

test('a paced run keeps to the wall clock, and can be stopped', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const sim = new Simulation();
  const [started, stop, seen] = [performance.now(), new AbortController(), []];
  sim.every(5, () => seen.push([sim.now, Math.round((performance.now() - started) / 10) * 10]));
  const running = sim.runPaced({ speed: 10, until: 100, signal: stop.signal });
  await vi.advanceTimersByTimeAsync(1200);
  stop.abort();
  await vi.advanceTimersByTimeAsync(100);
  expect([seen, (await running).reason]).toEqual([
    [
      [5, 500],
      [10, 1000],
    ],
    'stopped',
  ]);
});

test('quantiles tell apart values that are far from 0 and close together', () => {
  const sim = new Simulation({ seed: 1 });
  const [tally, weight] = [new Tally(sim), sim.random('weights').normal({ mean: 1000, sd: 1 })];
  const values = range(5001).map(() => weight.sample());
  for (const value of values) tally.add(value);
  expect(Math.abs(tally.quantile(0.95) - quantile(values, 0.95))).toBeLessThan(0.01);
});
