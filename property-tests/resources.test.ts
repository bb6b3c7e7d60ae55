import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Container, Interrupt, Resource, Simulation, Store } from '../src/index.js';
import { holds } from './support.js';

const small = fc.integer({ min: 1, max: 3 });
const taking = fc.oneof(
  fc.record({
    kind: fc.constantFrom('acquire', 'acquire', 'use'),
    desk: fc.nat(1),
    amount: small,
    priority: fc.integer({ min: -1, max: 1 }),
    preempt: fc.boolean(),
  }),
  fc.record({ kind: fc.constantFrom('hold', 'get', 'getOdd', 'draw', 'acquireOne'), amount: small }),
);
const giving = fc.record({ kind: fc.constantFrom('put', 'fill'), amount: small });
const several = (kind, part) =>
  fc.record({ kind: fc.constant(kind), parts: fc.array(part, { minLength: 1, maxLength: 3 }) });
// A put that has happened stays, even if its `all` is cut short; so the books could not be kept for one in an `all`.
const race = several(
  'race',
  fc.oneof(taking, giving, several('all', taking), several('race', fc.oneof(taking, giving))),
);
const action = fc.record({ kind: fc.constantFrom('release', 'interrupt', 'resize', 'invite'), amount: fc.nat(5) });
const step = fc.oneof(taking, giving, giving, race, several('all', fc.oneof(taking, several('race', taking))), action);
const programs = fc.array(fc.array(step, { maxLength: 10 }), { minLength: 2, maxLength: 6 });

/** Runs the programs, keeping books of only what the processes were told. */
function play(scripts, drive, record = false, plain = false) {
  const sim = new Simulation({ seed: 1, record });
  for (const name of plain ? Object.keys(sim.runtime.shortCuts) : []) sim.runtime.shortCuts[name] = false;
  const desks = [new Resource(sim, { capacity: 4 }), new Resource(sim, { capacity: 3 })];
  const store = new Store(sim, { capacity: 2 });
  const tank = new Container(sim, { capacity: 5, initial: 2 });
  const books = { put: [], got: [], amount: 2, leases: [], steps: [] };
  let serial = 0;

  /** A wait, and how to book its result. */
  const build = ({ kind, parts, desk = 0, ...options }, mine) => {
    const { amount } = options;
    const lease = (result) => books.leases.push(result) && mine.push(result);
    const got = (item) => books.got.push(item);
    const item = ++serial;
    const move = (change) => () => {
      books.amount += change;
    };
    const built = parts?.map((part) => build(part, mine));
    const waits = built?.map(([wait]) => wait);
    return {
      hold: () => [sim.holdFor(amount - 1), () => {}],
      acquire: () => [desks[desk].acquire(options), lease],
      use: () => [desks[desk].use(amount, options), () => {}],
      acquireOne: () => [desks[0].acquire(), lease],
      get: () => [store.get(), got],
      getOdd: () => [store.get((number) => number % 2 === 1), got],
      put: () => [store.put(item), () => books.put.push(item)],
      draw: () => [tank.get(amount), move(-amount)],
      fill: () => [tank.put(amount), move(amount)],
      all: () => [sim.all(waits), (results) => results.map((result, nth) => built[nth][1](result))],
      race: () => [sim.race({ ...waits }), ({ winner, value }) => built[winner][1](value)],
    }[kind]();
  };

  function* guest(number) {
    try {
      yield* desks[0].acquire();
      yield* sim.holdFor(number % 2);
    } catch (error) {
      if (!(error instanceof Interrupt)) throw error;
    }
    books.steps.push(['guest', number, sim.now]);
  }

  const processes = scripts.map((script, who) =>
    sim.spawn(function* () {
      const mine = [];
      for (const next of script) {
        if (next.kind === 'release') mine.splice(next.amount % 2, 1)[0]?.release();
        else if (next.kind === 'interrupt') processes[next.amount]?.interrupt();
        else if (next.kind === 'resize') desks[1].setCapacity(next.amount);
        else if (next.kind === 'invite') sim.arrivals(next.amount % 3, guest, { limit: 3 });
        else {
          const [wait, book] = build(next, mine);
          try {
            book(yield* wait);
          } catch (error) {
            if (!(error instanceof Interrupt)) throw error;
          }
        }
        books.steps.push([who, sim.now, sim.pending, store.size, desks[0].inUse]);
      }
    }),
  );
  drive(sim, { desks, store, tank });
  while (sim.processes().length > 0) {
    sim.processes()[0].interrupt();
    sim.run();
  }
  return { desks, store, tank, books };
}

const stepping = (check) => (sim, facilities) => {
  for (let before = 0; sim.step(); before = sim.now) {
    expect(sim.now).toBeGreaterThanOrEqual(before);
    check?.(facilities);
  }
};

function listed(newest) {
  return newest === null ? [] : [newest, ...listed(newest.older)];
}

