import { InputError } from '../input/input-error.js';
import { grouped } from '../input/show.js';
import { countBelow } from './sorted.js';
import { isAt, roundingOf } from './time-rounding.js';
import { modulo } from './weekdays.js';

export const MAX_SPANS = 1_000_000;

/** A stretch of time, from one time up to, but not including, another. */
export type Span = readonly [from: number, to: number];

/** A timetable's values on one model's clock. The stretches between changes are numbered from 0, on through all the cycles. */
export class StepFunction<T = number> {
  /** From this time on, every cycle is alike. */
  readonly regularFrom: number = -Infinity;
  /** The span that was last asked for, and so most likely will be again. */
  private latest = 0;
  /** The working time from the first change of a cycle to each later one, and to the next cycle's first. */
  private sums: number[] | undefined;
  /** The least and the greatest of the last values, by how many of them are taken. */
  private ranges: [number, number][] | undefined;

  constructor(
    /** When each value begins. The first can be -Infinity, if its value is 0. */
    readonly times: readonly number[],
    readonly values: readonly T[],
    /** Infinity if it does not repeat. */
    readonly period: number,
  ) {}

  /** `spanAt`, but a time within rounding of the next change counts as that change. */
  spanInForce(time: number): number {
    if (this.period === Infinity && isAt(time, this.times[0])) return 0;
    const span = this.spanAt(time);
    return isAt(time, this.startOf(span + 1)) ? span + 1 : span;
  }

  spanAt(time: number): number {
    const { times, period, latest } = this;
    if (this.startOf(latest) <= time && time < this.startOf(latest + 1)) return latest;
    if (this.startOf(latest + 1) <= time && time < this.startOf(latest + 2)) return ++this.latest;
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

  /** When a span begins. It is worked out afresh for each, so rounding errors never add up. */
  startOf(span: number): number {
    const { times, period } = this;
    if (period === Infinity) return span < times.length ? times[span] : Infinity;
    const cycle = Math.floor(span / times.length);
    return cycle * period + times[span - cycle * times.length];
  }

  valueIn(span: number): T {
    return this.values[modulo(span, this.values.length)];
  }

  /** The least and the greatest value that can still come after a span. */
  rangeAfter(span: number): [least: number, most: number] {
    if (this.ranges === undefined) {
      this.ranges = [[Infinity, 0]];
      for (const value of this.values.toReversed()) {
        const [least, most] = this.ranges[this.ranges.length - 1];
        this.ranges.push([Math.min(least, Number(value)), Math.max(most, Number(value))]);
      }
    }
    const { length } = this.values;
    return this.ranges[this.period < Infinity ? length : Math.max(0, Math.min(length, length - 1 - span))];
  }

  /** The time for which the value has been above 0, from the first change until a time. */
  workedUntil(time: number): number {
    const { length } = this.times;
    const workIn = (span: number, until: number): number =>
      Number(this.valueIn(span)) > 0 ? until - this.startOf(span) : 0;
    if (this.sums === undefined) {
      this.sums = [0];
      for (let span = 0; span < length; span++) this.sums.push(this.sums[span] + workIn(span, this.startOf(span + 1)));
    }
    const span = this.spanAt(time);
    const cycles = Math.floor(span / length);
    return (cycles && cycles * this.sums[length]) + this.sums[modulo(span, length)] + workIn(span, time);
  }

  /** The earliest time at which `amount` of working time has passed since `from`. Infinity if that never comes. */
  afterWorking(from: number, amount: number): number {
    const [first, before] = [this.spanAt(from), this.workedUntil(from)];
    if (amount === 0) return from;
    if (amount === Infinity || (this.period < Infinity && !this.values.some((value) => Number(value) > 0)))
      return Infinity;
    const workedBy = (span: number): number =>
      this.startOf(span) < Infinity ? this.workedUntil(this.startOf(span)) - before : Infinity;
    // Work that ends with a shift must not be carried into the next by rounding.
    const enough = Math.max(amount / 2, amount - roundingOf(Math.abs(from) + amount));
    let [low, high] = [first, first + 1];
    while (workedBy(high) < enough) [low, high] = [high, first + 2 * (high - first)];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (workedBy(middle) < enough) low = middle;
      else high = middle;
    }
    if (!(Number(this.valueIn(low)) > 0)) return Infinity;
    return Math.min(this.startOf(high), low === first ? from + amount : this.startOf(low) + amount - workedBy(low));
  }

