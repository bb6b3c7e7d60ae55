import { expect, test } from 'vitest';
import { fitTable } from '../../src/experiment/fit/fit.js';
import { Simulation } from '../../src/index.js';
import { Columns } from '../../src/model/data/columns.js';
import { readCsv } from '../../src/model/data/read-csv.js';
import { Selection } from '../../src/model/data/selection.js';
import { fitFamily } from '../../src/stats/fitting/fit-family.js';
import { chanceOfMisfit } from '../../src/stats/fitting/goodness.js';
import { Observed, recordingOf } from '../../src/stats/fitting/observed.js';
import { repoFile, workspace } from '../support/cli.js';
import { table } from '../support/data.js';
import { expectRate, range } from '../support/statistics.js';

const VALUES = repoFile('sim-tests/samples/fit/values.csv');
const SCIPY = JSON.parse(repoFile('sim-tests/samples/fit/scipy.json')).columns;
const ask = (text, question) =>
  fitTable(new Selection(new Columns(readCsv(text, 'data.csv', {}), 'minutes')), question, 1).result;
const fit = (text, column?) => ask(text, { column });
const observedOf = (values) =>
  new Observed(
    values.sort((a, b) => a - b),
    [],
    recordingOf(values, false),
  );
const pasted = (code, data?) => new Function('sim', 'data', `return ${code}`)(new Simulation({ seed: 1 }), data);
const drawn = (count, draw) => {
  const stream = new Simulation({ seed: 1 }).random('x');
  return `x\n${range(count)
    .map(() => draw(stream))
    .join('\n')}`;
};

test.each(Object.keys(SCIPY))(
  "the fits to a %s sample are SciPy's, where those give no negative value",
  async (column) => {
    const observed = observedOf((await table(VALUES)).numbers(column));
    const isPositive = observed.values[0] >= 0;
    for (const [family, known] of Object.entries(SCIPY[column])) {
      const [{ parameters, logLikelihood }] = fitFamily(observed, family);
      if (isPositive && (known.min < 0 || (family === 'normal' && known.mean < 6 * known.sd))) {
        expect(parameters.min, family).toBeGreaterThanOrEqual(0);
        continue;
      }
      const names = Object.keys(parameters).filter((name) => name in known);
      const scale = Math.max(...names.map((name) => Math.abs(known[name])));
      // Parameters to 0.02% of the largest, and the AIC to 0.005.
      for (const name of names)
        expect(Math.abs(parameters[name] - known[name]) / scale, `${family} ${name}`).toBeLessThan(2e-4);
      expect(2 * names.length - 2 * logLikelihood, family).toBeCloseTo(known.aic, 2);
    }
  },
);

test('every line to paste draws positive values for positive data, whatever the column is called', () => {
  const { fits } = fit(VALUES.replace('beta', "it's \\ {odd}"), "it's \\ {odd}");
  expect(fits.length).toBeGreaterThanOrEqual(9);
  expect(fits.map(({ aic }) => aic)).toEqual(fits.map(({ aic }) => aic).sort((a, b) => a - b));
  for (const { code } of fits) {
    const distribution = pasted(code);
    expect(Math.min(...range(2000).map(() => distribution.sample())), code).toBeGreaterThanOrEqual(0);
  }
});

test.each([
  ['lognormal', { mu: 1.5, sigma: 0.6 }, 'lognormal', 0.05, 150],
  ['gamma', { shape: 4, scale: 4 }, 'normal', 0.75, 30],
])(
  '%s data in whole minutes, with %j, fitted as a %s, is rejected as often as it should be',
  (family, parameters, fitted, rate, samples) => {
    const rejected = range(samples).filter((seed) => {
      const random = new Simulation({ seed }).random('x');
      const observed = observedOf(range(100).map(() => Math.round(random[family](parameters).sample())));
      return chanceOfMisfit(observed, fitFamily(observed, fitted)[0], random) <= 0.05;
    });
    expectRate(rejected.length, samples, rate);
  },
);

