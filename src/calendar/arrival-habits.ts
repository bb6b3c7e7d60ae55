import { sum } from 'simple-statistics';
import { clipped, daySpan, daysIn, lengthOf } from './coverage.js';
import type { ArrivalLog, RatesOptions, Scale } from './rates.js';
import { resolutionOf, slice } from './sorted.js';
import type { StepFunction } from './step-function.js';
import { DAY, HOUR, WEEK } from './time-unit.js';
import type { Timetable } from './timetable.js';
import { modulo, weekdayOf } from './weekdays.js';

/** With fewer degrees of freedom than this, a log says too little about the spread between its days. */
const LEAST_DEGREES = 5;
/** With this many of each weekday, a day is drawn from those of its own weekday. */
const LEAST_ALIKE = 12;
/** Days count as those of a Poisson process if their dispersion is this near to 1, and within three standard errors of it. */
const SLIGHT = 0.25;
/** Busy days come in spells if a day's correlation with the next is above this, and above three standard errors. */
const LEAST_CORRELATION = 0.2;
const LEAST_WEEKS = 4;
/** Arrivals count as evenly spaced if this many gaps show a jitter below this. */
const [LEAST_GAPS, EVEN] = [100, 0.6];

/** How a log's arrivals differ from those of a Poisson process with the same rates. */
export interface Habits {
  /** How long after midnight one of its days begins, in milliseconds. A busy night is kept in one day. */
  readonly dawn: number;
  /**
   * For each weekday from Monday, the surprises to draw from. A surprise is a day's count less its expected count, over
   * the root of that expected count. Null if the log has too few days, or they vary as chance would make them.
   */
  readonly surprises: readonly (readonly number[])[] | null;
  /**
   * If busy days come in spells, as at the end of a month: the weekday on which the log's weeks begin. Each list of
   * surprises then has one for each of those weeks, in order. Otherwise null.
   */
  readonly spellsFrom: number | null;
  /** The variance of the surprises, which is 1 for a Poisson process, and its degrees of freedom. */
  readonly dispersion: number;
  readonly degrees: number;
  /** How often 1, 2, 3, … come together. */
  readonly groups: readonly number[];
  /** The variance of the gaps within a day, over that of a Poisson process. It is below 1 for evenly spaced arrivals, such as appointments. */
  readonly jitter: number;
}

/** For each data table: a function that gives the rates and the habits of the arrivals in a column. */
export const habitReaders = new WeakMap<
  object,
  (column: string | readonly [string, string], options: Partial<RatesOptions>) => Habits & { rates: Timetable }
>();

/** How many arrivals some rates give between two times. */
export function expectedIn(rates: StepFunction, from: number, to: number): number {
  let total = 0;
  for (let span = rates.spanAt(from); rates.startOf(span) < to; span++)
    total += rates.valueIn(span) * (Math.min(to, rates.startOf(span + 1)) - Math.max(from, rates.startOf(span))) || 0;
  return total;
}

/** Midnight, unless the hours around it are busy. It is then the hour with the fewest arrivals within two hours of it. */
function dawnOf(times: Float64Array): number {
  const counts = new Array<number>(24).fill(0);
  for (const time of times) counts[Math.floor(modulo(time, DAY) / HOUR)]++;
  const around = counts.map((_, hour) => sum([-2, -1, 0, 1].map((step) => counts[modulo(hour + step, 24)])));
  const least = Math.min(...around);
  const isBusy = Math.min(counts[23], counts[0]) > 0 && around[0] > times.length / 6 && around[0] > 2 * least;
  return isBusy ? HOUR * around.indexOf(least) : 0;
}

/** The start of each day that a log touches. */
const daysOf = ({ spans }: ArrivalLog, dawn: number): number[] =>
  daysIn(spans.map(([from, to]) => [from - dawn, to - dawn])).map((midnight) => midnight + dawn);

