import { refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { parseNumber } from '../../input/parse-chance.js';
import { clip, counted, grouped, show } from '../../input/show.js';
import type { Interval } from '../../stats/intervals.js';
import { intervalOf, type PooledEstimate, skewnessOf } from '../../stats/pooled-estimate.js';
import { PRECISION_CAP } from '../defaults.js';
import { MAX_RUNS } from '../plan.js';
import type { Summary } from '../summary.js';

/** Enough runs to see a misspelt measure, before many are spent. */
export const PILOT_RUNS = 10;
/** The fewest runs, and the fewest values of a measure, before stopping. They guard against a lucky start. */
const LEAST_RUNS = 200;
const LEAST_VALUES = 30;
/** One rare run can move a mean by any amount. This many runs have a 99% chance of including a 1-in-100 event. */
const RUNS_FOR_RARE_EVENTS = 500;
/**
 * By Cochran's rule (1977), a t interval holds from 25 × skewness² values on. A sample understates a long tail's
 * skewness, so this asks for twice that. For a rare event it comes to 50 sightings.
 */
export const COCHRAN = 50;
/** Above this skewness, a figure looks most precise when its runs have missed the extremes, so they are doubled. */
export const LONG_TAIL = 2.5;

const NO_VALUES = 'no run gave it a value';

export interface PrecisionOptions {
  /** The largest half-width allowed for each measure's interval: a number, or a share of the figure such as `'5%'`. */
  precision?: Readonly<Record<string, number | string>> | undefined;
  /** The most runs that a setting gets to reach that precision. The default is 10,000. */
  maxRuns?: number | undefined;
}

/** Whether a measure's interval became as narrow as was asked. */
export interface Precision {
  readonly met: boolean;
  /** The half-width that was reached, and the one that was asked for, in the measure's own unit. */
  readonly halfWidth: number | null;
  readonly wanted: number | null;
  /** About how many more runs that would have taken without allowing for the runs' luck. */
  readonly runsSaved: number;
}

/** The statistics of one figure that are needed to judge its precision. */
export interface Evidence {
  readonly count: number;
  readonly mean: number | null;
  readonly interval: Interval | null;
  readonly skewness: number;
  /** Whether the interval is valid however few or alike the values are, as a rate's interval is. */
  readonly sure: boolean;
  /** By how many times allowing for luck has divided its variance. */
  readonly gain?: number;
}

export function pooledEvidence(estimate: PooledEstimate | null, level?: number): Evidence {
  if (estimate === null) return { count: 0, mean: null, interval: null, skewness: 0, sure: false };
  const [interval, skewness] = [intervalOf(estimate, level), skewnessOf(estimate)];
  return { count: estimate.runs, mean: estimate.value, interval, skewness, sure: false };
}

/** The half-width wanted for one measure. If `relative`, `width` is a share of the figure. */
export interface Target {
  readonly measure: string;
  readonly width: number;
  readonly relative: boolean;
}

/** How close one figure is to its target precision. `subject` names the figure in messages. */
export interface Standing extends Precision {
  readonly subject: string;
  /** The estimated number of runs needed, as a multiple of the runs so far. */
  readonly factor: number;
  /** Why the target is not met, in words. Empty if it is met. */
  readonly obstacle: string;
}

function targetText({ width, relative }: Target): string {
  return `±${relative ? `${Number((100 * width).toPrecision(10))}% of its value` : width}`;
}

/** Tracks one figure's progress towards its target precision. Call `look` after each round of runs. */
export class Approach {
  /** How many values the figure needs in all. Set when it first seems precise enough. */
  private enough: number | undefined;
  /** It is 2 if a long tail has doubled the values that are needed, and otherwise 1. */
  private margin = 1;

  constructor(readonly target: Target) {}

  look(subject: string, { count, mean, interval, skewness, sure, gain = 1 }: Evidence, runs: number): Standing {
    const { relative, width } = this.target;
    const halfWidth = interval && (interval[1] - interval[0]) / 2;
    const wanted = relative ? mean && width * Math.abs(mean) : width;
    const narrowing = halfWidth ? (halfWidth / (wanted ?? 0)) * (halfWidth / (wanted ?? 0)) : 0;
    const runsSaved = Math.round(runs * Math.max(0, gain * Math.min(1, this.margin * narrowing) - 1));
    const reached = { subject, halfWidth, wanted, runsSaved };
    const unmet = (factor: number, obstacle: string): Standing => ({
      ...reached,
      met: false,
      factor,
      obstacle,
    });
    if (count === 0) return unmet(Infinity, NO_VALUES);
    if (halfWidth === null || (count < LEAST_VALUES && !sure))
      return unmet(Infinity, `it has only ${counted(count, 'value')}`);
    if (halfWidth === 0 && !sure)
      return unmet(Infinity, 'it never varied, and no number of runs tells that from a rare event');
    const evening = sure || this.enough !== undefined ? 0 : (COCHRAN * skewness * skewness) / count;
    if (narrowing > 1) {
      const size = Math.abs(mean ?? 0);
      const asShare =
        halfWidth >= size
          ? ' around a figure that may be 0, so give an absolute width'
          : `, which is ${Number(((100 * halfWidth) / size).toPrecision(2))}% of its value`;
      return unmet(
        Math.max(narrowing, evening),
        `it has ±${Number(halfWidth.toPrecision(2))}${relative ? asShare : ''}`,
      );
    }
    // The target is met so far, but more runs are needed to catch a rare event. It is judged again after them.
    if (!sure && evening <= 1 && runs < RUNS_FOR_RARE_EVENTS)
      return { ...reached, met: true, factor: RUNS_FOR_RARE_EVENTS / runs, obstacle: '' };
    if (evening > 1) return unmet(evening, 'it rests on too few extreme runs for its interval to be trusted');
    if (this.enough === undefined && !sure && Math.abs(skewness) > LONG_TAIL) this.margin = 2;
    this.enough ??= this.margin * count;
    return { ...reached, met: true, factor: this.enough / count, obstacle: '' };
  }
}

/** The runs that one setting saved: those that its most demanding figure would have needed. */
export const savedBy = (standings: readonly Standing[]): number =>
  Math.max(0, ...standings.map(({ runsSaved }) => runsSaved));

/** Refuses a name that no run gave a number or a boolean for, if any run has succeeded. */
export function checkMeasures(names: readonly string[], summaries: readonly Summary[]): void {
  const known = new Set(summaries.flatMap(({ measures }) => Object.keys(measures)));
  const stranger = names.find((name) => !known.has(name));
  if (stranger === undefined || summaries.every(({ runs, failed }) => failed === runs)) return;
  const alike = [...known].filter((name) => name.toLowerCase().includes(stranger.toLowerCase()));
  const list = clip((alike.length > 0 ? alike : [...known]).join(', '), 400) || 'none';
  throw new InputError(`the model has no measure ${show(stranger)} that is a number or a boolean; it has ${list}`);
}

/** A precision goal: the target half-widths, and the rule for adding runs until they are met. */
export class Goal {
  readonly targets: readonly Target[];
  readonly cap: number;
  /** The runs that every setting gets. */
  readonly start: number;

  private constructor({ precision, maxRuns }: PrecisionOptions, runs: number | undefined, settings: number) {
    if (typeof precision !== 'object' || precision === null || Object.keys(precision).length === 0)
      refuse('precision', "a width for each measure, such as { wait: '5%' }", precision);
    this.targets = Object.entries(precision).map(([measure, given]) => {
      const width = typeof given === 'string' ? parseNumber(given) : given;
      if (typeof width !== 'number' || !(width > 0 && width < Infinity))
        refuse(`The precision of ${measure}`, 'a half-width above 0, such as 0.5 or 5%', given);
      return { measure, width, relative: String(given).includes('%') };
    });
    const most = Math.floor(MAX_RUNS / settings);
    const least = whole('The number of runs', runs ?? 1, 1, most);
    this.cap = whole(
      'The most runs for a setting',
      maxRuns ?? Math.max(least, Math.min(most, PRECISION_CAP)),
      least,
      most,
    );
    this.start = Math.min(this.cap, Math.max(least, LEAST_RUNS));
  }

  static of(options: PrecisionOptions, runs: number | undefined, settings: number): Goal | null {
    if (options.precision !== undefined) return new Goal(options, runs, settings);
    if (options.maxRuns === undefined) return null;
    throw new InputError('a cap on the runs goes with a precision; for a fixed number, give runs');
  }

  get measures(): string[] {
    return this.targets.map(({ measure }) => measure);
  }

  /**
   * The total number of runs for the next round. It grows by at least a fifth, to leave few chances to stop by luck.
   */
  next(runs: number, standings: readonly Standing[]): number {
    const factor = Math.max(...standings.map((standing) => standing.factor));
    return factor <= 1 ? runs : Math.min(this.cap, Math.ceil(runs * Math.max(1.2, Math.min(3, 1.05 * factor))));
  }

  /**
   * A sentence for the top of the report on whether the goal was met, and warnings for the figures that missed it.
   * `saved` is how many runs were saved in all.
   */
  verdict(standings: readonly Standing[], saved: number): { text: string; warnings: string[] } {
    const saving =
      saved > 0
        ? ` Allowing for the luck of each run saved about ${counted(Number(saved.toPrecision(2)), 'run')}.`
        : '';
    const asked = this.targets.map((target) => `${target.measure} ${targetText(target)}`).join(', ');
    const unmet = standings.filter(({ met }) => !met);
    const within = (some: readonly Standing[]): string =>
      some.every(({ obstacle }) => obstacle === NO_VALUES)
        ? ''
        : ` within the cap of ${counted(this.cap, 'run')} (--max-runs)`;
    if (unmet.length === 0)
      return { text: `The precision that was asked for (${asked}) is met.${saving}`, warnings: [] };
    const more = unmet.length > 5 ? [`The precision is not met for ${grouped(unmet.length - 5)} more figures.`] : [];
    return {
      text: `The precision that was asked for (${asked}) is not met${unmet.length < standings.length ? ' everywhere' : ''}${within(unmet)}.${saving}`,
      warnings: [
        ...unmet
          .slice(0, 5)
          .map((one) => `The precision of ${one.subject} is not met${within([one])}: ${one.obstacle}.`),
        ...more,
      ],
    };
  }

  /** The precision that each target measure reached, for the JSON result. */
  json(standings: readonly Standing[]): Record<string, Precision> {
    return Object.fromEntries(
      standings.map(({ met, halfWidth, wanted, runsSaved }, nth) => [
        this.targets[nth].measure,
        { met, halfWidth, wanted, runsSaved },
      ]),
    );
  }
}
