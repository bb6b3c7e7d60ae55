import { DAY, MILLISECONDS_IN, type TimeUnit } from './time-unit.js';

/** All that is needed to put a model's times into words. It is plain data. */
export interface Clock {
  readonly unit?: TimeUnit | undefined;
  /** The date and time at time 0, as ISO text. A model that has no date lacks it. */
  readonly date?: string | undefined;
}

const two = (number: number): string => (number < 10 ? `0${number}` : `${number}`);
/** Times come in runs on one day, and writing the date is most of the work. */
let lastDay = { start: Number.NaN, text: '' };

/** An instant as ISO text with no offset, such as 2031-03-04T08:05:00. */
export function isoText(instant: number): string {
  const start = DAY * Math.floor(Math.round(instant) / DAY);
  if (start !== lastDay.start) lastDay = { start, text: new Date(start).toISOString().split('T')[0] };
  const time = Math.round(instant) - start;
  const [seconds, rest] = [Math.floor(time / 1000), time % 1000];
  const fraction = rest > 0 ? `.${String(rest).padStart(3, '0')}` : '';
  return `${lastDay.text}T${two(Math.floor(seconds / 3600))}:${two(Math.floor(seconds / 60) % 60)}:${two(seconds % 60)}${fraction}`;
}

/** The day of an instant, such as 2031-03-04. */
export const dayText = (instant: number): string => isoText(instant).split('T')[0];

/** Whether times in a unit read as a day and a time of day. */
export function hasClock(unit: TimeUnit | undefined): unit is 'seconds' | 'minutes' | 'hours' | 'days' {
  return unit === 'seconds' || unit === 'minutes' || unit === 'hours' || unit === 'days';
}

/** JavaScript has no dates much beyond this many milliseconds. */
const FURTHEST = 8e15;

/** A time for people: "Thu 9 Feb, 09:30", or without a date "day 2, 09:30". Seconds are shown unless they are 0. */
export function timeText(time: number, { unit, date }: Clock): string {
  if (!hasClock(unit) || !(Math.abs(time) < 1e10)) return `${Number(time.toPrecision(7))}${unit ? ` ${unit}` : ''}`;
  // A clock shows the second that has begun. The margin is for times such as 0.1 × 3.
  const passed = 1000 * Math.floor(time * ((MILLISECONDS_IN[unit] as number) / 1000) + 1e-4);
  const instant = date === undefined ? Number.NaN : Date.parse(`${date}Z`) + passed;
  const isDated = Math.abs(instant) < FURTHEST;
  const [weekday, day, month, , clock] = new Date(isDated ? instant : passed % DAY).toUTCString().split(/,? /);
  const dayName = isDated ? `${weekday} ${Number(day)} ${month}` : `day ${Math.floor(passed / DAY) + 1}`;
  return `${dayName}, ${clock.replace(/:00$/, '')}`;
}

/** `timeText`, to follow "at" or "until". */
export function momentText(time: number, clock: Clock): string {
  return `${clock.unit ? '' : 'time '}${timeText(time, clock)}`;
}
