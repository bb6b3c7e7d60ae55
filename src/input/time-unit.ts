import { refuse } from './checks.js';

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

const DAY = 86_400;

/** Months and years have no one length. */
export const SECONDS_IN: Readonly<Partial<Record<TimeUnit, number>>> = {
  milliseconds: 0.001,
  seconds: 1,
  minutes: 60,
  hours: 3600,
  days: DAY,
  weeks: 7 * DAY,
};

export function timeUnit(name: string, unit: unknown): TimeUnit | undefined {
  if (unit === undefined || TIME_UNITS.includes(unit as TimeUnit)) return unit as TimeUnit | undefined;
  return refuse(name, `one of ${TIME_UNITS.join(', ')}`, unit);
}

/** Whether times in a unit read as a day and a time of day. */
export function hasClock(unit: TimeUnit | undefined): unit is 'seconds' | 'minutes' | 'hours' | 'days' {
  return unit === 'seconds' || unit === 'minutes' || unit === 'hours' || unit === 'days';
}

/** A time for people: "day 2, 09:30", with seconds unless they are 0. Time 0 is the midnight that begins day 1. */
export function timeText(time: number, unit: TimeUnit | undefined): string {
  if (!hasClock(unit) || !(Math.abs(time) < 1e10)) return `${Number(time.toPrecision(7))}${unit ? ` ${unit}` : ''}`;
  // A clock shows the second that has begun. The margin is for times such as 0.1 × 3.
  const seconds = Math.floor(time * (SECONDS_IN[unit] as number) + 1e-4);
  const day = Math.floor(seconds / DAY);
  const within = seconds - day * DAY;
  const parts = [Math.floor(within / 3600), Math.floor(within / 60) % 60, ...(within % 60 > 0 ? [within % 60] : [])];
  return `day ${day + 1}, ${parts.map((part) => String(part).padStart(2, '0')).join(':')}`;
}

/** `timeText`, to follow "at" or "until". */
export function momentText(time: number, unit: TimeUnit | undefined): string {
  return `${unit ? '' : 'time '}${timeText(time, unit)}`;
}
