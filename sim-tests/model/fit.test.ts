import { expect, test } from 'vitest';
import { fitColumn } from '../../src/experiment/fit/fit.js';
import { Simulation } from '../../src/index.js';
import { readGrid } from '../../src/model/data/read-grid.js';
import { repoFile, workspace } from '../support/cli.js';
import { range } from '../support/statistics.js';

const VALUES = repoFile('sim-tests/samples/fit/values.csv');
const SCIPY = JSON.parse(repoFile('sim-tests/samples/fit/scipy.json')).columns;
const fit = (text, column?) => fitColumn(readGrid(text, 'data.csv'), column, 'minutes').result;
const drawn = (count, draw) => {
  const stream = new Simulation({ seed: 1 }).random('x');
  return `x\n${range(count)
    .map(() => draw(stream))
    .join('\n')}`;
};

test.each(Object.keys(SCIPY))("the fits to a %s sample are SciPy's", (column) => {
  const { fits } = fit(VALUES, column);
  expect(fits.map(({ distribution }) => distribution).sort()).toEqual(Object.keys(SCIPY[column]).sort());
  expect(fits.map(({ aic }) => aic)).toEqual(fits.map(({ aic }) => aic).sort((a, b) => a - b));
  for (const { distribution, parameters, aic, ks, p } of fits) {
    const known = SCIPY[column][distribution];
    const scale = Math.max(...Object.keys(parameters).map((name) => Math.abs(known[name])));
    // Parameters to 0.02% of the largest, the AIC to 0.005, the distance to 0.0005, and its chance to 0.015.
    for (const [name, value] of Object.entries(parameters))
      expect(Math.abs(value - known[name]) / scale, `${distribution} ${name}`).toBeLessThan(2e-4);
    expect(aic, distribution).toBeCloseTo(known.aic, 2);
    expect(ks, distribution).toBeCloseTo(known.ks, 3);
    expect(Math.abs(p - known.p), distribution).toBeLessThan(0.015);
  }
});

test('every line to paste makes a distribution, whatever the column is called', () => {
  const sim = new Simulation({ seed: 1 });
  const { fits } = fit(VALUES.replace('beta', "it's \\ {odd}"), "it's \\ {odd}");
  const draws = fits.map(({ code }) => new Function('sim', `return ${code}`)(sim).sample());
  expect(draws.filter(Number.isFinite)).toHaveLength(9);
});

test('the line to paste keeps the digits that tell close values apart', () => {
  const { fits } = fit(drawn(200, (stream) => stream.uniform({ min: 100_000.25, max: 100_000.75 }).sample()));
  expect(fits[0].code).toMatch(/uniform\(\{ min: 100000\.25\d*, max: 100000\.7[45]\d* \}\)/);
});

test('it warns when none fits, of few values and of empty cells, and says what it could not fit', () => {
  const humps = fit(drawn(300, (stream) => stream.normal({ mean: stream.pick([5, 20]), sd: 1 }).sample()));
  expect(humps.warnings).toEqual([expect.stringMatching(/^None of these distributions fits.*empirical/)]);
  expect(fit(VALUES, 'lognormal').warnings).toEqual([]);
  const few = fit('who,x\na,0\nb,\nc,2\nd,3.5\ne,1\nf,0.5');
  expect(few.warnings).toEqual([
    expect.stringMatching(/^5 values are too few/),
    expect.stringMatching(/1 empty cell.*line 3/),
  ]);
  expect(few.skipped).toContainEqual({ distribution: 'gamma', reason: 'it needs values above 0' });
});

test.each([
  ['a,b\n1,2\n3,4', /several columns of numbers; choose one with --column: "a", "b"/],
  ['a\n1\n2', /has 2 numbers, and a fit takes from 5 to 1,000,000/],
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
