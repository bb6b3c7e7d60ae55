import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Interrupt, Resource, Simulation, Timetable } from '../src/index.js';
import { holds } from './support.js';

const upTo = (max, min = 0) => fc.integer({ min, max });
const task = fc.record({
  kind: fc.constantFrom('use', 'use', 'use', 'down', 'hand', 'hurry'),
  at: upTo(20),
  time: upTo(9),
  amount: upTo(2, 1),
  priority: upTo(1, -1),
  preempt: fc.boolean(),
});
const shops = fc.record({
  // Every cycle has a shift in which any request fits.
  shifts: fc.array(upTo(3), { maxLength: 3 }).map((shifts) => [...shifts, 2]),
  overrun: fc.constantFrom('finish', 'interrupt'),
  tasks: fc.array(task, { maxLength: 10 }),
});

/** Times are whole numbers, so the books can be kept by looking once in each unit of time. */
function play({ shifts, overrun, tasks }, record = false) {
  const sim = new Simulation({ seed: 1, record });
  const capacity = new Timetable(
    shifts.map((units, nth) => [4 * nth, units]),
    { repeat: 4 * shifts.length },
  );
  const desk = new Resource(sim, { capacity, overrun });
  const ends = [];
  function* keep(time) {
    try {
      yield* sim.holdFor(time);
    } catch (error) {
      if (!(error instanceof Interrupt)) throw error;
    }
  }
  const processes = tasks.map(({ kind, at, time, ...options }, nth) =>
    sim.spawn(function* () {
      yield* sim.holdFor(at);
      if (kind === 'use') yield* desk.use(time, options);
      else if (kind === 'hurry') yield* sim.race({ done: desk.use(time, options), gone: sim.holdFor(5) });
      else if (kind === 'down') {
        yield* desk.takeDown({ amount: options.amount, preempt: options.preempt });
        yield* sim.holdFor(time);
      } else {
        const lease = yield* desk.acquire(options);
        if (lease.held) lease.handTo(sim.spawn(keep(time)));
      }
      ends.push([nth, sim.now]);
    }),
  );
  return { sim, desk, capacity, processes, ends };
}

test('work done equals work asked for, and use + down + idle = capacity', () => {
  holds(
    fc.property(shops, (shop) => {
      const { sim, desk, capacity, processes } = play(shop);
      const done = processes.map(() => 0);
      const totals = { use: 0, down: 0, staffed: 0, queue: 0 };
      for (let time = 0; sim.run({ until: time }).reason !== 'empty' || time === 0; time++) {
        const holders = desk.holders();
        const units = (down) => holders.reduce((sum, claim) => sum + (claim.down === down ? claim.amount : 0), 0);
        const [use, down] = [units(false), Math.min(units(true), desk.capacity)];
        expect([desk.capacity, desk.inUse, desk.down]).toEqual([capacity.at(time), use, units(true)]);
        // Only work that is left to finish can run over.
        if (shop.overrun === 'interrupt' || desk.available > 0) expect(use + down + desk.available).toBe(desk.capacity);
        expect(desk.waiters()[0]?.amount ?? Infinity).toBeGreaterThan(desk.available);
        for (const { process, amount } of holders)
          if (processes.includes(process)) done[processes.indexOf(process)] += amount;
        totals.use += use;
        totals.down += down;
        totals.staffed += Math.max(desk.capacity, use + down);
        totals.queue += desk.queueLength;
      }
      for (const [nth, { kind, time, amount }] of shop.tasks.entries())
        if (kind === 'use' || kind === 'down') expect(done[nth]).toBe(time * amount);
      const { utilisation, down, wait, abandoned, ongoing } = desk.statistics();
      expect([sim.processes(), ongoing, desk.down]).toEqual([[], 0, 0]);
      expect([utilisation, down]).toEqual(
        [totals.use, totals.down].map((sum) => (totals.staffed > 0 ? sum / totals.staffed : null)),
      );
      expect(wait.count * wait.mean + abandoned.count * abandoned.mean).toBeCloseTo(totals.queue, 9);
    }),
    1500,
  );
});

test('shifts and outages go the same whether a model is run, recorded or stepped', () => {
  const story = (shop, drive, record?) => {
    const { sim, desk, ends } = play(shop, record);
    drive(sim);
    return [sim.now, ends, desk.statistics()];
  };
  holds(
    fc.property(shops, (shop) => {
      const stepped = story(shop, (sim) => {
        while (sim.step());
      });
      expect(story(shop, (sim) => sim.run())).toEqual(stepped);
      expect(story(shop, (sim) => sim.run(), true)).toEqual(stepped);
    }),
    1000,
  );
});
