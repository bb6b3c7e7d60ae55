import { standardDeviation } from 'simple-statistics';
import type { Law } from './laws.js';

/** How the values were recorded. */
export interface Recording {
  /** They were rounded to multiples of this; 0 if they count as exact. */
  readonly step: number;
  /** Each is the difference of two rounded timestamps, and so can be off by a whole step. */
  readonly isDifference: boolean;
  /** Without a step, a 0 stands for any value up to this. */
  readonly zeroWidth: number;
  /** The least that a fitted distribution may give: 0, or -Infinity for data with negative values. */
  readonly floor: number;
}

/** The observations of one value, or of a few neighbours. The true values lie from `low` to `high`, which can be equal. */
export interface Group {
  readonly low: number;
  readonly high: number;
  readonly count: number;
}

/** A step of the distribution function that the data shows. */
export interface Rise extends Group {
  readonly value: number;
  /** The share of values below the group, and up to its end. */
  readonly before: number;
  readonly after: number;
  /** The share of observations that censoring had not yet removed. */
  readonly watched: number;
}

/** The greatest step that all the values are apart by, as in whole minutes; 0 if there is none. */
function stepOf(distinct: readonly number[]): number {
  // A few values are all apart by some great step, by chance.
  if (distinct.length < 5 && distinct.every(Number.isInteger)) return 1;
  const [low, span] = [distinct[0], distinct[distinct.length - 1] - distinct[0]];
  const origin = distinct.length < 10 ? 0 : low;
  const gap = distinct.reduce(
    (least, x, nth) => (x - distinct[nth - 1] > 1e-9 * span ? Math.min(least, x - distinct[nth - 1]) : least),
    span,
  );
  for (let parts = 1; parts <= 12; parts++) {
    // Rounded again to a few decimals, as 1.0667 hours is, the smallest gap is only near the step.
    const step = span / Math.round((span * parts) / gap);
    if (distinct.every((x) => Math.abs((x - origin) / step - Math.round((x - origin) / step)) < 0.02))
      return Number(step.toPrecision(12));
  }
  return distinct.every(Number.isInteger) ? 1 : 0;
}

/** Works out how sorted values were recorded. A step that is too fine to matter is taken for none. */
export function recordingOf(values: number[], isDifference: boolean): Recording {
  const distinct = [...new Set(values)];
  const step = stepOf(distinct);
  const sd = standardDeviation(values);
  const matters = step > sd / 100 || distinct.length < 0.9 * values.length;
  const floor = values[0] < 0 ? -Infinity : 0;
  return {
    step: matters ? step : 0,
    isDifference: isDifference && step > sd / 30,
    zeroWidth: values[0] === 0 ? distinct[1] / 2 : 0,
    floor,
  };
}

/** At most about `most` groups. Those near either end stay as they are, since a fit depends most on them. */
function merged(groups: readonly Group[], most: number): readonly Group[] {
  if (groups.length <= most) return groups;
  const result: Group[] = [];
  for (let from = 0, to = 0; from < groups.length; from = to) {
    to = from + 1 + Math.floor(Math.min(groups.length / most, Math.min(from, groups.length - 1 - from) / 8));
    const part = groups.slice(from, to);
    const count = part.reduce((sum, one) => sum + one.count, 0);
    const [{ low, high }, last] = [part[0], part[part.length - 1]];
    const centre = part.reduce((sum, one) => sum + (one.low - low) * (one.count / count), low);
    result.push(
      low === high || high === Infinity
        ? { low: centre, high: high === Infinity ? high : centre, count }
        : { low, high: last.high, count },
    );
  }
  return result;
}

function tallied(sorted: readonly number[]): [value: number, count: number][] {
  const pairs: [number, number][] = [];
  for (const value of sorted) {
    if (pairs.at(-1)?.[0] === value) pairs[pairs.length - 1][1]++;
    else pairs.push([value, 1]);
  }
  return pairs;
}

/**
 * How many of the censored values that were rounded to 0 were not cut short at once, but a little later. Callers who are
 * answered at once show nothing of their patience. The others' number follows from the counts in the next two steps.
 */
function watchedBriefly(censored: readonly number[], step: number): number {
  const [zeros, first, second] = [0, 1, 2].map(
    (nth) => censored.filter((value) => Math.round(value / step) === nth).length,
  );
  const growth = Math.max(1, Math.min(3, (first + 1) / (second + 1)));
  return Math.min(zeros, Math.round((first / 2) * Math.sqrt(growth * Math.sqrt(growth))));
}

/**
 * What each censored value shows. Where values are rounded and their number falls from step to step, most of a step's true
 * values lie below its middle. The difference of two timestamps is right on average as it is.
 */
