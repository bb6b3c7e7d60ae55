import jstat from 'jstat';
import { timeObserved } from '../../model/data/rates.js';
import { present, type Selection, type TimeColumn } from '../../model/data/selection.js';
import { earliest, latest } from '../../model/data/timestamps.js';

const HOUR = 3_600_000;
/** The hours from a Monday's midnight to the first of January 1970, which was a Thursday. */
const SINCE_MONDAY = 72;
const SIGNIFICANCE = 0.005;
/** Rates whose standard deviation is less than this share of their mean are as good as one rate. */
const LEAST_SPREAD = 0.1;

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** The arrivals in one hour of the day, or on one day of the week. */
export interface PeriodRate {
  readonly arrivals: number;
  /** For how many hours it was observed, between the first arrival and the last. */
  readonly hours: number;
  /** Null if it was not observed. */
  readonly perHour: number | null;
}

export interface ArrivalPattern {
  /** From the hour that begins at midnight. */
  readonly byHour: readonly PeriodRate[];
  /** From Monday. Empty if the times have no dates. */
  readonly byWeekday: readonly PeriodRate[];
  /** What the rate varies with. Null if one rate will do. */
  readonly variesBy: 'hour' | 'weekday' | null;
}

const rate = (arrivals: number, hours: number): PeriodRate => ({
  arrivals,
  hours,
  perHour: hours > 1e-6 ? arrivals / hours : null,
});
const total = (periods: readonly PeriodRate[], part: (period: PeriodRate, nth: number) => number): number =>
  periods.reduce((sum, period, nth) => sum + part(period, nth), 0);

/** Each hour of a cycle, from times that are counted in hours. */
function hoursOf(times: Float64Array, repeat: number): PeriodRate[] {
  const [from, to, counts] = [earliest(times), latest(times), new Array<number>(repeat).fill(0)];
  for (const time of times) counts[Math.floor(((time % repeat) + repeat) % repeat)]++;
  return counts.map((arrivals, hour) => rate(arrivals, timeObserved([from, to], hour, 1, repeat)));
}

/** A log can begin or end in the middle of a day, so each observed hour of a weekday counts by how busy that hour usually is. */
function weekdaysOf(times: Float64Array, byHour: readonly PeriodRate[]): PeriodRate[] {
  const [week, usual] = [
    hoursOf(times, 168),
    total(byHour, ({ perHour }) => perHour ?? 0) / byHour.filter(({ perHour }) => perHour !== null).length,
  ];
  return WEEKDAYS.map((_, day) => {
    const own = week.slice(24 * day, 24 * (day + 1));
    return rate(
      total(own, ({ arrivals }) => arrivals),
      total(own, ({ hours }, hour) => (hours * (byHour[hour].perHour ?? 0)) / usual),
    );
  });
}

/** Pearson's chi-squared test of equal rates, which must also differ by enough to matter. */
function varies(all: readonly PeriodRate[]): boolean {
  const observed = all.filter(({ perHour }) => perHour !== null);
  const [arrivals, hours] = (['arrivals', 'hours'] as const).map((key) =>
    observed.reduce((sum, one) => sum + one[key], 0),
  );
  const statistic = observed.reduce(
    (sum, one) => sum + (one.arrivals - (one.hours * arrivals) / hours) ** 2 / ((one.hours * arrivals) / hours),
    0,
  );
  const degrees = observed.length - 1;
  return (
    degrees > 0 &&
    1 - jstat.lowRegGamma(degrees / 2, statistic / 2) < SIGNIFICANCE &&
    (statistic - degrees) / arrivals > LEAST_SPREAD ** 2
  );
}

/** How the arrivals in a column of timestamps fall over the day and the week, by the clock as it is written. */
export function arrivalPattern(selection: Selection, column: TimeColumn): ArrivalPattern {
  const { rows } = selection;
  const [, { clock, hasDates }] = selection.timestamps(column);
  const hours = present(Float64Array.from(rows, (row) => clock[row] / HOUR + SINCE_MONDAY));
  const byHour = hoursOf(hours, 24);
  const byWeekday = hasDates ? weekdaysOf(hours, byHour) : [];
  return { byHour, byWeekday, variesBy: varies(byWeekday) ? 'weekday' : varies(byHour) ? 'hour' : null };
}
