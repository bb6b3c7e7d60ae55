import { sum } from 'simple-statistics';
import { onlyKeys, positive } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { grouped } from '../input/show.js';
import { clipped, isShut } from './coverage.js';
import { runsOf, slice } from './sorted.js';
import { type Span, StepFunction } from './step-function.js';
import { isAt } from './time-rounding.js';
import { DAY, HOUR, WEEK } from './time-unit.js';
import { modulo, weekdayOf } from './weekdays.js';

const MAX_PERIODS = 1_000_000;

/** The periods for which `rates` counts arrivals. */
export interface RatesOptions {
  /** The length of a period in which the rate is taken to be constant, such as an hour. */
  readonly every: number;
  /** The length of a cycle, such as a day or a week. Without it, each period of the file has its own rate. */
  readonly repeat?: number | undefined;
}

/** The arrivals of a log, in milliseconds from 1970. */
export interface ArrivalLog {
  /** Sorted. */
  readonly times: Float64Array;
  /** The time that the log covers. */
  readonly spans: readonly Span[];
  /** The weekdays on which its service is shut. */
  readonly shut: readonly number[];
}

/** How many arrived in a period, and for how long it was observed, in all the cycles. */
export interface Count {
  readonly arrivals: number;
  readonly observed: number;
}

/** How milliseconds from 1970 become a model's times. */
export interface Scale {
  readonly origin: number;
  readonly unit: number;
}

export function checkRates(options: RatesOptions): void {
  onlyKeys('rates', options, ['every', 'repeat']);
  positive('rates: every', options.every);
  if (options.repeat !== undefined) positive('rates: repeat', options.repeat);
}

/** The number of the period that a time falls in. One within rounding of a period's start is in that period. */
const periodOf = (time: number, length: number): number => Math.floor(time / length + 1e-9);

/** How much of a span lies in the period that begins at `start`, in all the cycles. */
function timeObserved([from, to]: Span, start: number, width: number, repeat?: number): number {
  const upTo = (time: number): number => {
    const cycles = repeat === undefined ? 0 : periodOf(time, repeat);
    return cycles * width + Math.max(0, Math.min(width, time - cycles * (repeat ?? 0) - start));
  };
  return upTo(to) - upTo(from);
}

function checkCount(count: number): number {
  if (count <= MAX_PERIODS) return count;
  throw new InputError(`rates: that makes ${grouped(count)} periods, and the limit is ${grouped(MAX_PERIODS)}`);
}

/** The count of each period. */
export function countsOf(
  { times, spans }: Omit<ArrivalLog, 'shut'>,
  { origin, unit }: Scale,
  { every, repeat }: RatesOptions,
): Count[] {
  const observed = spans.map(([from, to]): Span => [(from - origin) / unit, (to - origin) / unit]);
  const length = repeat ?? Math.max(observed[observed.length - 1]?.[1] ?? 0, every);
  const counts = new Float64Array(checkCount(-periodOf(-length, every)));
  // Without a cycle, the timetable begins at time 0, and earlier arrivals have no place in it.
  for (const span of repeat === undefined ? clipped(spans, [origin, Infinity]) : spans) {
    const instants = slice(times, ...span);
    for (let nth = 0; nth < instants.length; nth++) {
      const time = (instants[nth] - origin) / unit;
      const phase = repeat === undefined ? time : Math.max(0, time - repeat * periodOf(time, repeat));
      counts[Math.min(counts.length - 1, periodOf(phase, every))]++;
    }
  }
  return Array.from(counts, (arrivals, nth) => {
    const [start, width] = [nth * every, Math.min(every, length - nth * every)];
    return {
      arrivals,
      observed: observed.reduce((total, span) => total + timeObserved(span, start, width, repeat), 0),
    };
  });
}

/**
 * The counts of each period of a day, over the weekdays on which the service is open in that period. `closed` has the other
 * periods of the week from time 0, by their numbers: those of a shut weekday, and any stretch in which rows are surely missing.
 */
