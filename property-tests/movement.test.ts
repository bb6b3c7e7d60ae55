import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAnyLog } from '../src/catalogue.js';
import { beltReducer, copyOfBelt, frontOf, runBelt } from '../src/flow/belt-replay.js';
import { flowOf } from '../src/flow/flow.js';
import { Movements } from '../src/flow/movements.js';
import { Conveyor, Fleet, formatLog, Simulation, Site } from '../src/index.js';
import { simulationLogKind } from '../src/log/history.js';
import { countUntil, replay } from '../src/log/replay.js';
import { casesOf } from './support.js';

const LENGTH = 12;
const STOPS = [0, 3, 7, 10];
const stop = fc.nat(STOPS.length - 1);
const beltCase = fc.record({
  loop: fc.boolean(),
  accumulating: fc.boolean(),
  outage: fc.tuple(fc.nat(30), fc.nat(6)),
  loads: fc.array(
    fc.record({ at: fc.nat(25), from: stop, to: stop, length: fc.integer({ min: 1, max: 4 }), stay: fc.nat(5) }),
    { maxLength: 14, size: 'max' },
  ),
});

/** On a line, a ride goes forward. Each load has a priority of its own, so that no two are ever equal. */
const ridesOf = ({ loop, loads }) =>
  loads.flatMap((load, priority) => {
    const [from, to] = (loop || load.from < load.to ? [load.from, load.to] : [load.to, load.from]).map(
      (nth) => STOPS[nth],
    );
    return loop || from < to ? { ...load, from, to, priority, distance: (to - from + LENGTH) % LENGTH || LENGTH } : [];
  });

/** Moves a belt of speed 1 in whole steps, which is exact for whole lengths and times. Gives the fronts at each step too. */
function reference(given) {
  const { loop, accumulating, outage } = given;
  const rides = ridesOf(given).map((ride) => ({
    ...ride,
    front: null,
    left: ride.distance,
    arrived: null,
    gone: false,
  }));
  const cell = (position: number) => (loop ? (position + 2 * LENGTH) % LENGTH : position);
  const on = () => rides.filter(({ front, gone }) => front !== null && !gone);
  const holder = (position: number) =>
    on().find(({ front, length }) => Array.from({ length }, (_, back) => cell(front - back)).includes(cell(position)));
  const standingNow = () => {
    const standing = new Set(on().filter(({ left }) => left === 0));
    for (const _ of rides) for (const ride of on()) if (standing.has(holder(ride.front + 1))) standing.add(ride);
    return standing;
  };
  const fronts = [];
  for (let time = 0; rides.some(({ gone }) => !gone); time++) {
    for (const ride of on()) {
      if (ride.left === 0) ride.arrived ??= time;
      ride.gone = ride.arrived !== null && time >= ride.arrived + ride.stay;
    }
    const passed = new Set();
    for (const ride of rides.filter(({ front, at }) => front === null && at + 0.5 <= time)) {
      const isFree = Array.from({ length: ride.length }, (_, back) => holder(ride.from - back)).every((one) => !one);
      // At the start of a line, a load needs room to move, and room for its whole length if any load is to stay.
      const filled = on().reduce((sum, { length }) => sum + length, ride.length);
      const isShut =
        !loop &&
        ride.from === 0 &&
        ((filled > LENGTH && on().some(({ stay }) => stay > 0)) || (accumulating && standingNow().has(holder(1))));
      if (isFree && !isShut && !passed.has(ride.from)) ride.front = ride.from;
      else passed.add(ride.from);
    }
    fronts.push(
      on()
        .map(({ front }) => cell(front))
        .sort((a, b) => a - b),
    );
    const standing = standingNow();
    if ((time >= outage[0] && time < outage[0] + outage[1]) || (!accumulating && standing.size > 0)) continue;
    for (const ride of on().filter((one) => !standing.has(one)))
      Object.assign(ride, { front: cell(ride.front + 1), left: ride.left - 1 });
  }
  return { arrivals: rides.map(({ arrived }) => arrived), fronts };
}

