import { finite, onlyKeys, positive, refuse } from './checks.js';
import { InputError } from './input-error.js';
import { type Shift, staffingOf } from './shifts.js';
import { isAt } from './time-rounding.js';

/** The options of a `Timetable`. */
export interface TimetableOptions {
  /** The length of a cycle, such as a day. Without it, the last value stays. */
  repeat?: number | undefined;
}

/**
 * A value that changes at set times: an arrival rate, or the staff on duty.
 * @example
 * ```ts
 * import { Timetable } from 'sandtable';
 *
 * const staff = new Timetable([[9, 2], [17, 0]], { repeat: 24 });
 * console.log(staff.at(24 + 10)); // 2
 * ```
 */
export class Timetable<T = number> {
  /** @internal */
  readonly values: readonly T[];
  /** @internal Infinity if it does not repeat. */
  readonly period: number;
  /** @internal When each value begins. */
  readonly times: readonly number[];
  /** The span that was last asked for, and so most likely will be again. */
  private latest = 0;

  /** Each pair is `[from, value]`. A repeating timetable has its last value until its first time comes round. */
  constructor(
    pairs: readonly (readonly [from: number, value: T] | readonly (T & number)[])[],
    options: TimetableOptions = {},
  ) {
    onlyKeys('Timetable', options, ['repeat']);
    if (!Array.isArray(pairs) || pairs.length === 0) refuse('Timetable: the pairs', 'a list of [from, value]', pairs);
    const { repeat = Infinity } = options;
    this.period = repeat === Infinity ? repeat : positive('Timetable: repeat', repeat);
    this.times = Array.from(pairs, (pair, nth) => {
      const place = `Timetable: pair ${nth + 1}`;
      if (!Array.isArray(pair) || pair.length !== 2 || pair[1] === undefined) refuse(place, '[from, value]', pair);
      const from = finite(`${place}: from`, pair[0]);
      if (nth > 0 && from <= pairs[nth - 1][0]) refuse(`${place}: from`, `later than ${pairs[nth - 1][0]}`, from);
      if (repeat < Infinity && (from < 0 || from >= repeat))
        refuse(`${place}: from`, `0 or more, and below repeat (${repeat})`, from);
      return from;
    });
    this.values = pairs.map(([, value]) => value as T);
  }

  /**
   * How many are at work, from a list of shifts or the `rows` of a data file. Where shifts overlap, their counts add up.
   * With `repeat`, a shift can end at the end of the cycle, or in the next one.
   */
  static shifts(
    shifts: readonly (Shift | Readonly<Record<string, unknown>>)[],
    options: TimetableOptions = {},
  ): Timetable {
    onlyKeys('Timetable.shifts', options, ['repeat']);
    const { repeat = Infinity } = options;
    return new Timetable(
      staffingOf(shifts, repeat === Infinity ? repeat : positive('Timetable.shifts: repeat', repeat)),
      options,
    );
  }

  /** The value at a time. At the time of a change, or within rounding of it, that is the new one. Throws for a time before it begins. */
  at(time: number): T {
    return this.valueIn(this.spanInForce(finite('Timetable.at: the time', time)));
  }

  /** @internal `spanAt`, but a time within rounding of the next change counts as that change. */
  spanInForce(time: number): number {
    if (isAt(time, this.times[0])) return 0;
    const span = this.spanAt(time);
    return isAt(time, this.startOf(span + 1)) ? span + 1 : span;
  }

  /** @internal The stretches between changes are numbered from 0, on through all the cycles. */
  spanAt(time: number): number {
    const { times, period, latest } = this;
    if (this.startOf(latest) <= time && time < this.startOf(latest + 1)) return latest;
    if (period === Infinity && time < times[0])
      throw new InputError(
        `the timetable begins at ${times[0]}, and has no value for time ${time}; add a pair for that`,
      );
    // A cycle to either side covers the rounding of the division.
    const cycle = Math.floor(time / period);
    let [low, high] = period === Infinity ? [0, times.length] : [cycle - 2, cycle + 2].map((nth) => nth * times.length);
    if (!Number.isSafeInteger(2 * high)) throw new InputError(`time ${time} is too far for a repeat of ${period}`);
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (this.startOf(middle) <= time) low = middle;
      else high = middle;
    }
    this.latest = low;
    return low;
  }

  /** @internal It is worked out afresh for each span, so rounding errors never add up. */
  startOf(span: number): number {
    const { times, period } = this;
    if (period === Infinity) return span < times.length ? times[span] : Infinity;
    const cycle = Math.floor(span / times.length);
    return cycle * period + times[span - cycle * times.length];
  }

  /** @internal */
  valueIn(span: number): T {
    const { values } = this;
    return values[span - Math.floor(span / values.length) * values.length];
  }
}