test('capacity is conserved, and nobody waits who could be served', () => {
  const check = ({ desks, store, tank }) => {
    expect(desks[0].available + desks[0].inUse).toBe(4);
    for (const desk of desks) {
      const leases = listed(desk.newest);
      const units = (some) => some.reduce((sum, { amount }) => sum + amount, 0);
      expect([units(leases), leases.every(({ held, holder }) => held && holder.alive)]).toEqual([desk.inUse, true]);
      const head = desk.takers.head();
      const evictable = head?.preempt
        ? units(leases.filter(({ priority, holder }) => priority > head.priority && holder !== head.process))
        : 0;
      // Where teams wait, what has come free is given out at the end of the instant.
      expect(head === null || desk.isDeferred || head.amount > desk.capacity - desk.inUse + evictable).toBe(true);
    }
    for (let get = store.takers.first; get; get = get.behind)
      expect(store.items().filter(get.filter ?? (() => true))).toEqual([]);
    expect(store.size === 2 || (store.size < 2 && store.givers.length === 0)).toBe(true);
    expect(tank.level >= 0 && tank.level <= 5).toBe(true);
    for (const head of [tank.takers.first, tank.givers.first])
      expect(head === null || tank.level + head.change < 0 || tank.level + head.change > 5).toBe(true);
  };
  holds(
    fc.property(programs, (scripts) => void play(scripts, stepping(check))),
    2000,
  );
});

test('in the end no item or amount is lost or doubled, and every lease is back', () => {
  holds(
    fc.property(programs, (scripts) => {
      const { desks, store, tank, books } = play(scripts, stepping());
      expect([...books.got, ...store.items(), ...store.returned.map(({ item }) => item)].sort()).toEqual(
        books.put.sort(),
      );
      expect(tank.level + tank.returned).toBe(books.amount);
      expect([
        ...desks.map(({ inUse }) => inUse),
        ...[...desks, store, tank].map(({ queueLength }) => queueLength),
      ]).toEqual([0, 0, 0, 0, 0, 0]);
      expect(books.leases.filter(({ held }) => held)).toEqual([]);
    }),
    5000,
  );
});

test('a model does the same with every short cut turned off, and whether it is run, recorded or stepped', () => {
  const story = (...how) => {
    const { desks, store, tank, books } = play(...how);
    return [books.steps, books.got, ...[...desks, store, tank].map((facility) => facility.statistics())];
  };
  holds(
    fc.property(programs, (scripts) => {
      const stepped = story(scripts, stepping());
      expect(story(scripts, (sim) => sim.run(), false, true)).toEqual(stepped);
      expect(story(scripts, (sim) => sim.run())).toEqual(stepped);
      expect(story(scripts, (sim) => sim.run(), true)).toEqual(stepped);
    }),
    1000,
  );
});

test('the log of a model is the same with every short cut turned off', () => {
  const eventsOf = (scripts, plain) => {
    let events = [];
    play(
      scripts,
      (sim) => {
        sim.run();
        ({ events } = sim.log());
      },
      true,
      plain,
    );
    return events;
  };
  holds(
    fc.property(programs, (scripts) => void expect(eventsOf(scripts, false)).toEqual(eventsOf(scripts, true))),
    500,
  );
});

test('with no race between places, the times in wait and abandoned add up to the area under the queue', () => {
  const patient = (part) =>
    fc.record({
      kind: fc.constant('race'),
      parts: fc.tuple(part, fc.record({ kind: fc.constant('hold'), amount: small })),
    });
  const steps = fc.oneof(
    taking,
    taking,
    giving,
    patient(fc.oneof(taking, giving, several('all', taking))),
    several('all', taking),
    action,
  );
  const total = ({ count, mean }) => count * mean;
  let queued = 0;
  const check = (sim, { desks, store, tank }) => {
    for (const until of [0.5, 2, 3.25, 7, 40]) {
      sim.run({ until });
      const [ofDesks, ofStocks] = [desks, [store, tank]].map((some) => some.map((one) => one.statistics()));
      for (const figures of [...ofDesks, ...ofStocks, ...ofStocks.flatMap(({ gets, puts }) => [gets, puts])]) {
        const { wait, served, waiting, abandoned, queue } = figures;
        const gaps = [
          total(wait) + total(abandoned) - queue.mean * until,
          total(wait) - total(served) - total(waiting),
        ];
        if (gaps.some((gap) => Math.abs(gap) > 1e-9) || waiting.count !== queue.current)
          expect.fail(JSON.stringify(figures));
        queued += waiting.count;
      }
    }
  };
  const scripts = fc.array(fc.array(steps, { maxLength: 10 }), { minLength: 2, maxLength: 6 });
  holds(
    fc.property(scripts, (some) => void play(some, check)),
    1000,
  );
  expect(queued).toBeGreaterThan(5000);
});
