import type { Draws } from '../../random/draws.js';
import { lawOf } from './families.js';
import { type Fitted, refit } from './fit-family.js';
import type { Law } from './laws.js';
import { Observed } from './observed.js';

/** Beyond this size, the statistic's distribution no longer depends on the size, so smaller samples stand for larger. */
const MOST_DRAWN = 300;
const MOST_SAMPLES = 199;
/** Besag and Clifford's (1991) rule stops once so many samples have fitted worse than the data. */
const ENOUGH_WORSE = 10;
/** Data that is three times as far off as the worst of so many samples has a chance far below 0.001, and gets 0. */
const FIRST_SAMPLES = 19;

const inside = (share: number): number => Math.max(1e-12, Math.min(1 - 1e-12, share));

/** The Kolmogorov–Smirnov distance: the widest gap between the shares that the data and a law put below a point. */
export function widestGap(observed: Observed, law: Law): number {
  const gapAt = (edge: number, share: number): number => Math.abs(observed.below(law, edge) - share);
  return observed.rises.reduce(
    (gap, { low, high, before, after }) => Math.max(gap, gapAt(low, before), gapAt(high, after)),
    0,
  );
}

/** The Anderson–Darling statistic. A rounded value counts at the middle of its step, and censoring lowers the weights. */
function andersonDarling(observed: Observed, law: Law): number {
  const level = (share: number, from: number, to: number): number =>
    share ** 2 * Math.log(to / from) + (1 - share) ** 2 * Math.log((1 - from) / (1 - to)) - (to - from);
  let [total, reached] = [0, inside(0)];
  for (const { low, high, before, after, watched } of observed.rises) {
    const lower = inside(observed.below(law, low));
    const upper = high === low ? lower : inside(observed.below(law, high));
    const middle = (lower + upper) / 2;
    const across = (((before + after) / 2 - middle) ** 2 * (upper - lower)) / (middle * (1 - middle));
    total += watched * (level(before, reached, lower) + across);
    reached = upper;
  }
  return observed.size * (total + (observed.censored.length === 0 ? level(1, reached, inside(1)) : 0));
}

/** Draws the time at which an observation would be cut short, from the data's own such times. */
function censoring({ values, censored, recording }: Observed, random: Draws): () => number {
  const { step, floor } = recording;
  if (censored.length === 0) return () => Infinity;
  // With no floor, every value that ended at 0 counts as watched until then.
  const { rises } = new Observed([...censored], values, { ...recording, floor: -Infinity });
  const weights = [...rises.map(({ before, after }) => after - before), 1 - rises[rises.length - 1].after];
  const times = random.choice({ values: [...rises.map(({ value }) => value), Infinity], weights });
  return () => {
    const time = times.sample() + step * (random.next() - 0.5);
    return floor === 0 ? Math.abs(time) : time;
  };
}

/**
 * The chance that data from the fitted distribution would fit as badly, once it was recorded and fitted in the same way.
 * It is found by drawing such data: a parametric bootstrap.
 */
export function chanceOfMisfit(observed: Observed, fitted: Fitted, random: Draws): number {
  const { family, parameters } = fitted;
  const { recording, values } = observed;
  const { step, isDifference, zeroWidth } = recording;
  const [distribution, cutShort] = [random[family](parameters as never), censoring(observed, random)];
  const recorded = (x: number): number => {
    if (step === 0) return x < zeroWidth && x > 0 ? 0 : x;
    const value = values[0] + step * Math.floor((x - values[0]) / step + (isDifference ? random.next() : 0.5));
    return Math.abs(value) < 1e-6 * step ? 0 : value;
  };
  // Heavy censoring leaves few complete values, and it is those that count.
  const size = Math.min(observed.size, Math.round(MOST_DRAWN * Math.min(5, observed.size / values.length)));
  const misfitOfSample = (): number => {
    const [complete, censored]: number[][] = [[], []];
    for (let nth = 0; nth < size; nth++) {
      const [value, cut] = [distribution.sample(), cutShort()];
      (value <= cut ? complete : censored).push(recorded(Math.min(value, cut)));
    }
    if (new Set(complete.filter(Boolean)).size < 1 || new Set(complete).size < 2) return 0;
    const sample = new Observed(
      complete.sort((a, b) => a - b),
      censored.sort((a, b) => a - b),
      recording,
    );
    return andersonDarling(sample, lawOf(family, refit(sample, fitted)));
  };
  const misfit = andersonDarling(observed, lawOf(family, parameters));
  let [worse, worst] = [0, 0];
  for (let drawn = 1; drawn <= MOST_SAMPLES; drawn++) {
    const other = misfitOfSample();
    worst = Math.max(worst, other || 0);
    if (!(other < misfit) && ++worse === ENOUGH_WORSE) return worse / drawn;
    if (drawn === FIRST_SAMPLES && misfit > 3 * worst) return 0;
  }
  return (worse + 1) / (MOST_SAMPLES + 1);
}
