import { geometricMean } from 'simple-statistics';
import { here, node, PYTHON, pythonHas, report, sandtable, sideBySide, timed } from './measure.js';

/** What V8 happens to inline differs from one start to the next, by up to a fifth of the time. */
const ROUNDS = 5;

/**
 * Each model's size, and by what share its figure may differ from its twin's: about four standard errors.
 * @type {Record<string, { label: string, size: number, tolerance: number, twin?: string }>}
 */
export const SUITE = {
  arrivals: { label: 'M/M/1, with arrivals', size: 1e6, tolerance: 0.11, twin: 'spawn' },
  spawn: { label: 'M/M/1, with spawn in a loop', size: 1e6, tolerance: 0.11 },
  store: { label: 'M/M/1, with two processes and a store', size: 1e6, tolerance: 0.11 },
  callers: { label: '200 agents, callers who give up', size: 400_000, tolerance: 0.2 },
  network: { label: '200 stations, a helper generator', size: 150_000, tolerance: 0.08 },
  use: { label: '200 stations, with use', size: 150_000, tolerance: 0.08, twin: 'network' },
  preemption: { label: 'five servers, two classes, preemption', size: 400_000, tolerance: 0.05 },
  treatment: { label: 'the treatment centre, 1,500 runs', size: 1500, tolerance: 0.008 },
  factory: { label: 'the factory line, 1,500 days', size: 1500, tolerance: 0.006 },
};

/** The seconds and the figure that a model printed. @param {{ stdout: string }} run */
export const printed = ({ stdout }) => stdout.split(' ').map(Number);

const hasSimPy = () => pythonHas('simpy');

/** Reports and gives the ratio of SimPy's time to ours. @param {string} script @param {string} name @param {(typeof SUITE)[string]} model */
export function againstTwin(script, name, { label, size, tolerance, twin = name }) {
  if (!hasSimPy()) {
    report(label, 'skipped: SimPy is not installed');
    return Number.NaN;
  }
  const figures = [0, 0];
  const contenders = [() => node(script, name, `${size}`), () => timed(PYTHON, [here('models.py'), twin, `${size}`])];
  const [ours, theirs] = sideBySide(
    contenders.map((run, nth) => () => {
      const [seconds, figure] = printed(run());
      figures[nth] = figure;
      return seconds;
    }),
    ROUNDS,
  );
  if (!(Math.abs(figures[0] / figures[1] - 1) < tolerance))
    throw new Error(`The twins of ${name} gave ${figures.join(' and ')}`);
  report(label, `${ours.toFixed(2)} s; SimPy ${theirs.toFixed(2)} s, ${(theirs / ours).toFixed(1)}×`);
  return theirs / ours;
}

function againstSimPy() {
  const ratios = Object.entries(SUITE).map(([name, model]) => againstTwin('models.js', name, model));
  report('the geometric mean', `${geometricMean(ratios).toFixed(1)}×`);
}

function shortRuns() {
  const command = (workers = 2) =>
    sandtable(['run', here('../examples/treatment-centre.ts'), '--runs', '10000', '--workers', `${workers}`]).seconds;
  const twin = () => (hasSimPy() ? timed(PYTHON, [here('models.py'), 'treatment', '10000', '2']).seconds : Number.NaN);
  const [two, one, theirs] = sideBySide([() => command(2), () => command(1), twin]);
  report(
    'sandtable run, the treatment centre 10,000 times',
    `${two.toFixed(1)} s on two workers, ${(one / two).toFixed(2)}× as fast as on one`,
  );
  if (hasSimPy()) report('the same in SimPy on two processes', `${theirs.toFixed(1)} s, ${(theirs / two).toFixed(1)}×`);
}

export default function queueing() {
  if (hasSimPy()) againstSimPy();
  else report('SimPy', 'skipped: not installed (PYTHON names the interpreter)');
  shortRuns();
  const [ours, simjs] = sideBySide([
    () => printed(node('models.js', 'arrivals', '1e6'))[0],
    () => printed(node('mm1-simjs.cjs', '1000000'))[0],
  ]);
  report('M/M/1 in simjs', `${simjs.toFixed(2)} s, ${(simjs / ours).toFixed(1)}×`);
  const costs = ['1000', '1000000'].map((pending) => Number(node('pending.js', pending).stdout).toFixed(0));
  report('an event, with a thousand and a million pending', `${costs[0]} ns, ${costs[1]} ns`);
  const peaks = ['1e6', '1e7'].map((count) => node('models.js', 'arrivals', count).megabytes.toFixed(0));
  report('memory at one and at ten million customers', `${peaks[0]} MB, ${peaks[1]} MB`);
}
