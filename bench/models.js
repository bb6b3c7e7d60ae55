// node models.js NAME SIZE [SHORT-CUT TO TURN OFF]: prints the seconds that one model took, and a figure to hold against its twin in models.py.
import { Interrupt, Resource, Simulation, Store, Tally } from 'sandtable';

/** @typedef {(sim: Simulation, size: number) => number | null} Model */

/** @param {number} seed */
function simulation(seed) {
  const sim = new Simulation({ seed });
  if (process.argv.length > 4) Reflect.set(sim.runtime.shortCuts, process.argv[4], false);
  return sim;
}

/** @param {Simulation} sim */
function queueParts(sim) {
  const [gaps, service] = [0.9, 1].map((rate) => sim.random(`rate ${rate}`).exponential({ rate }));
  const [desk, stays] = [new Resource(sim), new Tally(sim)];
  function* customer() {
    const arrived = sim.now;
    const lease = yield* desk.acquire();
    yield* sim.holdFor(service.sample());
    lease.release();
    stays.add(sim.now - arrived);
  }
  return { gaps, service, stays, customer };
}

/** @type {Model} */
function arrivals(sim, size) {
  const { gaps, stays, customer } = queueParts(sim);
  sim.arrivals(gaps, customer, { limit: size });
  sim.run();
  return stays.statistics().mean;
}

/** @type {Model} */
function spawn(sim, size) {
  const { gaps, stays, customer } = queueParts(sim);
  sim.spawn(function* source() {
    for (let nth = 0; nth < size; nth++) {
      yield* sim.holdFor(gaps.sample());
      sim.spawn(customer());
    }
  });
  sim.run();
  return stays.statistics().mean;
}

/** @type {Model} */
function store(sim, size) {
  const { gaps, service, stays } = queueParts(sim);
  /** @type {Store<number>} */
  const queue = new Store(sim);
  sim.spawn(function* source() {
    for (let nth = 0; nth < size; nth++) {
      yield* sim.holdFor(gaps.sample());
      yield* queue.put(sim.now);
    }
  });
  sim.spawn(function* server() {
    for (;;) {
      const arrived = yield* queue.get();
      yield* sim.holdFor(service.sample());
      stays.add(sim.now - arrived);
    }
  });
  sim.run();
  return stays.statistics().mean;
}

/** @type {Model} */
function callers(sim, size) {
  const agents = new Resource(sim, { capacity: 200 });
  const [talk, patience] = [1, 2].map((mean) => sim.random(`mean ${mean}`).exponential({ mean }));
  let lost = 0;
  function* caller() {
    const turn = yield* sim.race({ served: agents.acquire(), gone: sim.holdFor(patience.sample()) });
    if (turn.winner === 'gone') {
      lost++;
      return;
    }
    yield* sim.holdFor(talk.sample());
    turn.value.release();
  }
  sim.arrivals(sim.random('calls').exponential({ rate: 205 }), caller, { limit: size });
  sim.run();
  return lost / size;
}

/** @param {boolean} byUse @returns {Model} */
const networkOf = (byUse) => (sim, size) => {
  const stations = Array.from({ length: 200 }, () => new Resource(sim));
  const [routes, service, stays] = [
    sim.random('routes'),
    sim.random('service').exponential({ mean: 1 }),
    new Tally(sim),
  ];
  /** @param {Resource} station */
  function* visit(station) {
    const lease = yield* station.acquire();
    yield* sim.holdFor(service.sample());
    lease.release();
  }
  function* job() {
    const arrived = sim.now;
    for (let nth = 0; nth < 6; nth++) {
      if (byUse) yield* routes.pick(stations).use(service.sample());
      else yield* visit(routes.pick(stations));
    }
    stays.add(sim.now - arrived);
  }
  sim.arrivals(sim.random('jobs').exponential({ rate: (0.8 * 200) / 6 }), job, { limit: size });
  sim.run();
  return stays.statistics().mean;
};

/** @type {Model} */
function preemption(sim, size) {
  const servers = new Resource(sim, { capacity: 5 });
  const [service, stays] = [sim.random('service').exponential({ mean: 1 }), new Tally(sim)];
  /** @param {number} priority */
  function* job(priority) {
    const arrived = sim.now;
    for (let left = service.sample(); left > 0; ) {
      const lease = yield* servers.acquire({ priority, preempt: true });
      const began = sim.now;
      try {
        yield* sim.holdFor(left);
        left = 0;
      } catch (error) {
        if (!(error instanceof Interrupt)) throw error;
        left -= sim.now - began;
      }
      lease.release();
    }
    stays.add(sim.now - arrived);
  }
  for (const priority of [0, 1])
    sim.arrivals(sim.random(`class ${priority}`).exponential({ rate: 2 }), () => job(priority), { limit: size / 2 });
  sim.run();
  return stays.statistics().mean;
}

/** The examples are TypeScript, which Node 20 cannot import. @param {string} name */
async function example(name) {
  const { build } = await import('esbuild');
  const entryPoints = [new URL(`../examples/${name}.ts`, import.meta.url).pathname];
  const [{ text }] = (await build({ entryPoints, write: false })).outputFiles;
  const code = text.replace('"sandtable"', JSON.stringify(import.meta.resolve('sandtable')));
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default;
}

/** @type {Record<string, () => Promise<Model>>} */
const EXAMPLES = {
  async treatment() {
    const model = await example('treatment-centre');
    return (_, size) => {
      let left = 0;
      for (let seed = 0; seed < size; seed++) left += model.run(simulation(seed), model.parameters).left;
      return left / size;
    };
  },
  async factory() {
    const model = await example('factory');
    return (sim, size) => model.run(sim, { ...model.parameters, days: size }).perDay;
  },
};

/** @type {Record<string, Model>} */
const MODELS = { arrivals, spawn, store, callers, network: networkOf(false), use: networkOf(true), preemption };

const [name, size] = [process.argv[2], Number(process.argv[3])];
const model = MODELS[name] ?? (await EXAMPLES[name]());
const start = performance.now();
const figure = model(simulation(1), size);
console.log((performance.now() - start) / 1000, figure);