export function dailyCountsOf(log: ArrivalLog, scale: Scale, every: number): { counts: Count[]; closed: Set<number> } {
  const length = Math.round(DAY / scale.unit / every);
  const week = countsOf(log, scale, { every, repeat: WEEK / scale.unit });
  const totalOf = (period: number, counts: (nth: number) => boolean): Count => {
    const own = [0, 1, 2, 3, 4, 5, 6].map((day) => day * length + period).filter(counts);
    return { arrivals: sum(own.map((nth) => week[nth].arrivals)), observed: sum(own.map((nth) => week[nth].observed)) };
  };
  const usual = Array.from({ length }, (_, period) => {
    const { arrivals, observed } = totalOf(period, (nth) => week[nth].arrivals > 0);
    // A period that was counted only where it had rows has about one too many in each of those.
    const days = [0, 1, 2, 3, 4, 5, 6].filter((day) => week[day * length + period].arrivals > 0).length;
    return arrivals && (arrivals - days) / observed;
  });
  const closed = new Set(
    [...week.keys()].filter((nth) => log.shut.includes(weekdayOf(scale.origin + (nth + 0.5) * every * scale.unit))),
  );
  const isEmpty = (nth: number): boolean =>
    week[nth].arrivals === 0 && week[nth].observed > 0 && usual[nth % length] > 0;
  for (const run of runsOf(week.length, isEmpty))
    if (isShut(0, sum(run.map((nth) => usual[nth % length] * week[nth].observed))))
      for (const nth of run) closed.add(nth);
  return { counts: usual.map((_, period) => totalOf(period, (nth) => !closed.has(nth))), closed };
}

/** The values of a step function within some spans of one cycle of length `period`, and 0 outside them. The spans are in order. */
function within(steps: StepFunction, spans: readonly Span[], period: number): StepFunction {
  const changes = new Map([[period < Infinity ? 0 : -Infinity, 0]]);
  for (const [from, to] of spans) {
    for (let span = steps.spanInForce(from); steps.startOf(span) < to && !isAt(steps.startOf(span), to); span++)
      checkCount(changes.set(Math.max(from, steps.startOf(span)), steps.valueIn(span)).size - 2);
    if (to < period && !isAt(to, period)) changes.set(to, 0);
  }
  return new StepFunction([...changes.keys()], [...changes.values()], period);
}

/**
 * The arrival rates of a log. Each is the count in its period, over the time for which that period was observed. The rate
 * is 0 where a cycle was never observed, and at the times of the week when the service is shut.
 */
export function ratesOf(log: ArrivalLog, scale: Scale, options: RatesOptions): StepFunction {
  const { origin, unit } = scale;
  const { every, repeat = Infinity } = options;
  const inUnit = ([from, to]: Span): Span => [(from - origin) / unit, (to - origin) / unit];
  const { spans } = log;
  const periods = repeat / every;
  const isDaily = isAt(repeat * unit, DAY) && isAt(periods, Math.round(periods)) && 7 * periods <= MAX_PERIODS;
  const daily = isDaily ? dailyCountsOf(log, scale, every) : undefined;
  const counts = daily?.closed.size ? daily.counts : countsOf(log, scale, options);
  const rates = new StepFunction(
    counts.map((_, nth) => nth * every),
    counts.map(({ arrivals, observed }) => arrivals && arrivals / observed),
    repeat,
  );
  if (spans.length === 0) return within(rates, [], repeat);
  const [from, to] = inUnit([spans[0][0], spans[spans.length - 1][1]]);
  if (repeat === Infinity) return within(rates, clipped([[from, to]], [0, Infinity]), repeat);
  if (daily?.closed.size) {
    const week = Array.from({ length: 7 * counts.length }, (_, nth) => nth);
    const values = week.map((nth) => (daily.closed.has(nth) ? 0 : rates.valueIn(nth)));
    return new StepFunction(
      week.map((nth) => rates.startOf(nth)),
      values,
      7 * repeat,
    );
  }
  // A log that is shorter than a cycle can begin and end within a period, whose rate holds only for that part.
  if (repeat - (to - from) < Math.min(every, HOUR / unit)) return rates;
  const [start, end] = [modulo(from, repeat), modulo(from, repeat) + to - from];
  const parts: Span[] = [
    [0, end - repeat],
    [start, end],
  ];
  return within(rates, clipped(parts, [0, repeat]), repeat);
}