/** `scale` stretches every time and length, which brings in rounding. `jitter` moves the loads' times apart. */
function run(given, scale: number, jitter = 0) {
  const sim = new Simulation({ seed: 1, record: true });
  const stops = Object.fromEntries(STOPS.map((position) => [position, position * scale]));
  const belt = new Conveyor(sim, {
    stops,
    length: LENGTH * scale,
    speed: 1,
    loop: given.loop,
    accumulating: given.accumulating,
  });
  const arrivals = ridesOf(given).map(() => null);
  ridesOf(given).forEach(({ at, from, to, length, stay, priority }, nth) => {
    sim.spawn(function* () {
      yield* sim.holdFor((at + 1 + jitter * nth) * scale);
      yield* belt.ride(`${from}`, `${to}`, { length: length * scale, stay: stay > 0, priority });
      arrivals[nth] = sim.now;
      yield* sim.holdFor(stay * scale);
    });
  });
  sim.spawn(function* () {
    yield* sim.holdFor(given.outage[0] * scale);
    yield* belt.takeDown();
    yield* sim.holdFor(given.outage[1] * scale);
  });
  sim.run();
  return { arrivals, belt, log: readAnyLog(formatLog(sim.log())) };
}

function beltAt(log, time: number) {
  const belt = copyOfBelt(replay(beltReducer, log, time).get('conveyor'));
  runBelt(belt, time);
  return belt;
}

/** Which of two loads gets on first, when both could at one instant, depends on the order of that instant's events. */
const hasNoContest = (given) => {
  const rides = ridesOf(given);
  const isRival = (a, b) => a.from !== b.from && (a.from - b.from + LENGTH) % LENGTH < a.length;
  return rides.every((a, nth) =>
    rides.slice(0, nth).every((b) => !isRival(a, b) && !isRival(b, a) && (a.from !== b.from || a.at >= b.at)),
  );
};

test('times and positions on a belt agree with a reference that moves in steps', () => {
  const sorted = beltCase.map((given) => ({
    ...given,
    loads: given.loads.map((load) => ({ ...load, length: Math.min(load.length, 2) })).sort((a, b) => a.at - b.at),
  }));
  const law = fc.property(sorted, (given) => {
    fc.pre(hasNoContest(given));
    const [wanted, { arrivals, log }] = [reference(given), run(given, 1)];
    expect(arrivals).toEqual(wanted.arrivals);
    wanted.fronts.forEach((fronts, time) => {
      const belt = beltAt(log, time);
      expect(belt.loads.map((load) => frontOf(belt, load) + 0).sort((a, b) => a - b)).toEqual(fronts);
    });
  });
  fc.assert(law, casesOf(300));
});

test('whatever the rounding, loads never overlap or overtake, and all that get on get off at their stops', () => {
  const law = fc.property(
    beltCase,
    fc.constantFrom(0.1, 1 / 3, 1234.567),
    fc.constantFrom(0, 0.37),
    (given, scale, jitter) => {
      const { arrivals, belt, log } = run(given, scale, jitter);
      expect([arrivals.includes(null), belt.loads, belt.level, belt.queueLength]).toEqual([false, 0, 0, 0]);
      const [lap, slack] = [LENGTH * scale, 1e-6 * scale];
      const apart = (distance: number) =>
        given.loop ? distance - lap * Math.floor((distance + slack) / lap) : distance;
      const belts = beltReducer.start(log.header);
      for (const event of log.events) {
        const state = belts.get('conveyor');
        if (event.type === 'load') {
          runBelt(state, event.t);
          const front = frontOf(
            state,
            state.loads.find(({ load }) => load === event.load),
          );
          expect(Math.abs(apart(front - Number(event.stop) * scale))).toBeLessThan(slack);
        }
        beltReducer.apply(belts, event);
        if (event.type !== 'load' && event.type !== 'board') continue;
        const gaps = state.loads.map((load, nth) =>
          apart(frontOf(state, state.loads.at(nth - 1)) - state.loads.at(nth - 1).length - frontOf(state, load)),
        );
        expect(Math.min(...gaps.slice(1))).toBeGreaterThan(-slack);
        if (given.loop && gaps.length > 0)
          expect(gaps.reduce((a, b, nth) => a + b + state.loads[nth].length, 0)).toBeCloseTo(lap, 4);
      }
    },
  );
  fc.assert(law, casesOf(500));
});