// Each tolerance is about four standard errors.
test.each([
  ['lognormal', 'lognormal', { mu: 1.5, sigma: 0.6, zeros: 0.3 }, 0.2],
  ['gamma', 'shifted gamma', { shape: 2, scale: 2, shift: 10 }, 0.25],
  ['poisson', 'poisson', { mean: 3 }, 0.08],
  ['geometric', 'geometric', { p: 0.4, shift: -1 }, 0.1],
  ['negativeBinomial', 'negativeBinomial', { mean: 5, size: 3 }, 0.3],
])('%s data is fitted by the %s', (family, name, parameters, tolerance) => {
  const { fits } = fit(drawn(1000, (stream) => stream[family](parameters).sample()));
  const own = fits.find(({ distribution }) => distribution === name);
  expect(own.p).toBeGreaterThan(0.01);
  for (const [key, value] of Object.entries(parameters))
    expect(Math.abs(own.parameters[key] / value - 1), key).toBeLessThan(tolerance);
});

test('one 0 does not rule out the lognormal, and two values fit nothing', () => {
  const stays = drawn(2000, (stream) => Math.round(stream.lognormal({ mu: 5, sigma: 0.7 }).sample()));
  expect(fit(`${stays}\n0`).fits[0].distribution).toBe('lognormal');
  for (const pair of [
    [10, 970],
    [0, 1],
  ])
    expect(() => fit(drawn(200, (stream) => pair[Number(stream.next() < 0.3)]))).toThrow(/only the values.*empirical/);
});

const LOG = repoFile('examples/call-log.csv');

test('patience is fitted from those who hung up, and from those who were answered first', () => {
  const { fits, censored } = ask(LOG, { from: 'called', to: 'left queue', censored: [['outcome', ['answered']]] });
  expect([censored, fits[0].distribution]).toEqual([2444, 'exponential']);
  // The log was made with a mean of 6, and 302 callers hung up. The tolerance is two standard errors.
  expect(Math.abs(fits[0].parameters.mean - 6)).toBeLessThan((2 * 6) / Math.sqrt(302));
  expect(repoFile('examples/help-line.ts')).toContain(`patience: ${fits[0].parameters.mean.toPrecision(2)} `);
});

test('gaps show when one rate will not do, with a line that works', async () => {
  const { arrivals, warnings } = ask(LOG, { gaps: 'called' });
  expect([arrivals.variesBy, arrivals.byHour[3].perHour, arrivals.byHour[10].perHour]).toEqual(['hour', 0, 410 / 14]);
  const rates = pasted(/rate: (.*) \}\), customer/.exec(warnings[0])[1], await table(LOG));
  expect(rates.at(600)).toBeCloseTo(410 / 14 / 60, 9);
  const logOf = (weekendShare) => {
    let time = Date.UTC(2031, 2, 3, 13);
    const stamps = drawn(3000, (stream) => {
      do time += stream.exponential({ mean: 6e5 }).sample();
      while (new Date(time).getUTCDay() % 6 === 0 && stream.next() > weekendShare);
      return new Date(time).toISOString();
    });
    return ask(stamps, { gaps: 'x' }).arrivals.variesBy;
  };
  expect([logOf(1), logOf(0.5)]).toEqual([null, 'weekday']);
});

test('the line to paste keeps the digits that tell close values apart', () => {
  const { fits } = fit(drawn(200, (stream) => stream.uniform({ min: 100_000.25, max: 100_000.75 }).sample()));
  expect(fits[0].code).toMatch(/uniform\(\{ min: 100000\.25\d*, max: 100000\.7[45]\d* \}\)/);
});

test('it warns when none fits, with advice that works, and of few values and empty cells', async () => {
  const humps = `${drawn(300, (stream) => stream.normal({ mean: stream.pick([5, 20]), sd: 1 }).sample())}\nN/A`;
  const { warnings } = fit(humps);
  expect(warnings).toEqual([
    expect.stringMatching(/^None of these/),
    expect.stringMatching(/1 row without a value.*line 302/),
  ]);
  expect(pasted(/with (sim.*)\.$/.exec(warnings[0])[1], await table(humps)).sample()).toBeGreaterThan(0);
  const few = fit('x\n-1\n2\n3.5\n1\n0.5');
  expect(few.warnings[0]).toMatch(/^5 values are too few/);
  expect(few.skipped).toContainEqual({ distribution: 'gamma', reason: 'it needs values of 0 or more' });
});

