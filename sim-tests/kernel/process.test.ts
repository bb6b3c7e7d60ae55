import { beforeEach, expect, test } from 'vitest';
import { Interrupt, ProcessError, Simulation } from '../../src/index.js';

let sim: Simulation;
let seen: unknown[];
beforeEach(() => {
  sim = new Simulation({ seed: 1 });
  seen = [];
});

function* sleeper(times = 1) {
  for (let i = 0; i < times; i++) {
    try {
      yield* sim.holdFor(100);
    } catch (error) {
      seen.push([sim.now, error instanceof Interrupt && error.cause]);
    }
  }
}

test('an interrupted hold leaves nothing behind', () => {
  const process = sim.spawn(sleeper());
  sim.schedule(1, () => process.interrupt('wake up'));
  expect(sim.run().time).toBe(1);
  expect([seen, process.alive]).toEqual([[[1, 'wake up']], false]);
});

test('interrupts all arrive, in order, even before the start; none after the end', () => {
  const process = sim.spawn(sleeper(3));
  process.interrupt('early');
  sim.schedule(2, () => ['a', 'b'].map((cause) => process.interrupt(cause)));
  sim.schedule(3, () => process.interrupt('late'));
  sim.run();
  expect(seen).toEqual([
    [0, 'early'],
    [2, 'a'],
    [2, 'b'],
  ]);
});

test('join gives the result, before or after the end', () => {
  const child = sim.spawn(function* () {
    yield* sim.holdFor(3);
    return 'done';
  });
  for (const delay of [0, 5]) {
    sim.spawn(function* () {
      yield* sim.holdFor(delay);
      seen.push([yield* child.join(), sim.now]);
    });
  }
  sim.run();
  expect(seen).toEqual([
    ['done', 3],
    ['done', 5],
  ]);
});

function* breaks() {
  yield* sim.holdFor(2);
  throw new RangeError('snapped');
}

test('an error goes to whoever waits for the process', () => {
  sim.spawn(function* () {
    try {
      yield* sim.spawn(breaks()).join();
    } catch (error) {
      seen.push(error.message);
    }
  });
  sim.run();
  expect(seen).toEqual(['snapped']);
});

