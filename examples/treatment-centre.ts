// The treatment centre of Nelson's Foundations and Methods of Stochastic Simulation (2013), with the figures of the
// treat-sim package (pythonhealthdatascience/stars-treat-sim). It opens empty, and time 0 is its 06:00.
//   sandtable run examples/treatment-centre.ts --runs 1000
import { type Distribution, defineModel, Resource, ratio, Timetable } from 'sandtable';

// biome-ignore format: a row for every nine hours
const ARRIVALS_AN_HOUR = [
  2.37, 2.8, 8.83, 10.43, 14.8, 26.27, 31.4, 18.07, 16.47,
  12.03, 11.6, 28.87, 18.03, 11.5, 5.3, 4.07, 2.2, 2.1,
];

export default defineModel({
  title: 'Treatment centre',
  description: 'Where do the patients wait?',
  parameters: { triage: 1, registration: 1, examination: 3, treatment: 1, stabilisation: 2, traumaTreatment: 1 },
  unit: 'minutes',
  labels: {
    triage: 'Triage bays',
    registration: 'Registration clerks',
    examination: 'Examination rooms',
    treatment: 'Treatment cubicles',
    stabilisation: 'Trauma rooms',
    traumaTreatment: 'Trauma cubicles',
    came: 'Came',
    left: 'Left',
    wait: 'Wait of those served',
    waitOfAll: 'Wait of all',
  },
  run(sim, units) {
    const lognormal = (name: string, mean: number, variance: number): Distribution =>
      sim.random(name).lognormal({ mean, sd: Math.sqrt(variance) });
    const place = (name: keyof typeof units, time: Distribution) => ({
      desk: new Resource(sim, { name, capacity: units[name] }),
      time,
    });
    const triage = place('triage', sim.random('triage').exponential({ mean: 3 }));
    const registration = place('registration', lognormal('registration', 5, 2));
    const examination = place(
      'examination',
      sim.random('examination').normal({ mean: 16, sd: Math.sqrt(3), min: 0.5 }),
    );
    const treatment = place('treatment', lognormal('treatment', 13.3, 2));
    const stabilisation = place('stabilisation', sim.random('stabilisation').exponential({ mean: 90 }));
    const traumaTreatment = place('traumaTreatment', lognormal('trauma treatment', 30, 4));
    const trauma = [triage, stabilisation, traumaTreatment];
    const checkUp = [triage, registration, examination];
    const cure = [...checkUp, treatment];
    const isTrauma = sim.random('trauma').bernoulli({ p: 0.12 });
    const needsTreatment = sim.random('needs treatment').bernoulli({ p: 0.6 });
    const rate = new Timetable(
      ARRIVALS_AN_HOUR.map((count, hour) => [60 * hour, count / 60]),
      { repeat: 1080 },
    );
    let left = 0;

    const arrivals = sim.arrivals(sim.random('arrivals').poissonArrivals({ rate }), function* patient() {
      const route = isTrauma.sample() ? trauma : needsTreatment.sample() ? cure : checkUp;
      for (const { desk, time } of route) yield* desk.use(time.sample());
      left++;
    });

    sim.run({ until: 1140 });
    const figures = [...cure, stabilisation, traumaTreatment].map(
      ({ desk }) => [desk.name, desk.statistics()] as const,
    );
    // The published waits are means over runs, of those who were served. `waitOfAll` also counts those who still queue.
    const wait = figures.map(([name, { served }]) => [name, served.mean]);
    const all = figures.map(([name, { wait }]) => [name, ratio(wait.count * (wait.mean ?? 0), wait.count)]);
    return { came: arrivals.count, left, wait: Object.fromEntries(wait), waitOfAll: Object.fromEntries(all) };
  },
});
