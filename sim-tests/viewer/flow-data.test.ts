import { expect, test } from 'vitest';
import { readAnyLog } from '../../src/catalogue.js';
import { Crowd } from '../../src/flow/crowd.js';
import { bottlenecks, figuresOf, valueAt } from '../../src/flow/figures.js';
import { flowOf } from '../../src/flow/flow.js';
import { slotsOf } from '../../src/flow/slots.js';
import { storyOf } from '../../src/flow/story.js';
import { Container, Conveyor, formatLog, Level, Resource, Signal, Simulation, Store } from '../../src/index.js';
import { simulationLogKind } from '../../src/log/history.js';
import { packLog, unpackLog } from '../../src/log/packed.js';
import { countUntil, replay } from '../../src/log/replay.js';
import { repoFile, workspace } from '../support/cli.js';
import { logOf, ward } from '../support/ward.js';

const routesOf = (log) =>
  Object.fromEntries(flowOf(log).routes.map(({ from, to, traffic }) => [`${from.name} > ${to.name}`, traffic]));
const bottlenecksIn = (log) => bottlenecks(tableOf(log), flowOf(log)).map(({ name }) => name);
const historyOf = (log) => replay(simulationLogKind.reducer, log, Infinity);
const tableOf = (log) => figuresOf(flowOf(log), historyOf(log), log.events.at(-1));

function told(log, name) {
  const { travellers } = flowOf(log);
  const nth = travellers.findIndex((one) => one.name === name);
  return storyOf(log, nth + 1, travellers[nth], String).map(({ time, text }) => `${time} ${text}`);
}

/** Two stations in a row, with random times and some who give up. */
function line(sim, facilities = []) {
  const [first, second] = [2, 3].map((capacity) => new Resource(sim, { name: `desk ${capacity}`, capacity }));
  const time = sim.random('times').exponential({ mean: 2.4 });
  facilities.push(first, second);
  sim.arrivals(sim.random('gaps').exponential({ mean: 1 }), function* job() {
    const turn = yield* sim.race({ served: first.acquire(), gone: sim.holdFor(4) });
    if (turn.winner === 'gone') return;
    yield* sim.holdFor(time.sample());
    turn.value.release();
    yield* second.use(time.sample());
  });
  return 300;
}

test('the routes count who was served, who gave up and who was evicted', () => {
  expect(routesOf(logOf(ward))).toEqual({
    'patient > doctor': 4,
    'emergency > doctor': 1,
    'doctor > left': 2,
    'doctor > gave up': 1,
    'doctor > evicted': 1,
  });
});

test('a story has each wait and service with its length, who preempted it, and how it ended', () => {
  const log = logOf(ward);
  expect(told(log, 'patient 1')).toEqual([
    '1 Arrives',
    '1 At doctor: 7, then is evicted',
    '8 Is preempted at doctor by emergency 1',
    '8 Ends, after 7 in all',
  ]);
  expect(told(log, 'patient 3')).toEqual([
    '3 Arrives',
    '3 Queues for doctor: 3, then gives up',
    '6 Ends, after 3 in all',
  ]);
  expect(told(log, 'patient 4').slice(1)).toEqual([
    '4 Queues for doctor: 19',
    '23 At doctor: still after 7',
    '30 Is still going when the log ends',
  ]);
});

test('after every event, the tokens at a resource and in its queue are as many as its lines say', () => {
  const log = logOf(line);
  const [flow, { charts }] = [flowOf(log), historyOf(log)];
  const [crowd, slots] = [new Crowd(flow, log.events.length), slotsOf(flow)];
  for (const cursor of new Set(log.events.map(({ t }) => countUntil(log, t)))) {
    const stops = crowd.at(cursor, cursor).map(({ token, nth }) => token.stops[nth]);
    for (const [name, lines] of charts) {
      const [staying, queuing] = ['stay', 'queue'].map((state) =>
        stops.filter((stop) => stop.place.name === name && stop.state === state),
      );
      const taken = new Set(staying.map(({ visit }) => slots.get(visit)).filter((slot) => slot < Number(name.at(-1))));
      expect([taken.size, queuing.length]).toEqual(
        ['in use', 'queue'].map((series) => valueAt(lines.get(series), cursor)),
      );
    }
  }
});

