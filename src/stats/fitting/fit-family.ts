import { standardDeviation } from 'simple-statistics';
import { COUNTS, estimatorOf, type FamilyName, FROM_ZERO, lawOf } from './families.js';
import type { Parameters } from './laws.js';
import { minimiseRoughly } from './minimise.js';
import type { Observed } from './observed.js';

/** An estimator takes at most this many values, and a search this many groups. More would change no printed digit that matters. */
const MOST_VALUES = 5000;
const MOST_GROUPS = 150;
/** A shift or a share of zeros must raise the log-likelihood by this much, which chance does about once in 200 times. */
const LEAST_GAIN = 3.3;

/** A family with its parameters. */
export interface Fitted {
  readonly family: FamilyName;
  readonly parameters: Parameters;
  readonly logLikelihood: number;
}

/** The names of the parameters that a fit chooses. A normal's cut at 0 and a count's shift are given. */
export function freeIn({ family, parameters }: Pick<Fitted, 'family' | 'parameters'>): string[] {
  const given = family === 'normal' ? 'min' : COUNTS.includes(family) ? 'shift' : '';
  return Object.keys(parameters).filter((name) => name !== given);
}

/**
 * The greatest shift. For exact values the likelihood can grow without end as the shift nears the least of them, so it
 * stays about one spacing below that.
 */
function greatestShift({ rises, size }: Observed, sd: number): number {
  const [first, second = first] = rises.filter(({ value }) => value !== 0);
  return first.high > first.low ? first.high : first.low - Math.min(second.low - first.low, sd / size);
}

/** Searches from `start` for the parameters of the greatest likelihood, in steps of about `reach` of each one's own scale. */
function search(observed: Observed, family: FamilyName, start: Parameters, reach: number, flat: number): Parameters {
  const [names, { floor }] = [freeIn({ family, parameters: start }), observed.recording];
  const sd = start.sd ?? (standardDeviation(observed.spread(MOST_VALUES)) || 1);
  const top = 'shift' in start && names.includes('shift') ? greatestShift(observed, sd) : 0;
  const groups = Math.min(MOST_GROUPS, Math.max(30, observed.size / 10));
  const moved = (name: string, by: number): number => {
    const value = start[name];
    if (name === 'zeros' || name === 'p') return 1 / (1 + (1 / value - 1) * Math.exp(-by));
    if (name === 'shift') return Math.max(floor, top - 3 * sd, Math.min(top, value - 0.2 * sd * by));
    if (name === 'min') return Math.max(floor, value - sd * by);
    if (name === 'mu') return value + by * Math.min(1, start.sigma);
    return name === 'max' || name === 'mode' || (name === 'mean' && family === 'normal')
      ? value + sd * by
      : value * Math.exp(by);
  };
  const at = (point: readonly number[]): Parameters => {
    const parameters = { ...start };
    for (const [nth, name] of names.entries()) parameters[name] = moved(name, reach * point[nth]);
    if ('mode' in start) parameters.mode = Math.max(parameters.min, Math.min(parameters.max, parameters.mode));
    return parameters;
  };
  const cost = (point: readonly number[]): number => -observed.logLikelihood(lawOf(family, at(point)), groups);
  return at(
    minimiseRoughly(
      cost,
      names.map(() => 0),
      flat,
    ),
  );
}

/** Whether a family's estimator gives the answer, with no search. */
function isSolved(observed: Observed, family: FamilyName, parameters: Parameters): boolean {
  const isCut = family === 'normal' && parameters.mean - (parameters.min ?? -Infinity) < 6 * parameters.sd;
  return observed.isExact && observed.size <= MOST_VALUES && !isCut && !('shift' in parameters);
}

function fitFrom(observed: Observed, family: FamilyName, start: Parameters | string): Fitted | string {
  if (typeof start === 'string') return start;
  let parameters = start;
  // A simplex can collapse before the peak, so it is begun afresh.
  if (!isSolved(observed, family, start))
    for (const reach of [0.5, 0.2, 0.05]) parameters = search(observed, family, parameters, reach, 1e-6);
  const logLikelihood = observed.logLikelihood(lawOf(family, parameters));
  return Number.isFinite(logLikelihood) ? { family, parameters, logLikelihood } : 'it cannot give all of these values';
}

function adjustedStart(
  family: FamilyName,
  values: number[],
  adjustments: Parameters,
  floor: number,
): Parameters | string {
  const start = estimatorOf(family)(
    values.map((x) => x - (adjustments.shift ?? 0)),
    floor,
  );
  return typeof start === 'string' ? start : { ...start, ...adjustments };
}

const gains = (one: Fitted | string, over: Fitted | string, gain = LEAST_GAIN): one is Fitted =>
  typeof one !== 'string' && (typeof over === 'string' || one.logLikelihood > over.logLikelihood + gain);

/** A family's fit or why it has none, and then its shifted fit if that is clearly better. */
export function fitFamily(observed: Observed, family: FamilyName): [Fitted | string, ...Fitted[]] {
  const { values, rises, size, recording } = observed;
  const fit = (from: number[], adjustments: Parameters = {}): Fitted | string =>
    fitFrom(observed, family, adjustedStart(family, from, adjustments, recording.floor));
  if (COUNTS.includes(family)) {
    const counts = [...values, ...observed.censored].sort((a, b) => a - b);
    if (family === 'geometric') return [fit(counts, values[0] === 0 ? { shift: -1 } : {})];
    const [plain, shifted] = [fit(counts), counts[0] > 0 ? fit(counts, { shift: 1 }) : ''];
    return gains(shifted, plain) ? [plain, shifted] : [plain];
  }
  const spread = observed.spread(MOST_VALUES);
  const plain = fit(spread);
  if (!FROM_ZERO.includes(family) || rises.length < 4) return [plain];
  const zeros = values[0] === 0 ? { zeros: rises[0].count / size } : null;
  const rest = zeros ? spread.filter((x) => x > rises[0].high) : spread;
  if (rest.length < 3) return [plain];
  const withZeros = zeros ? fit(rest, zeros) : '';
  const best = gains(withZeros, plain) ? withZeros : plain;
  const sd = standardDeviation(rest);
  const shift = Math.max(recording.floor, Math.min(rest[0], greatestShift(observed, sd)) - 0.05 * sd);
  const shifted = fit(rest, { shift, ...zeros });
  return gains(shifted, best, zeros && best === plain ? 2 * LEAST_GAIN : LEAST_GAIN) && shifted.parameters.shift !== 0
    ? [best, shifted]
    : [best];
}

/** The same fit to data that was drawn from it. The answer is known to be near, so this is quick. */
export function refit(observed: Observed, { family, parameters }: Fitted): Parameters {
  const exact =
    isSolved(observed, family, parameters) && family !== 'pert'
      ? estimatorOf(family)(observed.values, observed.recording.floor)
      : '';
  if (typeof exact !== 'string') return exact;
  const reach = 4 / Math.sqrt(observed.size);
  const first = search(observed, family, parameters, reach, 0.01);
  return Object.keys(parameters).length > 2 || 'max' in parameters
    ? search(observed, family, first, reach / 2, 0.01)
    : first;
}
