import { refuse } from '../input/checks.js';
import { type DateOrder, midnightOf, ordersOf } from './dates.js';
import { DAY } from './time-unit.js';

const AFTER_TIME = /^(?:\s?([ap])\.?m\.?)?\s?(?:(Z|UTC|GMT)?([+-]\d\d?):?(\d\d)?|(Z|UTC|GMT))?$/i;
const BEFORE_TIME = /(?:(?<=\d)T|\sat|\sklo|,)?\s*$/i;
const COMPACT_TIME = /^(\d{8}|\d{4}-\d\d-\d\d(?=T))[T ]?(\d\d)(\d\d)(\d\d)?(?!\d)/;
const DOTTED_TIME = /^(.{6,}[T ]\d\d?)[.h](\d\d)(?:\.(\d\d))?(?!\d)/;

/** Rewrites the time in 20310304T080500 or 14.03.2031 08.05 with colons. */
function withColons(text: string): string {
  return text
    .replace(COMPACT_TIME, (_, date, hours, minutes, seconds = '00') => `${date} ${hours}:${minutes}:${seconds}`)
    .replace(DOTTED_TIME, (_, start, minutes, seconds = '00') => `${start}:${minutes}:${seconds}`);
}

/** What follows the digits of a time: the half of the day in hours, if it names one, and the offset from UTC. */
interface Ending {
  readonly text: string;
  readonly half: 0 | 12 | null;
  readonly offset: number;
}

/** Null for a text that cannot follow a time. */
function endingOf(text: string): Ending | null {
  const [whole, half, , hours, minutes = 0, utc] = AFTER_TIME.exec(text) ?? [];
  if (whole === undefined) return null;
  const sign = hours?.[0] === '-' ? -60_000 : 60_000;
  const offset = hours ? sign * (60 * Math.abs(+hours) + +minutes) : utc ? 0 : Number.NaN;
  return { text, half: half ? (/p/i.test(half) ? 12 : 0) : null, offset };
}

/** Most timestamps of a log end as the one before did. */
let latestEnding: Ending | null = null;

/** NaN if there is no digit there. */
function digitAt(text: string, index: number): number {
  const digit = index >= 0 && index < text.length ? text.charCodeAt(index) - 48 : -1;
  return digit >= 0 && digit <= 9 ? digit : Number.NaN;
}

/** The minutes or seconds that follow a colon. NaN unless they are from 00 to 59. */
function sixtiethsAt(text: string, colon: number): number {
  const count = 10 * digitAt(text, colon + 1) + digitAt(text, colon + 2);
  return count < 60 ? count : Number.NaN;
}

/**
 * Splits a timestamp into what stands before its time, the milliseconds since that midnight, and how far it is ahead of
 * UTC. The time is NaN if there is no such time, and the offset if the text has none.
 */
export function partsOf(text: string): [date: string, time: number, offset: number] {
  const first = text.indexOf(':');
  // A colon that follows a sign may belong to the offset.
  const cell = first < 0 || text[first - 3] === '+' || text[first - 3] === '-' ? withColons(text) : text;
  const colon = cell === text ? first : cell.indexOf(':');
  if (colon < 0) return [cell, cell === '' ? Number.NaN : 0, Number.NaN];
  const tens = digitAt(cell, colon - 2);
  const written = 10 * (tens || 0) + digitAt(cell, colon - 1);
  const hasSeconds = cell[colon + 3] === ':';
  const seconds = 60 * sixtiethsAt(cell, colon) + (hasSeconds ? sixtiethsAt(cell, colon + 3) : 0);
  let [end, fraction] = [colon + (hasSeconds ? 6 : 3), 0];
  if (hasSeconds && end < cell.length && (cell[end] === '.' || cell[end] === ',') && digitAt(cell, end + 1) >= 0) {
    const from = end + 1;
    for (end = from; digitAt(cell, end) >= 0; end++) fraction = 10 * fraction + digitAt(cell, end);
    fraction = end - from <= 3 ? fraction * [100, 10, 1][end - from - 1] : +`0.${cell.slice(from, end)}e3`;
  }
  const rest = cell.slice(end);
  const ending = rest === latestEnding?.text ? latestEnding : endingOf(rest);
  if (ending === null || Number.isNaN(written + seconds) || (ending.half !== null && written > 12))
    return ['', Number.NaN, Number.NaN];
  latestEnding = ending;
  const { half, offset } = ending;
  const time = 1000 * (3600 * (half === null ? written : (written % 12) + half) + seconds) + fraction;
  return [cell.slice(0, colon - (tens >= 0 ? 2 : 1)), time <= DAY ? time : Number.NaN, offset];
}

/** The date that `partsOf` gives, without what led to its time. 310304 becomes 31-03-04. */
export const bareDate = (date: string): string =>
  date.replace(BEFORE_TIME, '').replace(/^(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3');

/** Gives how far a clock is ahead of UTC at an instant, in milliseconds. */
export type OffsetAt = (utc: number) => number;

/**
 * A date or a timestamp that the user gave as `name`, in milliseconds from 1970 by the clock as it is written.
 * Refuses one such as 3/4/2031, unless its `order` is known. One with an offset from UTC is moved to the clock whose own
 * offsets `offsetAt` gives, if there is one.
 */
export function instantOf(name: string, given: unknown, order?: DateOrder, offsetAt?: OffsetAt): number {
  const [before, time, offset] = partsOf(typeof given === 'string' ? given.trim() : '');
  const date = bareDate(before);
  const orders = order ? [order] : ordersOf(date);
  const instant = orders.length < 2 ? midnightOf(date, orders[0] ?? 'dmy') + time : Number.NaN;
  if (Number.isNaN(instant)) refuse(name, "a text such as '2031-03-05' or '2031-03-05 09:30'", given);
  return offsetAt && !Number.isNaN(offset) ? instant + (offsetAt(instant - offset) - offset || 0) : instant;
}

/** The midnight that begins the day of an instant. */
export const midnightBefore = (instant: number): number => DAY * Math.floor(instant / DAY);
