// Models whose truth is known, and the logs that they write. The proofs and the tests of validate and calibrate share them.
import { createHash } from 'node:crypto';
import { defineModel, Resource, Simulation, share, Table, Timetable } from '#src/index';
import { dataFileOf } from '#src/model/data/read-data-file';

/** @typedef {import('#src/index').Simulation} Sim */
/** @typedef {{ slow: number, lunch: number, swing: number }} Faults */

const [DAY, MONDAY] = [1440, Date.UTC(2031, 2, 3)];
/** `slow` multiplies the service times, `lunch` the rate from 12:00 to 14:00, and `swing` is how much the days vary. */
const TRUTH = { slow: 1, lunch: 1.8, swing: 0.2, patience: 20, days: 28 };

/**
 * Starts arrivals from 08:00 to 18:00, or all day. Each day's rate is multiplied by a draw with mean 1 and sd `swing`.
 * @param {Sim} sim @param {typeof TRUTH} setting @param {number} perHour @param {boolean} allDay
 * @param {(number: number) => import('#src/index').Steps<unknown>} customer
 */
function arrive(sim, { lunch, swing, days }, perHour, allDay, customer) {
  const busy = sim.random('days').lognormal({ mean: 1, sd: swing });
  const hours = [
    [0, Number(allDay) / 2],
    [8, 1],
    [12, lunch],
    [14, 1],
    [18, Number(allDay) / 2],
  ];
  const pairs = Array.from({ length: days }, busy.sample).flatMap((factor, day) =>
    hours.map(([hour, rate]) => [day * DAY + 60 * hour, (factor * rate * perHour) / 60]),
  );
  sim.arrivals(sim.random('arrivals').poissonArrivals({ rate: new Timetable(pairs) }), customer);
  sim.run({ until: days * DAY });
}

const COMMON = { parameters: TRUTH, data: { log: './log.csv' }, unit: /** @type {const} */ ('minutes') };
const VISITS = { visits: { data: 'log', times: { came: 'came', seen: 'seen', left: 'left' } } };

/** @param {number} perHour @param {boolean} allDay @param {number} servers @param {number} mean @param {boolean} leaves */
const queue = (perHour, allDay, servers, mean, leaves) =>
  defineModel({
    ...COMMON,
    observed: VISITS,
    run(sim, setting) {
      const [desk, visits] = [new Resource(sim, { capacity: servers }), new Table(sim, { name: 'visits' })];
      const service = sim.random('service').lognormal({ mean: mean * setting.slow, sd: 0.7 * mean * setting.slow });
      const patience = sim.random('patience').exponential({ mean: leaves ? setting.patience : Infinity });
      arrive(sim, setting, perHour, allDay, function* () {
        const came = sim.now;
        const { winner } = yield* sim.race({ served: desk.acquire(), gone: sim.holdFor(patience.sample()) });
        const seen = winner === 'served' ? sim.now : null;
        if (seen !== null) yield* sim.holdFor(service.sample());
        visits.add({ came, seen, left: sim.now });
      });
      const { wait, abandoned, utilisation } = desk.statistics();
      return { wait: wait.mean, lost: share(abandoned.count, wait.count), busy: share(utilisation), count: wait.count };
    },
  });

const claims = defineModel({
  ...COMMON,
  observed: { visits: { data: 'log', case: 'case', activity: 'activity', times: { start: 'start', end: 'end' } } },
  run(sim, setting) {
    const [staff, visits] = [new Resource(sim, { capacity: 9 }), new Table(sim, { name: 'visits' })];
    const [work, route] = [sim.random('work').gamma({ shape: 3, scale: setting.slow / 3 }), sim.random('route')];
    /** @param {number} id @param {string} activity @param {number} mean */
    function* task(id, activity, mean) {
      const lease = yield* staff.acquire();
      const start = sim.now;
      yield* sim.holdFor(mean * work.sample());
      lease.release();
      visits.add({ case: id, activity, start, end: sim.now });
    }
    arrive(sim, setting, 8, false, function* (id) {
      yield* task(id, 'Register', 5);
      do yield* task(id, 'Assess', 15);
      while (route.next() < 0.2);
      yield* task(id, route.next() < 0.7 ? 'Pay' : 'Refuse', 8);
    });
    return {};
  },
});

export const KNOWN = {
  'a desk with office hours': queue(10, false, 4, 11, false),
  'a help line whose callers give up': queue(12, true, 3, 11, true),
  'a ward with stays of hours': queue(6, true, 40, 240, false),
  'claims, with rework': claims,
};

/** A data file with this text. @param {string} text */
export const fileOf = (text) =>
  dataFileOf(new TextEncoder().encode(text), 'log.csv', {}, (content) =>
    createHash('sha256').update(content).digest('hex'),
  );

/**
 * The log of one run of a known model, as CSV with timestamps to the second.
 * @param {typeof claims | ReturnType<typeof queue>} model @param {number} seed @param {Partial<typeof TRUTH>} [changes]
 */
export function logOf(model, seed, changes = {}) {
  const sim = new Simulation({ seed });
  Reflect.apply(model.run, model, [sim, { ...TRUTH, ...changes }]);
  const rows = sim.runtime.records.table('visits')?.rows() ?? [];
  /** @param {[string, unknown]} entry */
  const cell = ([column, value]) =>
    typeof value === 'number' && column !== 'case'
      ? new Date(MONDAY + value * 60_000).toISOString().slice(0, 19)
      : (value ?? '');
  return [Object.keys(rows[0]), ...rows.map((row) => Object.entries(row).map(cell))].join('\n');
}