test('the table equals statistics() after a warm-up, and its peak is when the queue was that long', () => {
  const sim = new Simulation({ seed: 3, record: true });
  const desks = [];
  line(sim, desks);
  sim.run({ until: 200 });
  sim.resetStatistics();
  sim.run({ until: 260 });
  const log = readAnyLog(formatLog(sim.log()));
  const table = tableOf(log);
  for (const [nth, { name, peak, ...figures }] of table.entries()) {
    const { utilisation, queue, wait } = desks[nth].statistics();
    expect(figures).toEqual({
      kind: 'resource',
      fullness: 'in use',
      utilisation,
      meanQueue: queue.mean,
      meanWait: wait.mean,
      longestQueue: queue.max,
    });
    expect(peak.time).toBeGreaterThanOrEqual(200);
    expect(valueAt(historyOf(log).charts.get(name).get('queue'), peak.cursor)).toBe(queue.max);
  }
  expect(bottlenecksIn(log)).toEqual([
    desks.toSorted((a, b) => b.statistics().queue.mean - a.statistics().queue.mean)[0].name,
  ]);
});

/** A part comes each minute, and keeps the saw until it has the booth, or a place on the rack before that. */
function workshop(sawing, racked) {
  const log = logOf((sim) => {
    const [saw, booth] = ['saw', 'booth'].map((name) => new Resource(sim, { name }));
    const rack = new Store(sim, { name: 'rack', capacity: 2 });
    sim.arrivals(1, function* part() {
      const lease = yield* saw.acquire();
      yield* sim.holdFor(sawing);
      if (racked) yield* rack.put('part');
      else yield* booth.acquire();
      lease.release();
      if (!racked) yield* sim.holdFor(5.5);
    });
    sim.spawn(function* painter() {
      while (racked) {
        yield* rack.get();
        yield* booth.use(5.5);
      }
    });
    // The oven never rests, and has nothing to do with the parts.
    const oven = new Resource(sim, { name: 'oven' });
    sim.spawn(function* baker() {
      for (;;) yield* oven.use(100);
    });
    sim.schedule(150, () => sim.resetStatistics());
    return 700;
  });
  return readAnyLog(formatLog(log));
}

test.each([false, true])('a saw that is blocked by the booth is not the bottleneck (a rack between: %s)', (racked) => {
  const blocked = expect.closeTo(4.5 / 5.5, 9);
  expect(tableOf(workshop(1, racked))[0]).toMatchObject({
    utilisation: 1,
    blocked,
    blockedBy: racked ? 'rack' : 'booth',
  });
  const named = [1, 5, 6].map((sawing) => bottlenecksIn(workshop(sawing, racked)));
  expect(named).toEqual([['booth'], ['booth'], ['saw']]);
});

test.each([
  [10, true, 'booth'],
  [10, false, 'booth'],
  [0.5, true, 'belt'],
])('a belt of speed %d (accumulating: %s) before a booth gives the bottleneck %s', (speed, accumulating, expected) => {
  const log = logOf((sim) => {
    const booth = new Resource(sim, { name: 'booth' });
    const belt = new Conveyor(sim, { name: 'belt', stops: { in: 0, out: 30 }, speed, accumulating });
    sim.arrivals({ sample: () => 2 }, function* () {
      yield* belt.ride('in', 'out', { length: 4, stay: true });
      yield* booth.use(speed > 1 ? 6 : 2);
    });
    return 1000;
  });
  expect(bottlenecksIn(log)).toEqual([expected]);
});

test('a booth that is often out of service is the bottleneck, though it works less than the saw', () => {
  const log = logOf((sim) => {
    const [saw, booth] = ['saw', 'booth'].map((name) => new Resource(sim, { name }));
    sim.spawn(function* breakdowns() {
      for (;;) {
        yield* sim.holdFor(20);
        const repair = yield* booth.takeDown();
        yield* sim.holdFor(40);
        repair.release();
      }
    });
    sim.arrivals(5, function* part() {
      const lease = yield* saw.acquire();
      yield* sim.holdFor(2.5);
      yield* booth.acquire();
      lease.release();
      yield* sim.holdFor(2);
    });
    return 1000;
  });
  expect(bottlenecksIn(log)).toEqual(['booth']);
});

test.each([1, 2])('a room with units to spare is no bottleneck, though %d kinds of team queue for it', (kinds) => {
  const log = logOf((sim) => {
    const room = new Resource(sim, { name: 'room', capacity: 10 });
    for (const [name, time] of [
      ['doctor', 12],
      ['nurse', 11],
    ].slice(0, kinds)) {
      const staff = new Resource(sim, { name });
      sim.arrivals(
        10,
        function* () {
          yield* sim.all([room.use(time), staff.use(time)]);
        },
        { limit: 20 },
      );
    }
    return 300;
  });
  expect(bottlenecksIn(log)).toEqual(['doctor']);
});

