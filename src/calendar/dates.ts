import { monthNamed } from './months.js';

/** The order of day, month and year in a date such as 3/4/2031. */
export type DateOrder = 'dmy' | 'mdy' | 'ymd';

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+/i;
const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const FORMS = [
  '\\d{1,4}(?<mark>[-/.]) ?\\d{1,2}\\k<mark> ?\\d{1,4}(?!\\d|\\.\\d)',
  `\\d{1,2}[a-z]{0,2}[-/. ]*${MONTH}[-/., ]*\\d{2}`,
  `${MONTH}[-/. ]+\\d{1,2}[a-z]{0,2}[-/, ]+\\d{2}`,
  `\\d{4}[-/. ]+${MONTH}[-/. ]+\\d`,
  // With its day and its whole year around it, a word in any language is taken for a month.
  '\\d{1,2}[-/. ]+(de )?\\p{L}{3,}[-/., ]+(de )?(19|20)\\d\\d\\b',
  '\\d{8}T\\d{2}',
];
const DATED = new RegExp(`${WEEKDAY.source.replace('^', '^(')})?(${FORMS.join('|')})`, 'iu');

/** Whether a text begins with a date. */
export const isDated = (text: string): boolean => DATED.test(text);

/** The start of a day, or NaN if there is no such day. A year of two digits lies from 1961 to 2060. */
function midnightAt(year: string, month: number, day: string): number {
  if (!/^(\d\d){1,2}$/.test(year) || !/^\d\d?$/.test(day)) return Number.NaN;
  const date = new Date(0);
  const century = year.length > 2 ? 0 : Number(year) > 60 ? 1900 : 2000;
  date.setUTCFullYear(century + Number(year), month - 1, Number(day));
  return date.getUTCMonth() === month - 1 ? date.getTime() : Number.NaN;
}

/** The midnight of a date, in milliseconds from 1970 on a clock with no time zone. NaN if there is no such date. */
export function midnightOf(date: string, order: DateOrder): number {
  const bare = date
    .replace(WEEKDAY, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b| de(?= )/gi, '')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1 $2 $3');
  const parts = bare.match(/\d+|[^-/., \d]+/g) ?? [];
  if (parts.length !== 3) return Number.NaN;
  const named = parts.findIndex((part) => !/\d/.test(part));
  const own = named === 0 ? 'mdy' : parts[0].length === 4 ? 'ymd' : named > 0 ? 'dmy' : order;
  const [year, month, day] = [...'ymd'].map((field) => parts[own.indexOf(field)]);
  return midnightAt(year, named < 0 ? Number(month) : monthNamed(month), day);
}

/** The orders in which a date can be read. Empty if it needs none, as 2031-03-04, 4 Mar 2031 and 3/3/2031 do. */
export function ordersOf(date: string): DateOrder[] {
  const [, first, mark, second, year] = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d+)$/.exec(date.replace(WEEKDAY, '')) ?? [];
  if (first === undefined) return [];
  const orders: DateOrder[] = mark === '-' && year.length < 4 ? ['dmy', 'mdy', 'ymd'] : ['dmy', 'mdy'];
  if (orders.length === 2 && Number(first) === Number(second)) return [];
  return orders.filter((order) => !Number.isNaN(midnightOf(date, order)));
}
