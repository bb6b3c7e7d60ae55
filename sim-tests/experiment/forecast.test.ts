import { mean, sampleCorrelation, sampleVariance } from 'simple-statistics';
import { expect, test } from 'vitest';
import { compare, readersOf, sweep } from '../../bench/in-process.js';
import { fileOf } from '../../bench/known-logs.js';
import { reportText } from '../../src/cli/report-text.js';
import { Simulation } from '../../src/index.js';

const random = () => new Simulation({ seed: 1 }).random('test');
const many = (length, draw) => Array.from({ length }, draw);

test.each([
  ['exponential', { mean: 4 }, 6],
  ['uniform', { min: 2, max: 9 }, 5],
  ['integer', { min: 2, max: 9 }, 5],
  ['normal', { mean: 5, sd: 2, min: 0, max: 11 }, 8],
  ['lognormal', { mean: 5, sd: 4 }, 10],
  ['lognormal', { mean: 5, sd: 4, shift: 3, zeros: 0.3 }, 1],
  ['gamma', { shape: 3, scale: 2 }, 11],
  ['gamma', { shape: 0.5, scale: 2, shift: 1 }, 4],
  ['weibull', { shape: 2, scale: 5 }, 6],
  ['triangular', { min: 1, mode: 2, max: 9 }, 5],
  ['geometric', { p: 0.3 }, 2.5],
  ['empirical', { values: [1, 5, 5, 7, 20] }, 5],
  ['choice', { values: [1, 7, 20], weights: [5, 2, 1] }, 5],
])('what remains of %s %j after %d is what remains of the draws that last so long', (name, parameters, age) => {
  const distribution = random()[name](parameters);
  const left = many(200_000, () => distribution.sample() - age).filter((value) => value > 0);
  // Each mean is of over 10,000 draws, so 4% is about three standard errors of their ratio.
  expect(Math.abs(mean(many(20_000, () => distribution.remaining(age))) / mean(left) - 1)).toBeLessThan(0.04);
});

test('an age far in the tail still has something left, and one past the end has nothing', () => {
  expect(random().lognormal({ mean: 5, sd: 1 }).remaining(500)).toBeGreaterThan(0);
  expect(random().gamma({ shape: 3, scale: 1 }).remaining(500)).toBeGreaterThan(0);
  expect(
    random()
      .empirical({ values: [1, 2] })
      .remaining(2),
  ).toBe(0);
  expect(random().pert({ min: 1, mode: 2, max: 3 }).remaining(4)).toBe(0);
  expect(() => random().exponential({ mean: 1 }).remaining(-1)).toThrow(/remaining: the age/);
});

/** The times, in hours, of 1,000 days of arrivals like those of a log with these times. */
async function like(times, options, sample) {
  const rows = times.map((time) => new Date(Date.UTC(2031, 2, 3) + time * 3_600_000).toISOString().slice(0, 16));
  const [[, reader]] = readersOf({ unit: 'hours' }, { log: await fileOf(`came\n${rows.join('\n')}`) });
  const [sim, came] = [new Simulation({ seed: 2, unit: 'hours' }), []];
  sim.arrivals(sim.random('arrivals').arrivalsLike(reader.read(undefined, sample), 'came', options), function* () {
    came.push(sim.now);
    yield* sim.holdFor(0);
  });
  sim.run({ until: 24_000 });
  return came;
}
const daily = (times) =>
  times.reduce(
    (counts, time) => counts.with(Math.floor(time / 24), counts[Math.floor(time / 24)] + 1),
    many(Math.ceil(times.at(-1) / 24), () => 0),
  );
const together = (times) => 1 - new Set(times).size / times.length;

// Halves that were drawn apart would have no correlation, give or take 0.03.
test('arrivalsLike keeps a busy night busy on both sides of midnight', async () => {
  const draws = random();
  const log = many(70, (_, night) => many(night % 3 === 0 ? 120 : 40, () => 24 * night + 22 + 6 * draws.next()));
  const [before, after] = [0, 1].map(() => many(1002, () => 0));
  for (const time of await like(log.flat().sort((a, b) => a - b)))
    (time % 24 > 12 ? before : after)[Math.round(time / 24)]++;
  expect(sampleCorrelation(before.slice(1, 999), after.slice(1, 999))).toBeGreaterThan(0.6);
});

// Days that were drawn apart would have no correlation, give or take 0.03. The log's is 0.77.
test.each([undefined, { column: 'came', seed: 1 }])(
  'arrivalsLike keeps a rush of several days together, with the sample %j',
  async (sample) => {
    const draws = random();
    const log = many(180, (_, day) => many(day % 30 > 24 ? 60 : 15, () => 24 * day + 9 + 8 * draws.next()));
    const made = daily(
      await like(
        log.flat().sort((a, b) => a - b),
        {},
        sample,
      ),
    );
    expect(sampleCorrelation(made.slice(1), made.slice(0, -1))).toBeGreaterThan(0.6);
    expect(Math.abs(mean(made) / 22.5 - 1)).toBeLessThan(0.1);
  },
);