test('a process whose use has ended within an all is no longer in service', () => {
  const log = logOf((sim) => {
    const nurse = new Resource(sim, { name: 'nurse' });
    sim.spawn(function* () {
      yield* sim.all([nurse.use(10), sim.holdFor(60)]);
    });
    return 100;
  });
  const waits = log.events.filter(({ type }) => type === 'wait').map(({ t, activity }) => [t, activity]);
  expect([waits[0], waits.at(-1)]).toEqual([
    [0, 'service'],
    [10, 'waiting'],
  ]);
});

test('near ties are all bottlenecks, and without a queue there is none', () => {
  const named = (...queues) =>
    bottlenecks(
      queues.map((meanQueue, name) => ({ name, kind: 'resource', meanQueue })),
      { travellers: [] },
    ).map(({ name }) => name);
  expect([named(1, 2, 1.95), named(0, 0), named(null)]).toEqual([[1, 2], [], []]);
});

test('workers have a home, and what they put and get is the traffic', () => {
  const log = logOf((sim) => {
    const [rack, tank] = [new Store(sim, { name: 'rack' }), new Container(sim, { name: 'tank' })];
    sim.spawn(function* maker() {
      for (;;) {
        yield* sim.holdFor(1);
        yield* rack.put('part');
      }
    });
    sim.spawn(function* packer() {
      for (;;) {
        yield* rack.getMany(3);
        yield* tank.put(0.5);
      }
    });
    return 10;
  });
  expect(routesOf(log)).toEqual({ 'maker > rack': 10, 'rack > packer': 9, 'packer > tank': 3 });
});

test('a level is a place only if it counts processes, and a source is not among the arrivals', () => {
  const log = logOf((sim) => {
    const [room, score] = ['room', 'score'].map((name) => new Level(sim, { name }));
    function* visitor() {
      for (const level of [room, score]) level.add(1);
      yield* sim.holdFor(1);
      room.add(-1);
      score.add(5);
    }
    sim.spawn(
      (function* () {
        for (let nth = 0; nth < 3; nth++) {
          yield* sim.holdFor(2);
          sim.spawn(visitor());
        }
      })(),
    );
  });
  expect(routesOf(log)).toEqual({ 'process > room': 3, 'room > left': 3 });
});

test('a process returns to a lease that it has kept, and a lease that is handed on moves to its heir', () => {
  const log = logOf((sim) => {
    const [bed, scan] = ['bed', 'scan'].map((name) => new Resource(sim, { name }));
    sim.spawn(function* patient() {
      const lease = yield* bed.acquire();
      yield* scan.use(1);
      yield* sim.holdFor(1);
      lease.handTo(
        sim.spawn(function* cleaner() {
          yield* sim.holdFor(3);
        }),
      );
    });
  });
  expect(routesOf(log)).toEqual({
    'patient > bed': 1,
    'bed > scan': 1,
    'scan > bed': 1,
    'cleaner > bed': 1,
    'bed > left': 2,
  });
  expect(told(log, 'cleaner')).toContain('2 At bed: 3');
});

test('one who is served at one of two queues has not given up', () => {
  const log = logOf((sim) => {
    const [a, b] = ['a', 'b'].map((name) => new Resource(sim, { name }));
    sim.arrivals(
      1,
      function* job() {
        yield* sim.race({ a: a.acquire(), b: b.acquire() });
        yield* sim.holdFor(5);
      },
      { limit: 4 },
    );
  });
  expect(routesOf(log)).toEqual({ 'job > a': 2, 'job > b': 2, 'a > left': 2, 'b > left': 2 });
});

test('one who gives up or is evicted leaves so, although it held another lease until its end', () => {
  const log = logOf((sim) => {
    const [seat, waiter, cook] = [
      ['seat', 9],
      ['waiter', 0],
      ['cook', 1],
    ].map(([name, capacity]) => new Resource(sim, { name, capacity }));
    function* diner(number) {
      yield* seat.acquire();
      if (number === 1) return void (yield* sim.race({ served: waiter.acquire(), gone: sim.holdFor(3) }));
      yield* cook.acquire({ priority: 1 });
      try {
        yield* sim.holdFor(9);
      } catch {}
    }
    sim.arrivals(1, diner, { limit: 2 });
    sim.arrivals(
      5,
      function* critic() {
        yield* cook.use(1, { preempt: true });
      },
      { limit: 1 },
    );
  });
  expect(routesOf(log)).toMatchObject({ 'waiter > gave up': 1, 'cook > evicted': 1, 'cook > left': 1 });
});

test('each round of a worker counts on its route to a resource', () => {
  const log = logOf((sim) => {
    const [raw, done] = ['raw', 'done'].map((name) => new Store(sim, { name }));
    const saw = new Resource(sim, { name: 'saw' });
    for (let part = 0; part < 99; part++) raw.tryPut(part);
    sim.spawn(function* cutter() {
      for (;;) {
        const part = yield* raw.get();
        yield* saw.use(3);
        yield* done.put(part);
      }
    });
    return 20;
  });
  expect(routesOf(log)).toEqual({ 'raw > cutter': 7, 'cutter > saw': 7, 'saw > done': 6 });
});

