import { refuse } from '../input/checks.js';

export const TIME_UNITS = [
  'milliseconds',
  'seconds',
  'minutes',
  'hours',
  'days',
  'weeks',
  'months',
  'years',
] as const satisfies TimeUnit[];

/** What 1 on a model's clock stands for. */
export type TimeUnit = 'milliseconds' | 'seconds' | 'minutes' | 'hours' | 'days' | 'weeks' | 'months' | 'years';

// Lengths in milliseconds.
export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

/** Months and years have no one length. */
export const MILLISECONDS_IN: Readonly<Partial<Record<TimeUnit, number>>> = {
  milliseconds: 1,
  seconds: 1000,
  minutes: 60_000,
  hours: HOUR,
  days: DAY,
  weeks: WEEK,
};

export function timeUnit(name: string, unit: unknown): TimeUnit | undefined {
  if (unit === undefined || TIME_UNITS.includes(unit as TimeUnit)) return unit as TimeUnit | undefined;
  return refuse(name, `one of ${TIME_UNITS.join(', ')}`, unit);
}
