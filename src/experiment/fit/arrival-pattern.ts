import jstat from 'jstat';
import { type ArrivalLog, countsOf, dailyCountsOf } from '../../calendar/rates.js';
import { HOUR } from '../../calendar/time-unit.js';
import { MONDAY, WEEKDAYS } from '../../calendar/weekdays.js';

const SIGNIFICANCE = 0.005;
/** Rates count as constant if their standard deviation is less than this share of their mean. */
const LEAST_SPREAD = 0.1;

/** The arrivals in one hour of the day, or on one day of the week. */
export interface PeriodRate {
  readonly arrivals: number;
  /** For how many hours it was observed. */
  readonly hours: number;
  /** Null if it was not observed. */
  readonly perHour: number | null;
}

export interface ArrivalPattern {
  /**
   * The rate in each hour from midnight, over the weekdays that are open at that hour. Empty if the dates have no
   * times.
   */
  readonly byHour: readonly PeriodRate[];
  /** The rate on each weekday, from Monday. Empty if the times have no dates. */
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

/** A time scale in hours from a Monday's midnight, as a table's `rates` method counts them. */
const SCALE = { origin: MONDAY, unit: HOUR };

/**
 * A weekday's rate is the mean of its 24 hourly rates. A log can begin or end in the middle of a day, so if some hours
 * were never observed, the observed ones are weighted by how busy they usually are.
 */
function weekdaysOf(log: ArrivalLog, byHour: readonly PeriodRate[]): PeriodRate[] {
  const week = countsOf(log, SCALE, { every: 1, repeat: 168 }).map(({ arrivals, observed }) =>
    rate(arrivals, observed),
  );
  const usual = total(byHour, ({ perHour }) => perHour ?? 0) / byHour.filter(({ perHour }) => perHour !== null).length;
  return WEEKDAYS.map((_, day) => {
    const own = week.slice(24 * day, 24 * (day + 1));
    const arrivals = total(own, (hour) => hour.arrivals);
    const isWhole = arrivals > 0 && own.every(({ perHour }) => perHour !== null);
    const hours = isWhole
      ? (24 * arrivals) / total(own, ({ perHour }) => perHour ?? 0)
      : total(own, (hour, nth) => (hour.hours * (byHour[nth].perHour ?? 0)) / usual);
    return rate(arrivals, hours);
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

/** How a log's arrivals spread over the day and the week. `has` says whether its timestamps have times and dates. */
export function arrivalPattern(log: ArrivalLog, has: { times: boolean; days: boolean }): ArrivalPattern {
  const { counts } = dailyCountsOf(log, SCALE, 1);
  const hours = counts.map(({ arrivals, observed }) => rate(arrivals, observed));
  const [byHour, byWeekday] = [has.times ? hours : [], has.days ? weekdaysOf(log, hours) : []];
  return { byHour, byWeekday, variesBy: varies(byWeekday) ? 'weekday' : varies(byHour) ? 'hour' : null };
}
