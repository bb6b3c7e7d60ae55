import { onlyKeys, positive } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { grouped } from '../../input/show.js';

const MAX_PERIODS = 1_000_000;

/** The periods for which `rates` counts arrivals. */
export interface RatesOptions {
  /** The length of a period in which the rate is taken to be constant, such as an hour. */
  readonly every: number;
  /** The length of a cycle, such as a day or a week. Without it, each period of the file has its own rate. */
  readonly repeat?: number | undefined;
}

export function checkRates(options: RatesOptions): void {
  onlyKeys('rates', options, ['every', 'repeat']);
  positive('rates: every', options.every);
  if (options.repeat !== undefined) positive('rates: repeat', options.repeat);
}

/** The number of the period that a time falls in. One within rounding of a period's start is in that period. */
const periodOf = (time: number, length: number): number => Math.floor(time / length + 1e-9);

/** How much of a span lies in the period that begins at `start`, in all the cycles. */
export function timeObserved([from, to]: readonly number[], start: number, width: number, repeat?: number): number {
  const upTo = (time: number): number => {
    const cycles = repeat === undefined ? 0 : periodOf(time, repeat);
    return cycles * width + Math.max(0, Math.min(width, time - cycles * (repeat ?? 0) - start));
  };
  return upTo(to) - upTo(from);
}

/**
 * The pairs of a timetable of arrival rates. Each is the count in its period, over the time for which that period was
 * observed within the `span`. A period that was never observed has the rate 0.
 */
export function ratesOf(
  times: Float64Array,
  span: readonly number[],
  { every, repeat }: RatesOptions,
): [number, number][] {
  const length = repeat ?? Math.max(span[1], every);
  const count = -periodOf(-length, every);
  if (count > MAX_PERIODS)
    throw new InputError(`rates: that makes ${grouped(count)} periods, and the limit is ${grouped(MAX_PERIODS)}`);
  const counts = new Float64Array(count);
  for (const time of times) {
    const phase = repeat === undefined ? time : Math.max(0, time - repeat * periodOf(time, repeat));
    counts[Math.min(count - 1, periodOf(phase, every))]++;
  }
  const pairs = Array.from(counts, (arrivals, nth): [number, number] => {
    const [start, width] = [nth * every, Math.min(every, length - nth * every)];
    return [start, arrivals === 0 ? 0 : arrivals / timeObserved(span, start, width, repeat)];
  });
  return repeat === undefined ? [...pairs, [length, 0]] : pairs;
}
