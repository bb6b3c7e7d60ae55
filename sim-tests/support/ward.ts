import { Interrupt, Level, Resource, Simulation, Timetable } from '../../src/index.js';

/** The log of a model, after it has run. */
export function logOf(build, options = {}) {
  const sim = new Simulation({ seed: 1, record: true, ...options });
  sim.run({ until: build(sim) });
  return sim.log();
}

/**
 * Patients come at 1, 2, 3 and 4 to one doctor, who takes 10. The third gives up at 6. An emergency evicts the first at 8,
 * for 5. The second is served from 13 to 23, and the fourth from then on. Of three nurses, one is down and one off shift from 5.
 */
export function ward(sim) {
  const doctor = new Resource(sim, { name: 'doctor' });
  const nurses = new Resource(sim, {
    name: 'nurses',
    capacity: new Timetable([
      [0, 3],
      [5, 2],
    ]),
  });
  const cash = new Level(sim, { name: 'cash' });
  function* patient(number) {
    const turn = yield* sim.race({ seen: doctor.acquire({ priority: 1 }), gone: sim.holdFor(number === 3 ? 3 : 99) });
    if (turn.winner === 'gone') return;
    try {
      yield* sim.holdFor(10);
    } catch (error) {
      if (!(error instanceof Interrupt)) throw error;
    }
    cash.add(-20);
  }
  sim.arrivals(1, patient, { limit: 4 });
  sim.arrivals(
    8,
    function* emergency() {
      yield* doctor.use(5, { preempt: true });
    },
    { limit: 1 },
  );
  sim.spawn(function* sickness() {
    yield* nurses.takeDown();
    yield* sim.holdFor(Infinity);
  });
  return 30;
}