test('only a serial number is dropped from a kind, and a backlog is no resident', () => {
  const { casts } = flowOf(
    logOf((sim) => {
      const gate = new Resource(sim, { name: 'gate' });
      function* order() {
        yield* gate.use(3);
      }
      for (const name of ['A320', 'priority 1', 'priority 2']) sim.arrivals(1, order, { name, limit: 2 });
      for (let nth = 0; nth < 30; nth++) sim.spawn(order);
      return 10;
    }),
  );
  expect(casts.map(({ name, resident }) => [name, resident])).toEqual(
    ['order', 'A320', 'priority 1', 'priority 2'].map((name) => [name, false]),
  );
});

test('a process that races while it holds a lease is in service, unless it is in a queue', () => {
  const { events } = logOf((sim) => {
    const [desk, closed] = [1, 0].map((capacity) => new Resource(sim, { name: `desk ${capacity}`, capacity }));
    sim.spawn(function* () {
      yield* sim.race({ done: desk.use(1), late: sim.holdFor(9) });
      yield* desk.acquire();
      yield* sim.race({ done: sim.holdFor(1), alarm: new Signal(sim).wait() });
      yield* sim.race({ served: closed.acquire(), gone: sim.holdFor(1) });
    });
  });
  expect(events.filter(({ type }) => type === 'wait').map(({ activity, queues }) => [activity, queues])).toEqual([
    ['service', undefined],
    ['service', undefined],
    ['waiting', ['desk 0']],
  ]);
});

test('a log without passages or figures gives its places, routes and figures from what it has', () => {
  const log = logOf(line);
  const facts = ['by', 'passage', 'queues', 'places', 'parent'];
  const events = log.events.filter(({ type }) => type !== 'withdraw');
  const old = {
    ...log,
    events: events.map((event) => ({ ...event, ...Object.fromEntries(facts.map((key) => [key, undefined])) })),
  };
  for (const event of old.events) if (event.type === 'spawn') event.kind = undefined;
  const { 'desk 2 > gave up': lost, ...routes } = routesOf(log);
  expect(routesOf(old)).toEqual({ ...routes, 'desk 2 > left': lost });
  for (const [nth, { utilisation, meanQueue, longestQueue }] of tableOf(log).entries())
    expect(tableOf(old)[nth]).toMatchObject({
      utilisation: expect.closeTo(utilisation, 9),
      meanQueue: expect.closeTo(meanQueue, 9),
      longestQueue,
      meanWait: null,
    });
});

test.each(['simulation-v1', 'simulation-v1-flow', 'simulation-v1-facts', 'war-v1', 'zombies-v1'])(
  'the stored log %s is the same after packing for a page',
  (name) => {
    const text = repoFile(`sim-tests/samples/${name}.jsonl`);
    expect(formatLog(unpackLog(JSON.parse(JSON.stringify(packLog(readAnyLog(text))))))).toBe(text);
  },
);

test("a layout's picture goes into the log, and what is wrong with a layout is named", async () => {
  const model = (layout) => `import { defineModel, Resource } from 'sandtable';
export default defineModel({ layout: ${JSON.stringify(layout)}, run(sim) { new Resource(sim, { name: 'desk' }); return { a: 1 }; } });`;
  const space = workspace({
    'in/plan.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="100%" viewBox="0 0 800 450"/>',
    'in/good.ts': model({ picture: './plan.svg', places: { desk: [1, 2], dsek: [3, 4] } }),
    'text.ts': model({ picture: './text.ts' }),
    'place.ts': model({ places: { desk: [1] } }),
  });
  expect(space.run('run in/good.ts --log l.jsonl').stderr).toMatch(
    /the layout names "dsek", but this run's places are "desk"/,
  );
  const text = space.read('l.jsonl');
  expect(readAnyLog(text).header.start.layout).toMatchObject({
    picture: expect.stringMatching(/^data:image\/svg/),
    places: { desk: [1, 2] },
  });
  expect(atob(/base64,([^"]*)/.exec(text)[1])).toMatch(/^<svg width="800" height="450" xmlns="[^"]*" viewBox/);
  expect(() => readAnyLog(text.replace(/data:image[^"]*/, 'plan.svg'))).toThrow(
    /line 1: the header has a bad "start.layout.picture"/,
  );
  await space.refuses('run text.ts --log m.jsonl', /text\.ts: the layout's picture must be a PNG/);
  await space.refuses('run place.ts', /The position of "desk" must be \[x, y\]/);
});
