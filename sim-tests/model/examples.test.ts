import { mean, sampleStandardDeviation } from 'simple-statistics';
import { expect, test } from 'vitest';
import callCentre from '../../examples/call-centre.js';
import factory from '../../examples/factory.js';
import helpLine from '../../examples/help-line.js';
import treatmentCentre from '../../examples/treatment-centre.js';
import { Simulation } from '../../src/index.js';
import { readData } from '../../src/node/index.js';
import { ROOT } from '../support/cli.js';
import { expectMean, range, SIGMAS } from '../support/statistics.js';

const runs = (model, count, changes = {}, data?) =>
  range(count).map((seed) => model.run(new Simulation({ seed }), { ...model.parameters, ...changes }, data));

test('the treatment centre gives its known figures', () => {
  const days = runs(treatmentCentre, 600).map(({ wait, ...counts }) => ({ ...wait, ...counts }));
  const known = {
    came: [229.5, 0],
    left: [166, 0.3],
    triage: [31.5, 0.6],
    registration: [103.5, 0.8],
    examination: [25.1, 0.3],
    treatment: [134.4, 0.8],
    stabilisation: [150.8, 2.3],
    traumaTreatment: [17.9, 0.4],
  };
  for (const [name, [figure, margin]] of Object.entries(known)) {
    const values = days.map((day) => day[name]);
    const error = Math.hypot(sampleStandardDeviation(values) / Math.sqrt(values.length), margin / 1.96);
    expect(Math.abs(mean(values) - figure), name).toBeLessThan(SIGMAS * error);
  }
});

test('in the call centre, breaks take 15 minutes of each shift, and talk fills the rest of the use', async () => {
  const calls = await readData(`${ROOT}/examples/calls.csv`, { unit: 'minutes' });
  const weeks = runs(callCentre, 10, {}, { calls });
  // Calls that run past the end of a shift add a little to the capacity, hence the slack.
  expectMean(
    weeks.map(({ onBreak }) => onBreak.value),
    15 / 480,
    1e-4,
  );
  const offered = ((0.2 * 480 + 1.5 * 480 + 0.9 * 240 + 0.4 * 240) * mean(calls.numbers('talk'))) / (16 * 480);
  expectMean(
    weeks.map(({ utilisation, lost }) => utilisation / (1 - lost)),
    offered,
    1e-3,
  );
});

test("in the factory, the press's use is the work in its parts, and its downtime is apart", () => {
  const months = runs(factory, 10, { days: 60 });
  expectMean(
    months.map(({ press }) => press.down.value),
    25 / 265,
  );
  expectMean(
    months.map(({ press, perDay }) => (1440 * press.utilisation) / perDay),
    20 / 6 + 12 / 20,
    0.005,
  );
});

test("the help line gives its log's own figures, within the chance in a fortnight", async () => {
  const log = await readData(`${ROOT}/examples/call-log.csv`, { unit: 'minutes' });
  const waits = log.durations('called', 'left queue');
  const logged = {
    calls: waits.length / 14,
    hungUp: log.where({ outcome: 'hung up' }).rows.length / waits.length,
    wait: mean(waits),
  };
  const days = runs(helpLine, 200, {}, { log });
  for (const [name, figure] of Object.entries(logged)) {
    const values = days.map((day) => Number(day[name]));
    // Two standard errors of a mean of 14 days.
    expect(Math.abs(mean(values) - figure), name).toBeLessThan((2 * sampleStandardDeviation(values)) / Math.sqrt(14));
  }
});
