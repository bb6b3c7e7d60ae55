import { countBelow, distinct } from './sorted.js';
import { DAY } from './time-unit.js';

const YEAR = 365 * DAY;
/** At most this share of a log's timestamps are strays. */
const MOST_STRAYS = 0.01;
/** Fewer timestamps than this do not show how long a usual gap is. */
const LEAST_FOR_GAPS = 20;
/** A placeholder lies this many years from the other dates, and this many times their span. */
const PLACEHOLDER_GAP = 20;

/** Whether the `strays` rows at one end of a log lie apart from the `rest`, given the gap between them. */
type IsApart = (gap: number, rest: { readonly span: number; readonly rows: number }, strays: number) => boolean;

/** A log's sorted timestamps, without the few at each end that lie apart. Many rows at one instant count as one. */
function trimmed(times: Float64Array, isApart: IsApart): Float64Array {
  const instants = distinct(times);
  const most = Math.max(1, Math.floor(MOST_STRAYS * instants.length));
  const rowsBefore = (nth: number): number => countBelow(times, instants[nth] ?? Infinity);
  // An end is judged against the middle of the log, so that a stray at the other end does not hide it.
  const [inner, outer] = instants.length > 3 ? [most, instants.length - 1 - most] : [0, instants.length - 1];
  const test = (gap: number, from: number, to: number, strays: number): boolean =>
    gap > DAY &&
    to > from &&
    isApart(gap, { span: instants[to] - instants[from], rows: rowsBefore(to + 1) - rowsBefore(from) }, strays);
  let [first, last] = [most, instants.length - 1 - most];
  while (first > 0 && !test(instants[first] - instants[first - 1], first, outer, rowsBefore(first))) first--;
  const isStrayAfter = (nth: number): boolean =>
    test(instants[nth + 1] - instants[nth], inner, nth, times.length - rowsBefore(nth + 1));
  while (last < instants.length - 1 && !isStrayAfter(last)) last++;
  return first === 0 && last === instants.length - 1 ? times : times.subarray(rowsBefore(first), rowsBefore(last + 1));
}

/** Whether some timestamps, in any order, lie too close together for one to be a placeholder. */
export function areClose(times: Float64Array): boolean {
  let [first, last] = [Infinity, -Infinity];
  for (let nth = 0; nth < times.length; nth++) {
    if (times[nth] < first) first = times[nth];
    if (times[nth] > last) last = times[nth];
  }
  return last - first <= PLACEHOLDER_GAP * YEAR;
}

/** Leaves out dates such as 1900-01-01 and 9999-12-31, which a system writes where it has no date. */
export const withoutPlaceholders = (times: Float64Array): Float64Array =>
  trimmed(times, (gap, { span }) => gap > PLACEHOLDER_GAP * Math.max(YEAR, span));

/** Leaves out the rows that lie over half a year from the others, as one with a mistyped year does. */
export const withoutDistant = (times: Float64Array): Float64Array =>
  trimmed(times, (gap, { span, rows }) => gap > Math.max(YEAR / 2, span) && rows >= 8);

/** When a log was saved: the last of its sorted timestamps, apart from a few that follow a gap twice as long as any before. */
export function savedAt(times: Float64Array): number {
  const instants = distinct(times);
  let last = instants.length - 1 - Math.ceil(MOST_STRAYS * instants.length);
  if (instants.length < LEAST_FOR_GAPS) return instants[instants.length - 1];
  let longest = 0;
  for (let nth = last >> 1; nth < last; nth++) longest = Math.max(longest, instants[nth + 1] - instants[nth]);
  while (instants[last + 1] - instants[last] <= 2 * longest) last++;
  return instants[last];
}

/** Leaves out the rows that lie beyond a gap in which a log that was being kept would surely have had some. */
export function withoutStrays(times: Float64Array): Float64Array {
  return trimmed(withoutDistant(times), (gap, { span, rows }, strays) => {
    const aDay = rows / (span / DAY + 1);
    return (gap / DAY - 1) * aDay >= 30 && strays <= Math.max(1, gap > 28 * DAY ? MOST_STRAYS * rows : aDay / 10);
  });
}
