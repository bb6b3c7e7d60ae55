// A backtest on a log of stays: how often the range at 11:00, forecast at 09:00, holds the number who were really inside.
//   node bench/forecast.js stays.csv ARRIVAL_COLUMN DEPARTURE_COLUMN
import { readFileSync } from 'node:fs';
import { modelExperiment } from '#src/experiment/model-experiment';
import { defineModel, Resource } from '#src/index';
import { perform, readersOf } from './in-process.js';
import { fileOf } from './known-logs.js';

const [path, came, left] = process.argv.slice(2);
const [DAY, MORNINGS] = [1440, 100];
const readers = readersOf({ unit: 'minutes' }, { log: await fileOf(readFileSync(path, 'utf8')) });
const whole = /** @type {import('#src/index').DataTable} */ (readers[0][1].read());
const [arrivals, departures] = [whole.times(came), whole.times(left)];
const firstDay = Math.min(...readers[0][1].firstDays());
/** @param {number} time */
const insideAt = (time) => arrivals.filter((own, row) => own <= time && departures[row] > time);

let held = 0;
const lastDay = Math.floor(arrivals.reduce((a, b) => Math.max(a, b)) / DAY);
for (let day = lastDay - MORNINGS; day < lastDay; day++) {
  const [date, now] = [new Date(firstDay + day * DAY * 60_000).toISOString().slice(0, 10), day * DAY + 540];
  const ages = insideAt(now).map((time) => now - time);
  const stays = whole.between(left, null, date).durations(came, left);
  const model = defineModel({
    unit: 'minutes',
    startDate: `${date} 09:00`,
    data: { log: './stays.csv' },
    run(sim, _parameters, { log }) {
      const [beds, stay] = [new Resource(sim, { capacity: Infinity }), sim.random('stay').empirical({ values: stays })];
      for (const age of ages)
        sim.spawn(function* () {
          yield* beds.use(stay.remaining(age));
        });
      sim.arrivals(sim.random('arrivals').arrivalsLike(log.between(came, null, date), came), function* () {
        yield* beds.use(stay.sample());
      });
      sim.run({ until: sim.now + 120 });
      return { inside: beds.inUse };
    },
  });
  const { json } = await perform(
    model,
    (file) => modelExperiment(file, [{}], { runs: 100, seed: day, timeout: 60 }),
    readers,
  );
  const [low, high] = json.settings[0].measures.inside.range ?? [];
  const real = insideAt(now + 120).length;
  if (Number(low) <= real && real <= Number(high)) held++;
}
console.log(`The range held the real number on ${held} of ${MORNINGS} mornings.`);
