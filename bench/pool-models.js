// node pool-models.js NAME SIZE: prints the seconds that one model took, and a figure. models.py has the twin of `centre`.
import { Pool, Resource, Simulation } from 'sandtable';

const [name, size] = [process.argv[2], Number(process.argv[3])];
const sim = new Simulation({ seed: 1 });
const work = sim.random('work').exponential({ mean: 1 });

/** Fifty servers at a load of 0.9. @param {Pool | Resource} place */
function queue(place) {
  function* customer() {
    const lease = yield* place.acquire();
    yield* sim.holdFor(work.sample());
    lease.release();
  }
  sim.arrivals(sim.random('gaps').exponential({ rate: 45 }), customer, { limit: size });
  sim.run();
  return place.statistics().wait.mean;
}

/** Each member has three of 20 skills, and 10,000 requests wait all the time. @param {number} count */
function crowded(count) {
  const skills = Array.from({ length: 20 }, (_, nth) => `skill ${nth}`);
  const members = Array.from({ length: count }, (_, nth) => ({
    skills: [2 * nth, 2 * nth + 1, 7 * nth + 4].map((skill) => skills[skill % 20]),
  }));
  const pool = new Pool(sim, { members });
  let visits = 0;
  function* regular() {
    while (visits++ < size) yield* pool.use(work.sample(), { skill: sim.random('skill').pick(skills) });
  }
  for (let nth = 0; nth < 10_000 + count; nth++) sim.spawn(regular);
  return sim.run().time;
}

/** Five skills. For each there are six specialists, and four agents who also have the next skill. */
function centre() {
  const skills = ['a', 'b', 'c', 'd', 'e'];
  const members = skills.flatMap((skill, nth) => [
    { skills: [skill], count: 6 },
    { skills: [skill, skills[(nth + 1) % 5]], count: 4 },
  ]);
  const pool = new Pool(sim, { members });
  const [topic, patience] = [
    sim.random('topic').choice({ values: skills }),
    sim.random('patience').exponential({ mean: 2 }),
  ];
  function* caller() {
    yield* pool.tryUse(work.sample(), { skill: topic.sample(), patience: patience.sample() });
  }
  sim.arrivals(sim.random('gaps').exponential({ rate: 50 }), caller, { limit: size });
  sim.run();
  return pool.statistics().abandoned.count / size;
}

/** @type {Record<string, () => number | null>} */
const MODELS = {
  resource: () => queue(new Resource(sim, { capacity: 50 })),
  counted: () => queue(new Pool(sim, { members: [{ count: 50 }] })),
  listed: () => queue(new Pool(sim, { members: Array.from({ length: 50 }, () => ({})) })),
  few: () => crowded(10),
  many: () => crowded(1000),
  centre,
};

const start = performance.now();
const figure = MODELS[name]();
console.log((performance.now() - start) / 1000, figure);
