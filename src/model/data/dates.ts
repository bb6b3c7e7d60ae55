import { DateTime } from 'luxon';
import type { DataOptions } from './options.js';

export type DateOrder = NonNullable<DataOptions['dates']>;

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+/i;
const FORMATS: Readonly<Record<DateOrder | 'named', readonly string[]>> = {
  dmy: ['d M yyyy', 'd M yy'],
  mdy: ['M d yyyy', 'M d yy'],
  ymd: ['yyyy M d', 'yy M d'],
  named: ['d MMM yyyy', 'MMM d yyyy', 'd MMM yy', 'MMM d yy'],
};

/** The midnight of a date, in milliseconds on a clock with no time zone; NaN if there is no such date. */
export function midnightOf(date: string, order: DateOrder | undefined): number {
  const words = date
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b|(?<=[a-z]{3})[a-z]+/gi, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3')
    .replace(/[-/., ]+/g, ' ')
    .trim();
  const formats = /[a-z]/i.test(words)
    ? FORMATS.named
    : /^\d{4} /.test(words)
      ? FORMATS.ymd
      : order
        ? FORMATS[order]
        : [];
  const readings = formats.map((format) => DateTime.fromFormat(words, format, { zone: 'utc', locale: 'en-US' }));
  return readings.find(({ isValid }) => isValid)?.toMillis() ?? Number.NaN;
}

/** The orders in which a date can be read. Empty if it needs none, as 2031-03-04, 4 Mar 2031 and 3/3/2031 do. */
export function ordersOf(date: string): DateOrder[] {
  const [, first, mark, second, year] = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d+)$/.exec(date.replace(WEEKDAY, '')) ?? [];
  if (first === undefined) return [];
  const orders: DateOrder[] = mark === '-' && year.length < 4 ? ['dmy', 'mdy', 'ymd'] : ['dmy', 'mdy'];
  if (orders.length === 2 && Number(first) === Number(second)) return [];
  return orders.filter((order) => !Number.isNaN(midnightOf(date, order)));
}
