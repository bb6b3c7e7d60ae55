import { mean, quantile, sampleVariance, sum } from 'simple-statistics';
import { excludesZero, type Interval, tReach } from '../../stats/intervals.js';
import type { Family, LogFigure } from './log-figures.js';

/** `differs`: the gap is real, and beyond the tolerance. `agrees`: its whole interval is within the tolerance. */
export type Verdict = 'agrees' | 'differs' | 'undecided';

/** One figure of the log, beside the model's. */
export interface CheckedFigure {
  readonly name: string;
  readonly observed: number;
  /** The mean over the model's imitations of the log. */
  readonly simulated: number;
  /** The confidence interval of `simulated` − `observed`. All the intervals of a check hold together at 95%. */
  readonly interval: Interval;
  /** The greatest gap that the tolerance allows. */
  readonly allowed: number;
  /** Where 9 of the model's imitations in 10 lie. */
  readonly range: Interval;
  readonly verdict: Verdict;
}

export interface Judged extends CheckedFigure, Pick<LogFigure, 'family' | 'x'> {}

/** A figure of the log, with its values in the model's imitations and in bootstrap samples of the log's days. */
export interface Evidence {
  readonly figure: LogFigure;
  readonly simulated: number[];
  readonly resampled: number[];
}

/**
 * The number to add to a figure before its logarithm is taken. Times and counts are skewed, and their logarithms are much
 * nearer to normal. A share gets so much that its logarithm is almost straight.
 */
export const offsetOf = ({ family, floor }: LogFigure): number => (family === 'shares' ? 10 : floor || 1e-9);

/** The greatest gap within a tolerance. For a share, it is taken from the rarer of the two outcomes. */
export const allowedFor = ({ family, value, floor }: LogFigure, tolerance: number): number =>
  tolerance * Math.max(floor, family === 'shares' ? Math.min(value, 1 - value) : value);

function judge(
  { figure, simulated: runs, resampled }: Evidence,
  level: number,
  tolerance: number,
  inflation: number,
): Judged {
  const { name, value: observed, family, x } = figure;
  const offset = offsetOf(figure);
  const varianceOf = (values: number[]): number =>
    values.length < 2 ? 0 : sampleVariance(values.map((value) => Math.log(Math.max(0, value) + offset)));
  // The log varies as the model's imitations do if the model is right, and as its own days do in any case. Drawing a
  // few days with replacement distorts their spread, so that figure relies on the imitations alone.
  const ofLog = Math.max(varianceOf(runs), family === 'spread' ? 0 : varianceOf(resampled));
  const reach = tReach(runs.length - 1, level) * Math.sqrt(inflation * ofLog + varianceOf(runs) / runs.length);
  const [simulated, allowed] = [mean(runs), allowedFor(figure, tolerance)];
  const gapAt = (side: number): number => simulated - observed - (observed + offset) * Math.expm1(side * reach);
  const interval: Interval = [gapAt(1), gapAt(-1)];
  const agrees = interval[0] >= -allowed && interval[1] <= allowed;
  const verdict =
    excludesZero(interval) && Math.abs(simulated - observed) > allowed ? 'differs' : agrees ? 'agrees' : 'undecided';
  const range: Interval = [quantile(runs, 0.05), quantile(runs, 0.95)];
  return { name, observed, simulated, interval, allowed, range, verdict, family, ...(x !== undefined && { x }) };
}

/** The spread between days gets more of the chance of a false alarm, since a log has only one value a day for it. */
const weightOf = (family: Family): number => (family === 'spread' ? 3 : 1);

/** The least that a gap can be, in tolerances. */
const sureGap = ({ interval: [low, high], allowed }: Judged): number => Math.max(0, low, -high) / allowed;

/**
 * Judges every figure that both sides have, and gives those that differ first, the worst leading. The 5% chance of a false
 * alarm is divided among the families, and then among the figures of each (Bonferroni's correction).
 */
export function judgeAll(all: readonly Evidence[], tolerance: number, inflation: number): Judged[] {
  const comparable = all.filter(
    ({ figure: { value }, simulated }) =>
      !Number.isNaN(value) && simulated.length > 1 && (value !== 0 || simulated.some(Boolean)),
  );
  const sizes = new Map<Family, number>();
  for (const { figure } of comparable) sizes.set(figure.family, (sizes.get(figure.family) ?? 0) + 1);
  const total = sum([...sizes.keys()].map(weightOf));
  const levelOf = (family: Family): number => 1 - (0.05 * weightOf(family)) / total / (sizes.get(family) as number);
  const judged = comparable.map((one) => judge(one, levelOf(one.figure.family), tolerance, inflation));
  const differing = judged.filter(({ verdict }) => verdict === 'differs');
  return [
    ...differing.sort((a, b) => sureGap(b) - sureGap(a)),
    ...judged.filter(({ verdict }) => verdict !== 'differs'),
  ];
}

export function overall(figures: readonly CheckedFigure[]): Verdict {
  if (figures.some(({ verdict }) => verdict === 'differs')) return 'differs';
  return figures.length > 0 && figures.every(({ verdict }) => verdict === 'agrees') ? 'agrees' : 'undecided';
}