function spreadOf(
  log: ArrivalLog,
  dawn: number,
  rates: StepFunction,
  { origin, unit }: Scale,
  repeat: number,
): Omit<Habits, 'dawn' | 'groups' | 'jitter'> {
  const { times, spans } = log;
  const days = daysOf(log, dawn).flatMap((day) => {
    const expected = expectedIn(rates, (day - origin) / unit, (day + DAY - origin) / unit);
    if (lengthOf(clipped(spans, daySpan(day))) < DAY || expected < 1e-6) return [];
    const surprise = (slice(times, ...daySpan(day)).length - expected) / Math.sqrt(expected);
    return [{ day, surprise }];
  });
  // The rates were fitted to these very days, which brings each day closer to them than a new one would be.
  const fitted = new Set(days.map(({ day }) => Math.floor(day / DAY) % Math.ceil(repeat / DAY - 1e-9))).size;
  const degrees = days.length - fitted;
  if (degrees < LEAST_DEGREES) return { surprises: null, spellsFrom: null, dispersion: 1, degrees: 0 };
  const widened = (some: typeof days): number[] =>
    some.map(({ surprise }) => surprise * Math.sqrt(days.length / degrees));
  const all = widened(days);
  const squares = sum(all.map((surprise) => surprise ** 2));
  const correlation = sum(all.slice(1).map((surprise, nth) => surprise * all[nth])) / squares;
  const weekOf = (day: number): number => Math.floor((day - days[0].day) / WEEK);
  const weeks = weekOf(days[days.length - 1].day) + 1;
  const hasSpells = weeks >= LEAST_WEEKS && correlation > Math.max(LEAST_CORRELATION, 3 / Math.sqrt(days.length));
  const surprises = Array.from({ length: WEEK / DAY }, (_, weekday) => {
    const alike = days.filter(({ day }) => weekdayOf(day) === weekday);
    if (!hasSpells) return alike.length >= LEAST_ALIKE ? widened(alike) : all;
    const byWeek = new Array<number>(weeks).fill(0);
    for (const [nth, surprise] of widened(alike).entries()) byWeek[weekOf(alike[nth].day)] = surprise;
    return byWeek;
  });
  const spellsFrom = hasSpells ? weekdayOf(days[0].day) : null;
  return { surprises, spellsFrom, dispersion: squares / days.length, degrees };
}

/**
 * Rows with the same timestamp came together, except for those that share one by chance because it is rounded. The share
 * of an hour's timestamps that are in use tells how many separate arrivals it had.
 */
function groupsOf(times: Float64Array): number[] {
  const slots = HOUR / resolutionOf(times);
  if (slots < 12) return [1];
  const [ties, usedByHour] = [[0], new Map<number, number>()];
  for (let [first, next] = [0, 1]; first < times.length; first = next++) {
    while (times[next] === times[first]) next++;
    ties[next - first - 1] = (ties[next - first - 1] ?? 0) + 1;
    const hour = Math.floor(times[first] / HOUR);
    usedByHour.set(hour, (usedByHour.get(hour) ?? 0) + 1);
  }
  let [separate, stamps] = [0, 0];
  for (const used of usedByHour.values()) {
    stamps += used;
    for (let taken = 0; taken < used; taken++) separate += slots / (slots - taken);
  }
  const [companions, tied] = [times.length - separate, times.length - stamps];
  if (companions < 0.02 * times.length + 3 * Math.sqrt(separate - stamps)) return [1];
  const groups = Array.from(ties, (count = 0) => (count * companions) / tied);
  return groups.with(0, groups[0] + times.length * (1 - companions / tied));
}

/** Each gap is measured in the arrivals that the rates expect in it, and compared with the mean of its day. */
function jitterOf(log: ArrivalLog, dawn: number, rates: StepFunction, { origin, unit }: Scale): number {
  let [squares, expected] = [0, 0];
  for (const day of daysOf(log, dawn)) {
    const own = slice(log.times, ...daySpan(day)).map((time) => (time - origin) / unit);
    const gaps = own.subarray(1).map((time, nth) => expectedIn(rates, own[nth], time));
    const mean = gaps.reduce((total, gap) => total + gap, 0) / gaps.length;
    if (!(mean > 0)) continue;
    for (const gap of gaps) squares += (gap / mean - 1) * (gap / mean - 1);
    expected += (gaps.length * (gaps.length - 1)) / (gaps.length + 1);
  }
  return expected >= LEAST_GAPS && squares < EVEN * expected ? squares / expected : 1;
}

/** `repeat` is the length of the cycle of the `rates`, in milliseconds. */
export function habitsOf(log: ArrivalLog, rates: StepFunction, scale: Scale, repeat: number): Habits {
  const [groups, dawn] = [groupsOf(log.times), dawnOf(log.times)];
  const spread = { dawn, ...spreadOf(log, dawn, rates, scale, repeat) };
  if (groups.length > 1) return { ...spread, groups, jitter: 1 };
  const isChance =
    spread.spellsFrom === null && Math.abs(spread.dispersion - 1) < Math.min(SLIGHT, 3 * Math.sqrt(2 / spread.degrees));
  return { ...spread, ...(isChance && { surprises: null }), groups, jitter: jitterOf(log, dawn, rates, scale) };
}
