import { expect, test } from 'vitest';
import { InputError, Simulation } from '../../src/index.js';
import { range } from '../support/statistics.js';

function clock() {
  const sim = new Simulation({ seed: 1 });
  const seen = [];
  return { sim, seen, note: (label) => () => seen.push(label ?? sim.now) };
}

test('events at one time run in the order scheduled, while others come and go', () => {
  const { sim, seen, note } = clock();
  for (const name of 'ABC') {
    sim.schedule(5, note(name));
    for (const i of range(100)) sim.schedule(i % 9, note('x')).cancel();
    sim.schedule(1, () => {});
  }
  sim.run();
  expect(seen).toEqual(['A', 'B', 'C']);
});

test('a lower priority runs first, but never before an earlier time', () => {
  const { sim, seen, note } = clock();
  sim.schedule(2, note('late'), { priority: 1 });
  sim.schedule(2, note('plain'));
  sim.schedule(2, note('urgent'), { priority: -1 });
  sim.schedule(1, note('first'), { priority: 9 });
  sim.run();
  expect(seen).toEqual(['first', 'urgent', 'plain', 'late']);
});

test('until includes its own time, and later events stay pending', () => {
  const { sim, seen, note } = clock();
  for (const delay of [3, 3, 3, 4]) sim.schedule(delay, note(null));
  expect(sim.run({ until: 3 })).toMatchObject({ time: 3, reason: 'until' });
  expect([seen, sim.pending, sim.peek()]).toEqual([[3, 3, 3], 1, 4]);
});

test('a run in two parts equals one run', () => {
  const play = (stops) => {
    const { sim, seen, note } = clock();
    sim.every(0.1, note(null));
    sim.spawn(function* () {
      for (;;) {
        yield* sim.holdFor(sim.random('gap').next() / 5);
        seen.push(`process at ${sim.now}`);
      }
    });
    for (const until of stops) sim.run({ until });
    return [sim.now, seen];
  };
  expect(play([0.2, 0.9])).toEqual(play([0.9]));
  expect(play([0.2, 0.9])[0]).toBe(0.9);
});

test.each([
  [-1, '-1'],
  [Number.NaN, 'NaN'],
  [-Infinity, '-Infinity'],
  ['5', '"5"'],
  [undefined, 'undefined'],
])('a delay of %s is refused at the call, by name', (delay, named) => {
  const { sim } = clock();
  const event = sim.schedule(1, () => {});
  const calls = [() => sim.schedule(delay, () => {}), () => sim.every(delay, () => {}), () => sim.holdFor(delay)];
  for (const call of [...calls, () => event.reschedule(delay)]) expect(call).toThrow(`not ${named}`);
  expect([sim.pending, event.time]).toEqual([1, 1]);
});

test('the past, unknown options and a nested run are refused', () => {
  const { sim } = clock();
  sim.run({ until: 5 });
  expect(() => sim.run({ until: 4 })).toThrow(/now \(5\) or later/);
  expect(() => sim.scheduleAt(4, () => {})).toThrow(InputError);
  expect(() => sim.run(10)).toThrow(/named fields \(until\)/);
  expect(() => new Simulation({ sed: 1 })).toThrow(/no "sed"/);
  sim.schedule(1, () => sim.run());
  expect(() => sim.run()).toThrow(/inside an event/);
});

test('tick k is at k × period, with no drift', () => {
  const { sim, seen, note } = clock();
  sim.every(0.1, note(null));
  sim.run({ until: 1 });
  expect(seen).toEqual(range(10).map((k) => (k + 1) * 0.1));
});

test('ticks take their turn among other events, and can cancel or move themselves', () => {
  const { sim, seen, note } = clock();
  const ticker = sim.every(1, () => {
    seen.push(sim.now);
    if (sim.now === 3) ticker.reschedule(10);
    if (sim.now === 14) ticker.cancel();
  });
  sim.schedule(2, note('event'));
  sim.run();
  expect([seen, ticker.pending]).toEqual([[1, 'event', 2, 3, 13, 14], false]);
});

test('the queue follows the live events when 2,000 timers keep moving', () => {
  const { sim } = clock();
  const timers = range(2000).map(() => sim.schedule(100, () => {}));
  for (const round of range(50)) for (const timer of timers) timer.reschedule(100 + round);
  expect(sim.pending).toBe(2000);
  expect(sim.runtime.agenda.events.tasks.length).toBe(2000);
});

test('step runs one event, stop ends a run where it is, and a later run goes on', () => {
  const { sim, seen, note } = clock();
  sim.every(1, note(null));
  sim.schedule(3.5, () => sim.stop());
  expect([sim.step(), seen]).toEqual([true, [1]]);
  expect(sim.run({ until: 10 })).toMatchObject({ time: 3.5, reason: 'stopped' });
  sim.run({ until: 5 });
  expect(seen).toEqual([1, 2, 3, 4, 5]);
  expect(new Simulation().step()).toBe(false);
});
