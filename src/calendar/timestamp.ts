import { refuse } from '../input/checks.js';
import { type DateOrder, midnightOf, ordersOf } from './dates.js';
import { DAY } from './time-unit.js';

const TIME =
  /(\d{1,2}):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?(?:\s?([ap])\.?m\.?)?\s?(?:(Z|UTC|GMT)?([+-]\d\d?):?(\d\d)?|(Z|UTC|GMT))?$/iy;
const BEFORE_TIME = /(?:(?<=\d)T|\sat|\sklo|,)?\s*$/i;
const COMPACT_TIME = /^(\d{8}|\d{4}-\d\d-\d\d(?=T))[T ]?(\d\d)(\d\d)(\d\d)?(?!\d)/;
const DOTTED_TIME = /^(.{6,}[T ]\d\d?)[.h](\d\d)(?:\.(\d\d))?(?!\d)/;

/** Rewrites the time in 20310304T080500 or 14.03.2031 08.05 with colons. */
function withColons(text: string): string {
  return text
    .replace(COMPACT_TIME, (_, date, hours, minutes, seconds = '00') => `${date} ${hours}:${minutes}:${seconds}`)
    .replace(DOTTED_TIME, (_, start, minutes, seconds = '00') => `${start}:${minutes}:${seconds}`);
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
  const tens = cell[colon - 2];
  const start = colon - (tens >= '0' && tens <= '9' ? 2 : 1);
  TIME.lastIndex = start;
  const match = TIME.exec(cell);
  if (match === null || (match[5] && +match[1] > 12)) return ['', Number.NaN, Number.NaN];
  const hours = match[5] ? (+match[1] % 12) + (match[5].toLowerCase() === 'p' ? 12 : 0) : +match[1];
  const time = 1000 * (3600 * hours + 60 * +match[2] + +(match[3] ?? 0)) + (match[4] ? +`0.${match[4]}e3` : 0);
  const offset = match[7]
    ? (match[7][0] === '-' ? -60_000 : 60_000) * (60 * Math.abs(+match[7]) + +(match[8] ?? 0))
    : match[9]
      ? 0
      : Number.NaN;
  return [cell.slice(0, start), time <= DAY ? time : Number.NaN, offset];
}

/** The date that `partsOf` gives, without what led to its time. 310304 becomes 31-03-04. */
export const bareDate = (date: string): string =>
  date.replace(BEFORE_TIME, '').replace(/^(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3');

/**
 * A date or a timestamp that the user gave as `name`, in milliseconds from 1970 by the clock as it is written.
 * Refuses one such as 3/4/2031, unless its `order` is known.
 */
export function instantOf(name: string, given: unknown, order?: DateOrder): number {
  const [before, time] = partsOf(typeof given === 'string' ? given.trim() : '');
  const date = bareDate(before);
  const orders = order ? [order] : ordersOf(date);
  const instant = orders.length < 2 ? midnightOf(date, orders[0] ?? 'dmy') + time : Number.NaN;
  return Number.isNaN(instant) ? refuse(name, "a text such as '2031-03-05' or '2031-03-05 09:30'", given) : instant;
}

/** The midnight that begins the day of an instant. */
export const midnightBefore = (instant: number): number => DAY * Math.floor(instant / DAY);