test.each([
  ['a,b\n1,2\n3,4', /several columns of numbers; choose one with --column: "a", "b"/],
  ['a\n1\n2', /has 2 numbers, and a fit takes 5 or more/],
  ['a\n2\n2\n2\n2\n2', /every value .* is 2/],
  ['a\n1\n2\nsoon\n4\n5', /line 4, column 1: "soon" in the column "a" is not a number/],
])('%j is refused', (text, message) => expect(() => fit(text)).toThrow(message));

test('the command prints its JSON, writes its plots, and replaces no other report', async () => {
  const space = workspace({ 'values.csv': VALUES, 'other/report.html': 'mine' });
  const result = await space.result('fit values.csv --column LOGNORMAL --out fits');
  expect(result.fits[0]).toMatchObject({ distribution: 'lognormal', parameters: { mu: expect.any(Number) } });
  expect(JSON.parse(space.read('fits/fit.json'))).toEqual(result);
  expect(space.read('fits/report.html').match(/<figure>/g)).toHaveLength(4);
  await space.refuses('fit values.csv --column gamma --out other', /report.html: this file is not the report of a fit/);
});

test('the command fits each group of the rows that it is given, and names a misspelt value', async () => {
  const rows = range(30).map(
    (nth) => `${['Order', 'order', 'fault'][nth % 3]};${nth < 27 ? 'a' : 'b'};0${1 + (nth % 7)}:${10 + nth}`,
  );
  const space = workspace({ 'log.csv': `Calls\nkind;site;talk\n${rows.join('\n')}\nother;a;01:00` });
  const { stdout, stderr } = await space.execute(
    'fit log.csv --durations mm:ss --where site=a --by kind --out fits --json',
  );
  expect(JSON.parse(stdout).groups).toMatchObject([
    { group: 'Order', count: 18, unit: 'minutes' },
    { group: 'fault', count: 9 },
    { group: 'other', error: expect.stringMatching(/^"talk" has 1 number/) },
  ]);
  expect(stderr).toMatch(/line 2 is the header/);
  await space.refuses('fit log.csv --header 2 --where site=c', /no row has "c" in the column "site"; it has "a", "b"/);
});

test('patience in whole minutes is fitted although many callers are answered at once', () => {
  const results = range(20).map((seed) => {
    const random = new Simulation({ seed }).random('calls');
    const rows = range(1500).map(() => {
      const patience = random.exponential({ mean: 6 }).sample();
      const wait = random.next() < 0.4 ? 0 : random.exponential({ mean: 3 }).sample();
      return `${Math.round(Math.min(patience, wait))},${wait < patience}`;
    });
    const { fits } = ask(['x,answered', ...rows].join('\n'), { column: 'x', censored: [['answered', ['true']]] });
    return fits.find(({ distribution }) => distribution === 'exponential');
  });
  // More than 4 of 20 are ruled out by chance 3 times in 1,000. The means' mean has a standard error of 0.08, and 0.25 is allowed.
  expect(results.filter(({ p }) => p <= 0.05).length).toBeLessThanOrEqual(4);
  expect(Math.abs(results.reduce((sum, { parameters }) => sum + parameters.mean / 20, 0) - 6)).toBeLessThan(0.25);
});

test('each group has a stream of its own', async () => {
  const rows = range(40).map((nth) => `${'ab'[nth % 2]},${1 + ((7 * nth) % 11)}.${nth}`);
  const { groups } = await workspace({ 'log.csv': ['kind,talk', ...rows].join('\n') }).result('fit log.csv --by kind');
  expect(groups.map(({ fits }) => /random\((.*?)\)/.exec(fits[0].code)[1])).toEqual(["'talk: a'", "'talk: b'"]);
});