const PLACES = { a: [0, 0], b: [4, 0], c: [10, 0], d: [13, 0] };
const place = fc.constantFrom(...Object.keys(PLACES));
const fleetCase = fc.record({
  count: fc.integer({ min: 1, max: 3 }),
  handling: fc.nat(2),
  calls: fc.array(fc.record({ at: fc.nat(40), from: place, to: place, patience: fc.nat(40) }), {
    maxLength: 12,
    size: 'max',
  }),
  outages: fc.array(fc.record({ at: fc.nat(50), length: fc.nat(9), preempt: fc.boolean() }), { maxLength: 3 }),
});

function drive({ count, handling, calls, outages }, isCalm: boolean) {
  const sim = new Simulation({ seed: 1, record: true });
  const site = new Site(sim, {
    places: PLACES,
    paths: [
      ['a', 'b'],
      ['b', 'c'],
      ['c', 'd'],
    ],
  });
  const fleet = new Fleet(sim, { site, count, speed: 1, load: handling, unload: handling });
  const [trips, ends] = [[], []];
  calls.forEach(({ at, from, to, patience }, nth) => {
    sim.spawn(function* () {
      yield* sim.holdFor(at + (isCalm ? (nth + 1) / 64 : 0));
      trips[nth] = fleet.carry(from, to);
      yield* sim.race({ done: trips[nth], late: sim.holdFor(isCalm ? Infinity : patience) });
      ends[nth] = sim.now;
    });
  });
  for (const { at, length, preempt } of isCalm ? [] : outages)
    sim.spawn(function* () {
      yield* sim.holdFor(at);
      yield* fleet.takeDown({ preempt });
      yield* sim.holdFor(length);
    });
  sim.run();
  return { sim, fleet, trips, ends };
}

test("a fleet's times are those of serving the calls in order, each by the nearest vehicle that is free", () => {
  const law = fc.property(fleetCase, (given) => {
    const vehicles = Array.from({ length: given.count }, () => ({ x: 0, free: 0 }));
    const calls = given.calls
      .map((call, nth) => ({ ...call, nth, at: call.at + (nth + 1) / 64 }))
      .sort((a, b) => a.at - b.at);
    const wanted = [];
    for (const { at, from, to, nth } of calls) {
      const [[start], [end]] = [PLACES[from], PLACES[to]];
      const time = Math.max(at, Math.min(...vehicles.map(({ free }) => free)));
      const [vehicle] = vehicles
        .filter(({ free }) => free <= time)
        .sort((a, b) => Math.abs(a.x - start) - Math.abs(b.x - start));
      wanted[nth] = time + Math.abs(vehicle.x - start) + Math.abs(end - start) + 2 * given.handling;
      Object.assign(vehicle, { x: end, free: wanted[nth] });
    }
    expect(drive(given, true).ends).toEqual(wanted);
  });
  fc.assert(law, casesOf(300));
});

test('with races and breakdowns, no vehicle or load is lost, and no vehicle jumps', () => {
  const law = fc.property(fleetCase, (given) => {
    const { sim, fleet, trips } = drive(given, false);
    const { trips: delivered, empty, loaded } = fleet.statistics();
    expect([fleet.available, fleet.queueLength, sim.processes().length]).toEqual([given.count, 0, 0]);
    expect(delivered).toBe(trips.filter((trip) => trip.loaded).length);
    const log = readAnyLog(formatLog(sim.log()));
    const movements = new Movements(
      log,
      'site',
      replay(simulationLogKind.reducer, log, Infinity),
      flowOf(log),
      new Map(),
      () => true,
    );
    const xs = (time: number) =>
      movements
        .vehiclesAt(time, countUntil(log, time))
        .map(({ way }) => PLACES[way.from][0] + way.share * (PLACES[way.to][0] - PLACES[way.from][0]));
    let driven = 0;
    for (let time = 0; time < sim.now; time++) {
      const steps = xs(time + 1).map((x, nth) => Math.abs(x - xs(time)[nth]));
      expect(Math.max(...steps)).toBeLessThan(1 + 1e-9);
      driven += steps.reduce((a, b) => a + b);
    }
    expect(driven).toBeCloseTo((empty + loaded) * given.count * sim.now, 6);
  });
  fc.assert(law, casesOf(500));
});
