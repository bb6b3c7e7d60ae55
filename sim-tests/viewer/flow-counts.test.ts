import { expect, test } from 'vitest';
import { readAnyLog } from '../../src/catalogue.js';
import { flowOf } from '../../src/flow/flow.js';
import { storyOf } from '../../src/flow/story.js';
import { Resource, Simulation } from '../../src/index.js';
import { repoFile, workspace } from '../support/cli.js';
import { logOf, ward } from '../support/ward.js';

/** How many came from each source, and left by each exit. */
const counts = (log) =>
  Object.fromEntries(
    flowOf(log).places.flatMap(({ name, passes }) => (passes.length > 0 ? [[name, passes.length]] : [])),
  );

function story(log, name) {
  const flow = flowOf(log);
  const id = flow.travellers.findIndex((one) => one.name === name) + 1;
  return storyOf(log, id, flow.tokens.find((token) => token.id === id).traveller, String).map(({ text }) => text);
}

/** The log of three patients, a minute apart. `visit` gets resources of these capacities. */
const clinic = (capacities, visit) =>
  logOf((sim) => {
    const places = Object.entries(capacities).map(([name, capacity]) => new Resource(sim, { name, capacity }));
    sim.arrivals(1, (number) => visit(sim, places, number), { name: 'patient', limit: 3 });
    return 100;
  });

test('one who gives up on one place and is treated at the next has left', () => {
  const log = clinic({ GP: 0, specialist: 3 }, function* (sim, [gp, specialist]) {
    yield* sim.race({ seen: gp.acquire(), late: sim.holdFor(10) });
    yield* specialist.use(5);
  });
  expect(counts(log)).toEqual({ patient: 3, left: 3 });
});

test('one who gets half of what they need has given up, and their story says so', () => {
  const log = clinic({ doctor: 3, nurse: 0 }, function* (sim, [doctor, nurse]) {
    yield* sim.race({ seen: sim.all([doctor.acquire(), nurse.acquire()]), late: sim.holdFor(30) });
  });
  expect(counts(log)).toEqual({ patient: 3, 'gave up': 3 });
  expect(story(log, 'patient 1')).toContain('Queues for doctor and nurse: 30, then gives up');
});

test('a part that a patient spawns and joins is the patient, and one who balks has come', () => {
  const log = clinic({ 'X-ray': 1 }, function* (sim, [xray], number) {
    if (number === 1) return;
    yield* sim
      .spawn(function* scan() {
        yield* xray.use(2);
      })
      .join();
  });
  expect(counts(log)).toEqual({ patient: 3, left: 3 });
});

test('one who waits in two queues gives up once', () => {
  const log = clinic({ a: 0, b: 0 }, function* (sim, [a, b]) {
    yield* sim.race({ a: a.acquire(), b: b.acquire(), late: sim.holdFor(5) });
  });
  expect(counts(log)).toEqual({ patient: 3, 'gave up': 3 });
  expect(story(log, 'patient 1').filter((text) => text.includes('gives up'))).toHaveLength(1);
});

test('asking again with a new priority is one wait', () => {
  const log = clinic({ doctor: 1 }, function* (sim, [doctor]) {
    const turn = yield* sim.race({ seen: doctor.acquire({ priority: 2 }), worse: sim.holdFor(3) });
    if (turn.winner === 'worse') yield* doctor.acquire({ priority: 1 });
    yield* sim.holdFor(10);
  });
  expect(story(log, 'patient 2').filter((text) => text.startsWith('Queues'))).toEqual(['Queues for doctor: 9']);
});

test('a stored log with parents, priorities and withdrawals gives the counts of a new one', () => {
  const stored = readAnyLog(repoFile('sim-tests/samples/simulation-v1-facts.jsonl'));
  expect(counts(stored)).toEqual({ patient: 4, emergency: 1, left: 2, 'gave up': 1, evicted: 1 });
  expect(counts(stored)).toEqual(counts(logOf(ward)));
});

test("a model's log has its title and its series, and a model that wraps a game logs the game", async () => {
  const space = workspace({
    'tank.ts': `import { defineModel } from 'sandtable';
export default defineModel({ title: 'The tank', run(sim) { sim.track('depth', () => sim.now, { every: 1 }); sim.schedule(3, () => {}); sim.run(); return { a: 1 }; } });`,
    'game.ts': `import { defineModel } from 'sandtable';
import { WarGame } from 'sandtable/wargame';
export default defineModel({ run: (sim) => ({ time: WarGame.begin({ seed: sim.seed }).time }) });`,
  });
  for (const name of ['tank', 'game']) expect(space.run(`run ${name}.ts --log ${name}.jsonl`).status).toBe(0);
  const [tank, game] = ['tank', 'game'].map((name) => readAnyLog(space.read(`${name}.jsonl`)));
  expect(tank.header.start.title).toBe('The tank');
  expect(tank.events.filter(({ chart }) => chart === 'depth').map(({ value }) => value)).toEqual([0, 1, 2, 3]);
  expect([game.header.model, game.events.length > 50]).toEqual(['wargame', true]);
});

test('parts that work side by side reach each place once', () => {
  const sim = new Simulation({ seed: 3, record: true });
  const places = ['xray', 'lab'].map((name) => new Resource(sim, { name }));
  const time = sim.random('time').exponential({ mean: 5 });
  function* patient() {
    const parts = places.map((place) =>
      sim.spawn(function* part() {
        yield* place.use(time.sample());
      }),
    );
    yield* sim.all(parts.map((part) => part.join()));
  }
  sim.arrivals(6, patient, { limit: 30 });
  sim.run();
  const { routes } = flowOf(sim.log());
  const into = (name) => routes.reduce((sum, { to, traffic }) => sum + (to.name === name ? traffic : 0), 0);
  expect(['xray', 'lab', 'left'].map(into)).toEqual([30, 30, 30]);
});