  /** The same values, each of them later by `delay`. */
  delayed(delay: number): StepFunction<T> {
    const { times, values, period } = this;
    const shift = period < Infinity ? modulo(delay, period) : delay;
    if (shift === 0) return this;
    const wrapped = times.filter((time) => time + shift >= period).length;
    const turned = <Item>(list: readonly Item[]): Item[] => [
      ...list.slice(list.length - wrapped),
      ...list.slice(0, list.length - wrapped),
    ];
    const moved = times.map((time) => (time + shift >= period ? time + shift - period : time + shift));
    return new StepFunction(turned(moved), turned(values), period);
  }
}

/** A step function that has other values than its usual ones for a while. It lists the changes of that time one by one. */
export class Patched extends StepFunction {
  override readonly regularFrom: number;
  private readonly listed: StepFunction;
  /** The spans of the usual function that the list replaces: the first, and the one after the last. */
  private readonly first: number;
  private readonly end: number;
  /** How many more spans the list has than it replaces. */
  private readonly added: number;

  /** `valueAt` gives the values from the first of the `edges` to the last. Those are in order, and add to the usual changes. */
  constructor(
    private readonly usual: StepFunction,
    edges: readonly number[],
    valueAt: (time: number) => number,
  ) {
    super(usual.times, usual.values, usual.period);
    this.first = usual.spanAt(edges[0]);
    this.end = usual.spanAt(edges[edges.length - 1]) + 1;
    if (this.end - this.first > MAX_SPANS)
      throw new InputError(`except: a timetable changes at most ${grouped(MAX_SPANS)} times between its dates`);
    const starts = Array.from({ length: this.end - this.first }, (_, nth) => usual.startOf(this.first + nth));
    const times = [...new Set([...starts, ...edges])]
      .sort((a, b) => a - b)
      .filter((time, nth, all) => !isAt(time, all[nth + 1]));
    this.listed = new StepFunction(times, times.map(valueAt), Infinity);
    this.added = times.length - starts.length;
    this.regularFrom = usual.startOf(this.end);
  }

  override spanAt(time: number): number {
    if (time < this.listed.times[0]) return this.usual.spanAt(time);
    return time < this.regularFrom ? this.first + this.listed.spanAt(time) : this.usual.spanAt(time) + this.added;
  }

  override startOf(span: number): number {
    if (span < this.first) return this.usual.startOf(span);
    return this.listed.times[span - this.first] ?? this.usual.startOf(span - this.added);
  }

  override valueIn(span: number): number {
    if (span < this.first) return this.usual.valueIn(span);
    return this.listed.values[span - this.first] ?? this.usual.valueIn(span - this.added);
  }

  override rangeAfter(span: number): [least: number, most: number] {
    const listed = this.listed.rangeAfter(span - this.first);
    const usual = this.usual.rangeAfter(span < this.first ? span : Math.max(this.end - 1, span - this.added));
    return [Math.min(listed[0], usual[0]), Math.max(listed[1], usual[1])];
  }

  override workedUntil(time: number): number {
    const { usual, listed, regularFrom } = this;
    if (time < listed.times[0]) return usual.workedUntil(time);
    const before = listed.times[0] > -Infinity ? usual.workedUntil(listed.times[0]) : 0;
    const after = time > regularFrom ? usual.workedUntil(time) - usual.workedUntil(regularFrom) : 0;
    return before + listed.workedUntil(Math.min(time, regularFrom)) + after;
  }
}

/** A step function that is 0 during some closures. They are in order, and none begins before the usual function does. */
export function withClosures(usual: StepFunction, closures: readonly Span[]): StepFunction {
  const edges = closures.flat();
  const isClosed = (time: number): boolean => countBelow(edges, time + roundingOf(time) + Number.MIN_VALUE) % 2 === 1;
  const valueAt = (time: number): number => (isClosed(time) ? 0 : usual.valueIn(usual.spanInForce(time)));
  return edges.length > 0 ? new Patched(usual, edges, valueAt) : usual;
}
