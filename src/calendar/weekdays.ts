import { DAY } from './time-unit.js';

/** Weekdays are numbered from 0 for Monday. */
export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** The start of a Monday, which stands in for time 0 where there is no date. */
export const MONDAY = Date.UTC(1970, 0, 5);

const GROUPS: Readonly<Record<string, string>> = { weekday: 'mon-fri', weekend: 'sat-sun', daily: 'mon-sun' };

/** The remainder of a division, which is never negative. */
export const modulo = (value: number, length: number): number => value - length * Math.floor(value / length);

export const weekdayOf = (instant: number): number => modulo(Math.floor((instant - MONDAY) / DAY), 7);

/** The weekday that a word such as Tu, Tues or Tuesdays names; -1 for any other word. */
export function weekdayNamed(word: string): number {
  const start = word.trim().replace(/\.$/, '').toLowerCase();
  if (start === 'weds') return 2;
  return start.length < 2 ? -1 : WEEKDAYS.findIndex((name) => `${name.toLowerCase()}s`.startsWith(start));
}

/** The weekdays in a text such as "Sat", "Mon-Fri", "Tue, Thu" or "Weekends". Null if it is anything else. */
export function weekdaysIn(text: string): number[] | null {
  const ranges = text
    .trim()
    .toLowerCase()
    .replace(/\bevery ?day\b/, 'daily')
    .replace(/\b(weekday|weekend|daily)s?\b/g, (_, group) => GROUPS[group])
    .replace(/\s*([-–—]|\bto\b)\s*/g, '-')
    .split(/(?:[,;/&+\s]|\band\b)+/)
    .map((range) => range.split('-').map(weekdayNamed));
  if (ranges.some((ends) => ends.length > 2 || ends.includes(-1))) return null;
  const days = ranges.flatMap(([first, last = first]) =>
    Array.from({ length: modulo(last - first, 7) + 1 }, (_, nth) => (first + nth) % 7),
  );
  return [...new Set(days)];
}

/** Some weekdays, in rising order, as a text that `weekdaysIn` reads: "Mon-Wed, Sat". */
export function weekdaysText(days: readonly number[]): string {
  const short = (day: number): string => WEEKDAYS[day].slice(0, 3);
  const firsts = days.filter((day) => !days.includes(day - 1));
  const lasts = days.filter((day) => !days.includes(day + 1));
  return firsts.map((day, nth) => (day === lasts[nth] ? short(day) : `${short(day)}-${short(lasts[nth])}`)).join(', ');
}