function lowerBoundsOf(censored: readonly number[], { step, isDifference, floor }: Recording): Group[] {
  const pairs = tallied(censored);
  // A step at 0 is half as wide as the others.
  const density = new Map(
    pairs.map(([value, count]) => [Math.round(value / step), value === floor ? 2 * count : count]),
  );
  return pairs.map(([value, count]) => {
    const [below, above] = [-1, 1].map((side) => density.get(Math.round(value / step) + side) ?? 0);
    const shift = value === floor ? 0.25 : Math.max(-0.25, Math.min(0.25, (above - below) / (24 * count)));
    return { low: value + (isDifference ? 0 : step * shift), high: Infinity, count };
  });
}

/** The data of a fit. */
export class Observed {
  readonly size: number;
  /** The distribution function of the data, by Kaplan and Meier's estimate where it is censored. */
  readonly rises: readonly Rise[];
  private readonly lowerBounds: readonly Group[];
  private standIns: number[] | undefined;
  private readonly brief = new Map<number, readonly Group[]>();

  /** Sorted. Of these it is only known that the true values are greater. Those that were censored at once are left out. */
  readonly censored: readonly number[];

  /** Both lists are sorted. */
  constructor(
    readonly values: number[],
    cutShort: readonly number[],
    readonly recording: Recording,
  ) {
    const { step, zeroWidth, floor } = recording;
    const zeros = floor === 0 && step > 0 ? cutShort.lastIndexOf(0) + 1 : 0;
    const censored = cutShort.slice(zeros && zeros - watchedBriefly(cutShort, step));
    this.censored = censored;
    this.size = values.length + censored.length;
    this.lowerBounds = lowerBoundsOf(censored, recording);
    let [surviving, ended, passed] = [1, 0, 0];
    this.rises = tallied(values).map(([value, count]) => {
      while (censored[passed] < value) passed++;
      let tied = 0;
      while (step > 0 && censored[passed + tied] === value) tied++;
      // Those censored within a step were watched for half of it, or for a third of the first step between timestamps.
      const atRisk = this.size - ended - passed - tied * (recording.isDifference && value === floor ? 2 / 3 : 1 / 2);
      const [before, watched, half] = [
        1 - surviving,
        atRisk / this.size / surviving,
        step / 2 || (value === 0 ? zeroWidth : 0),
      ];
      surviving *= 1 - count / atRisk;
      ended += count;
      return { value, count, low: value - half, high: value + half, before, after: 1 - surviving, watched };
    });
  }

  /** The chance that a law gives a recorded value below an edge between two steps. */
  below(law: Law, edge: number): number {
    const { step, isDifference } = this.recording;
    if (!isDifference || step === 0) return law.below(edge);
    // The mean over a step to either side, by Gauss's rule of two points.
    return (law.below(edge - 0.288675 * step) + law.below(edge + 0.288675 * step)) / 2;
  }

  /** A rounded value counts with the mean density over its step. With `most`, neighbours are merged into so many groups. */
  logLikelihood(law: Law, most = Infinity): number {
    if (!this.brief.has(most)) this.brief.set(most, [...merged(this.rises, most), ...merged(this.lowerBounds, most)]);
    let [total, edge, below] = [0, Number.NaN, 0];
    for (const { low, high, count } of this.brief.get(most) as readonly Group[]) {
      if (low === high) total += count * law.logDensity(low);
      else if (high === Infinity) total += count * Math.log(1 - law.below(low));
      else {
        const lower = Math.abs(low - edge) < 1e-6 * (high - low) ? below : this.below(law, low);
        [edge, below] = [high, this.below(law, high)];
        // Far out in a tail, the difference is lost to rounding.
        total +=
          count *
          (below - lower < 1e-10
            ? law.logDensity((Math.max(low, this.recording.floor) + high) / 2)
            : Math.log((below - lower) / (high - low)));
      }
    }
    return total;
  }

  /** Sorted stand-ins for the true values, spread over their steps, and thinned to `most`. Censored values count as they are. */
  spread(most: number): number[] {
    this.standIns ??= this.spreadOut(most);
    return this.standIns;
  }

  private spreadOut(most: number): number[] {
    const { floor } = this.recording;
    const all = new Float64Array(this.size);
    let filled = 0;
    for (const { low, high, count } of this.rises) {
      const from = Math.max(floor, low);
      for (let nth = 0; nth < count; nth++) all[filled++] = from + ((high - from) * (nth + 0.5)) / count;
    }
    for (const value of this.censored) all[filled++] = value || all[0];
    all.sort();
    if (all.length <= most) return [...all];
    const inner = Array.from({ length: most - 2 }, (_, nth) => all[Math.floor(((nth + 1.5) * all.length) / most)]);
    return [all[0], ...inner, all[all.length - 1]];
  }

  /** Whether the values are all that an estimator needs. */
  get isExact(): boolean {
    return this.recording.step === 0 && this.censored.length === 0 && this.rises[0].low === this.rises[0].high;
  }
}