test('a bootstrap sample keeps a cycle of two weeks', async () => {
  const draws = random();
  const log = many(140, (_, day) => many(day % 14 === 4 ? 0 : 15, () => 24 * day + 9 + 8 * draws.next()));
  const made = await like(
    log.flat().sort((a, b) => a - b),
    { repeat: 336 },
    { column: 'came', seed: 1 },
  );
  expect([...new Set(made.map((time) => Math.floor(time / 24) % 14))].sort((a, b) => a - b)).toEqual(
    many(14, (_, day) => day).toSpliced(4, 1),
  );
});

test('arrivalsLike keeps the hours, the spread between days and the groups, and scales', async () => {
  const draws = random();
  const log = many(140, (_, day) =>
    many(draws.integer({ min: 5, max: 35 }).sample(), () => 24 * day + 9 + 8 * draws.next()).flatMap((time) => [
      time,
      time,
    ]),
  )
    .flat()
    .sort((a, b) => a - b);
  const [real, made] = [daily(log), await like(log)];
  expect(made.every((time) => time % 24 >= 9 && time % 24 <= 17)).toBe(true);
  // Over 1,000 days, the mean is known to 1.5% and the variance to 4%. Poisson arrivals would have an eighth of it.
  expect(Math.abs(mean(daily(made)) / mean(real) - 1)).toBeLessThan(0.05);
  expect(Math.abs(sampleVariance(daily(made)) / sampleVariance(real) - 1)).toBeLessThan(0.15);
  expect(together(made)).toBeCloseTo(0.5, 1);
  expect((await like(log, { scale: 0.5 })).length / made.length).toBeCloseTo(0.5, 1);
  expect(await like(log, { scale: 0 })).toEqual([]);
});

test('rows that share a rounded minute by chance are no group', async () => {
  const draws = random();
  const log = many(14 * 40, (_, nth) => 24 * Math.floor(nth / 40) + 9 + draws.next()).sort((a, b) => a - b);
  expect(together(await like(log))).toBe(0);
});

test('track with repeat sums up its samples by period, from the reset', () => {
  const sim = new Simulation();
  const series = sim.track('clock', () => sim.now, { every: 1, repeat: 3 });
  sim.schedule(2.5, () => sim.resetStatistics());
  sim.run({ until: 8 });
  expect(series.periods().map((period) => period.mean)).toEqual([4.5, 5.5, 6.5]);
  expect(series.points()).toHaveLength(9);
  expect(() => sim.track('other', () => 1, { every: 2, repeat: 3 })).toThrow(/track: repeat/);
});

const even = {
  parameters: { more: 0 },
  run: (sim, { more }) => ({
    value: 100 * sim.random('value').next() + (sim.random('luck').next() < 0.25 ? -more : more),
  }),
};

test("a measure's range is of the runs' own values, and a comparison says how often a scenario is higher", async () => {
  const { json, report } = await sweep(even, { runs: 4000 });
  const { range, interval } = json.settings[0].measures.value;
  // The standard error of each end is 0.35.
  expect(range.map((end, side) => Math.abs(end - [5, 95][side]) < 1.2)).toEqual([true, true]);
  expect(interval[1] - interval[0]).toBeLessThan(2);
  expect(reportText(report)).toMatch(/9 runs in 10 give\n.* [456] to 9[456]\n/);
  const compared = await compare(even, { set: { more: [0, 1] }, runs: 2000 });
  expect(compared.json.settings[1].differences.value.higher).toBeCloseTo(0.75, 1);
  expect(reportText(compared.report)).toMatch(/higher in 7\d%, lower in 2\d%/);
});

test('arrivalsLike keeps the even spacing of appointments', async () => {
  const made = await like(many(28, (_, day) => many(16, (_, nth) => 24 * day + 9 + nth / 2)).flat());
  const gaps = made.slice(1).flatMap((time, nth) => (time - made[nth] < 8 ? time - made[nth] : []));
  // Arrivals by chance would have a variance of about 0.22.
  expect(mean(gaps)).toBeCloseTo(0.5, 1);
  expect(sampleVariance(gaps)).toBeLessThan(0.01);
});

test('bootstrap samples of a short log with spells differ in their totals', async () => {
  const draws = random();
  const log = many(29, (_, day) => many(day % 14 < 6 ? 60 : 15, () => 24 * day + 24 * draws.next()));
  const times = log.flat().sort((a, b) => a - b);
  const totals = await Promise.all(
    many(6, async (_, seed) => (await like(times, {}, { column: 'came', seed })).length),
  );
  // Samples that only turn the log round differ by under 5%.
  expect(Math.max(...totals) / Math.min(...totals)).toBeGreaterThan(1.2);
});