test('an error that nobody awaits ends the run, with the name, the time and the stack', () => {
  sim.spawn(breaks(), { name: 'rope' });
  let error: ProcessError;
  try {
    sim.run();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(ProcessError);
  expect(error.message).toBe('rope failed at time 2: snapped');
  expect(error.cause).toBeInstanceOf(RangeError);
  expect(error.stack).toMatch(/at breaks .*process\.test\.ts/);
});

test('when the queue empties, the result names who still waits, and for what', () => {
  const a = sim.spawn(function* ann() {
    yield* b.join();
  });
  const b = sim.spawn(function* bob() {
    yield* a.join();
  });
  expect(sim.run().waiting).toEqual([
    { process: 'ann', waitingFor: 'the end of bob' },
    { process: 'bob', waitingFor: 'the end of ann' },
  ]);
});

test('a process that is not over at the end is ongoing', () => {
  sim.spawn(sleeper);
  expect(sim.run({ until: 1 }).ongoing).toBe(1);
  expect(sim.processes().map((process) => process.waitingFor)).toEqual(['a hold until time 100']);
});

test('yield without the star works', () => {
  sim.spawn(function* () {
    yield sim.holdFor(4);
  });
  expect(sim.run().time).toBe(4);
});

test.each([0, 1])('a wait without any yield is an error, with %i waits after it', (after) => {
  sim.spawn(function* () {
    sim.holdFor(1);
    yield* sleeper(after);
  });
  expect(() => sim.run()).toThrow(/hold until time 1 was made but not awaited; write yield\*/);
});

test.each([
  [() => 5, /yielded 5, which is no wait/],
  [() => sleeper(), /yielded a generator/],
  [() => sim.spawn(sleeper()), /process\.join\(\)/],
])('yielding something else is explained (%#)', (value, message) => {
  sim.spawn(function* () {
    yield value();
  });
  expect(() => sim.run()).toThrow(message);
});

test('a wait cannot be used twice or outside a process, and a process is not async', () => {
  expect(() => sim.holdFor(1)).toThrow(/inside a process/);
  expect(() => sim.spawn(async function* () {})).toThrow(/not an async.*write function\* without async/);
  sim.spawn(function* () {
    const wait = sim.holdFor(1);
    yield* wait;
    yield* wait;
  });
  expect(() => sim.run()).toThrow(/used before/);
});

test.each(['schedule', 'every'])('a generator that is given to %s is an error, not a silent nothing', (method) => {
  sim[method](1, () => sleeper());
  expect(() => sim.run({ until: 2 })).toThrow(/would never run; write \(\) => sim\.spawn/);
});

test('a lone process heeds until, stop and step, though its holds need no queue', () => {
  const woke = [];
  sim.spawn(function* () {
    while (woke.length < 10) {
      yield* sim.holdFor(1);
      if (woke.push(sim.now) === 5) sim.stop();
    }
  });
  expect([sim.run({ until: 2 }).reason, woke.length]).toEqual(['until', 2]);
  expect([sim.run({ until: 3.5 }).time, woke.length, sim.peek()]).toEqual([3.5, 3, 4]);
  expect([sim.run().reason, sim.now]).toEqual(['stopped', 5]);
  expect([sim.step(), woke]).toEqual([true, [1, 2, 3, 4, 5, 6]]);
});

test('one generator cannot be two processes', () => {
  const steps = sleeper();
  sim.spawn(steps);
  expect(() => sim.spawn(steps)).toThrow(/spawned before; call its function again/);
  expect(sim.run()).toMatchObject({ time: 100, ongoing: 0 });
});

test.each([
  ['arrivals', (steps) => sim.arrivals({ sample: () => 1 }, () => steps, { limit: 2 })],
  [
    'yield*',
    (steps) =>
      sim.spawn(function* () {
        sim.spawn(steps);
        yield* steps;
      }),
  ],
])('a generator that is shared through %s is an error', (_, share) => {
  share(
    (function* () {
      yield* sim.holdFor(100);
    })(),
  );
  expect(() => sim.run()).toThrow(/shares its generator with \w+ 1; call the function again/);
});

test('a generator that is stepped by hand gives up its holds, and does not move the clock', () => {
  sim.spawn(function* () {
    for (const step of sleeper(2)) seen.push((yield* sim.race({ step, late: sim.holdFor(150 - sim.now) })).winner);
    yield* sim.all([...sleeper(), ...sleeper(2)]);
  });
  expect([sim.run().time, seen]).toEqual([250, ['step', 'late']]);
});

test('a result of stepping by hand stays as it is until the next step', () => {
  sim.spawn(function* () {
    const steps = sleeper(2);
    const first = steps.next();
    yield* sim.race({ step: first.value });
    seen.push(first.done);
  });
  sim.run();
  expect(seen).toEqual([false]);
});

test('an old wait in place of a new one is an error, however late in the run', () => {
  sim.spawn(function* () {
    for (let nth = 0; nth < 10_000; nth++) yield* sim.holdFor(1);
    const old = sim.holdFor(1);
    yield* old;
    sim.holdFor(1);
    yield* old;
  });
  expect(() => sim.run()).toThrow(/used before/);
});

test('arrivals that have ended are not listed, and the others are, oldest first', () => {
  const stays = [2.5, 100, 1.2, 100, 100, 0.1];
  const visitor = function* (number) {
    yield* sim.holdFor(stays[number - 1]);
  };
  sim.arrivals({ sample: () => 1 }, visitor, { limit: 6 });
  expect(sim.run({ until: 10 }).ongoing).toBe(3);
  expect(sim.processes().map(({ name }) => name)).toEqual(['visitor 2', 'visitor 4', 'visitor 5']);
  sim.arrivals({ sample: () => 1 }, () => visitor(2), { limit: 1, name: 'late' });
  sim.run({ until: 20 });
  expect(sim.processes().map(({ name }) => name)).toEqual(['visitor 2', 'visitor 4', 'visitor 5', 'late 1']);
});

test('common slips get a hint', () => {
  expect(() => sim.spawn(async () => sim.holdFor(1))).toThrow(/not an async.*write function\* without async/);
  expect(() => sim.holdFor(sim.random('a').exponential({ mean: 1 }))).toThrow(/call its sample/);
  sim.spawn(function* () {
    yield* sim.spawn(sleeper);
  });
  expect(() => sim.run()).toThrow(/process\.join/);
});
