import { checkDataOptions, type DataOptions } from '../model/data/options.js';
import { wholeFlag } from './flag-values.js';

/** The flags that say how to read a data file. */
export interface ReadingFlags extends Omit<DataOptions, 'header' | 'totals' | 'dates'> {
  dates?: string;
  header?: string;
  totals?: string;
}

export function readingOptions({
  sheet,
  header,
  decimal,
  dates,
  durations,
  start,
  zone,
  totals,
}: ReadingFlags): DataOptions {
  const line = header === undefined ? header : header !== 'false' && wholeFlag('--header', header, 1);
  return checkDataOptions('--', {
    sheet,
    header: line,
    decimal,
    dates: (dates === 'false' ? false : dates) as DataOptions['dates'],
    durations,
    start,
    zone,
    totals: (totals === 'false' ? false : totals) as false | undefined,
  });
}
