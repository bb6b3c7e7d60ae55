import { duration, finite, onlyKeys, positive, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { type Anchor, Calendar } from './calendar.js';
import { combined } from './combined.js';
import { clipped } from './coverage.js';
import { currentCalendar, runningCalendar, timetableWatch } from './current.js';
import { rotaOf, type Shift } from './shifts.js';
import { type Rota, Staffing } from './staffing.js';
import { type Span, StepFunction, withClosures } from './step-function.js';
import { isAt } from './time-rounding.js';
import { DAY, MILLISECONDS_IN } from './time-unit.js';
import { instantOf, midnightBefore } from './timestamp.js';
import { modulo } from './weekdays.js';

/** The options of a `Timetable`. */
export interface TimetableOptions {
  /** The length of a cycle, such as a day. Without it, the last value stays. */
  repeat?: number | undefined;
}

/** Some dates on which a timetable is 0. */
interface Closure {
  /** Their midnights. */
  readonly days: readonly number[];
  /** The time after which they come round. Infinity if they do not. */
  readonly repeat: number;
}

/** Whether a calendar has a unit, and it is not that of the anchor. */
const hasOtherUnit = ({ unit }: Calendar, anchor: Anchor | undefined): boolean =>
  unit !== undefined && anchor !== undefined && MILLISECONDS_IN[unit] !== anchor.unit;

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
  /** Its values, by times that count from its anchor. */
  private steps: StepFunction<T>;
  /** Without one, its times are those of whichever clock it is used on. */
  private anchor: Anchor | undefined;
  private closed: readonly Closure[] = [];
  /** Its values on the calendar that it was last used on. */
  private placed: { calendar: Calendar; zero: number | null; steps: StepFunction<T> } | undefined;
  /** The calendar of its anchor, once it has been used outside any simulation. */
  private ownCalendar: Calendar | undefined;

  /** Each pair is `[from, value]`. A repeating timetable has its last value until its first time comes round. */
  constructor(
    pairs: readonly (readonly [from: number, value: T] | readonly (T & number)[])[],
    options: TimetableOptions = {},
  ) {
    onlyKeys('Timetable', options, ['repeat']);
    if (!Array.isArray(pairs) || pairs.length === 0) refuse('Timetable: the pairs', 'a list of [from, value]', pairs);
    const { repeat = Infinity } = options;
    const period = repeat === Infinity ? repeat : positive('Timetable: repeat', repeat);
    const times = Array.from(pairs, (pair, nth) => {
      const place = `Timetable: pair ${nth + 1}`;
      if (!Array.isArray(pair) || pair.length !== 2 || pair[1] === undefined) refuse(place, '[from, value]', pair);
      const from = finite(`${place}: from`, pair[0]);
      if (nth > 0 && from <= pairs[nth - 1][0]) refuse(`${place}: from`, `later than ${pairs[nth - 1][0]}`, from);
      if (repeat < Infinity && (from < 0 || from >= repeat))
        refuse(`${place}: from`, `0 or more, and below repeat (${repeat})`, from);
      return from;
    });
    this.steps = new StepFunction(
      times,
      pairs.map(([, value]) => value as T),
      period,
    );
  }

  /** @internal */
  static of(steps: StepFunction, anchor: Anchor | undefined, closed: readonly Closure[] = []): Timetable {
    return Object.assign(new Timetable([[0, 0]]), { steps, anchor, closed }) as unknown as Timetable;
  }

  /**
   * How many are at work, from a list of shifts. Where shifts overlap, their counts add up. With `repeat`, a shift can
   * end at the end of the cycle, or in the next one. For a rota in a data file, use that table's `shifts`.
   */
  static shifts(
    shifts: readonly (Shift | Readonly<Record<string, unknown>>)[],
    options: TimetableOptions = {},
  ): Timetable {
    onlyKeys('Timetable.shifts', options, ['repeat']);
    const { repeat = Infinity } = options;
    return Timetable.of(...rotaOf(shifts, repeat === Infinity ? repeat : positive('Timetable.shifts: repeat', repeat)));
  }

  /** The value at a time. At the time of a change, or within rounding of it, that is the new one. Throws for a time before it begins. */
  at(time: number): T {
    const steps = this.current();
    const span = steps.spanInForce(finite('Timetable.at: the time', time));
    timetableWatch.listener?.(time, steps.startOf(span + 1));
    return steps.valueIn(span);
  }

  /**
   * A new timetable that is 0 from midnight to midnight on each of these dates, such as `'2031-12-25'`. With `repeat`, they
   * come round before and after, as every other Friday does.
   */
  except(this: Timetable, dates: readonly string[], options: TimetableOptions = {}): Timetable {
    onlyKeys('except', options, ['repeat']);
    const { repeat = Infinity } = options;
    if (repeat !== Infinity) positive('except: repeat', repeat);
    if (!Array.isArray(dates)) refuse('except: the dates', "a list, such as ['2031-12-25']", dates);
    const days = dates.map((date, nth) => {
      const [name, instant] = [`except: date ${nth + 1}`, instantOf(`except: date ${nth + 1}`, date)];
      return instant === midnightBefore(instant) ? instant : refuse(name, 'a date with no time of day', date);
    });
    const closed = days.length > 0 ? [...this.closed, { days, repeat }] : this.closed;
    return Timetable.of(this.numbers('except'), this.anchor, closed);
  }

  /** A new timetable, in which each value is multiplied by `factor`. With Infinity, 0 stays 0, and all else has no limit. */
  scaled(this: Timetable, factor: number): Timetable {
    duration('scaled: the factor', factor);
    const steps = this.numbers('scaled');
    const scale = (value: number): number => {
      const product = factor && value && value * factor;
      // 10 people times 1.1 are 11 people, and not a hair more.
      return isAt(product, Math.round(product)) ? Math.round(product) : product;
    };
    const duties =
      steps instanceof Staffing ? steps.duties.map((duty) => ({ ...duty, count: scale(duty.count) })) : null;
    if (!duties?.every(({ count }) => Number.isInteger(count))) return this.mapped(scale);
    return Timetable.of(new Staffing(duties, steps.period), this.anchor, this.closed);
  }

  /** For how long its value is above 0, from one time to another that is not earlier. */
  workingTime(this: Timetable, from: number, to: number): number {
    if (finite('workingTime: to', to) < finite('workingTime: from', from))
      refuse('workingTime: to', `${from} or later`, to);
    const steps = this.current();
    return Math.max(0, steps.workedUntil(to) - steps.workedUntil(from));
  }

  /** When work of this length is done, if it begins at `from` and goes on only while the value is above 0. Infinity means never. */
  addWorkingTime(this: Timetable, from: number, amount: number): number {
    finite('addWorkingTime: from', from);
    return this.current().afterWorking(from, duration('addWorkingTime: the amount', amount));
  }

  /** @internal */
  get values(): readonly T[] {
    return this.steps.values;
  }

  /** @internal If it was made of several shifts: who is at work at each time, by the clock of a calendar. */
  crewsOn(calendar: Calendar): Rota | null {
    const { steps } = this;
    if (!(steps instanceof Staffing) || steps.duties.every(({ shift }) => shift === steps.duties[0].shift)) return null;
    // The steps are numbered from 1, since a closure sets the value to 0.
    const numbered = this.mapped((_, nth) => nth + 1).on(calendar);
    const counts = new Map(steps.duties.map(({ shift, count }) => [shift, count]));
    return {
      people: [...counts.values()].reduce((sum, count) => sum + count, 0),
      onDutyAt: (time) => steps.onDuty[numbered.valueIn(numbered.spanInForce(time)) - 1] ?? new Map(),
    };
  }

  /** @internal A timetable with the same times and closures, and other values. */
  mapped(change: (value: T, nth: number) => number): Timetable {
    const { times, values, period } = this.steps;
    return Timetable.of(new StepFunction(times, values.map(change), period), this.anchor, this.closed);
  }

  /** @internal Its values by the clock of a calendar. */
  on(calendar: Calendar): StepFunction<T> {
    const { anchor, closed, placed } = this;
    if (anchor === undefined && closed.length === 0) return this.steps;
    if (placed?.calendar === calendar && placed.zero === calendar.zero) return placed.steps;
    if (anchor && hasOtherUnit(calendar, anchor))
      throw new InputError(
        `a week is ${(7 * DAY) / anchor.unit} long in this timetable, but the clock is in ${calendar.unit}; give its times and its repeat in that unit`,
      );
    // A daily timetable is the same whichever day comes first, so it leaves the calendar free to take a date later.
    const isAnyDay = calendar.zero === null && !anchor?.source && DAY % (this.steps.period * (anchor?.unit ?? 0)) === 0;
    const usual = anchor && !isAnyDay ? this.steps.delayed(calendar.delayOf(anchor)) : this.steps;
    const steps = closed.length > 0 ? this.closedOn(calendar, usual as StepFunction) : usual;
    this.placed = { calendar, zero: calendar.zero, steps: steps as StepFunction<T> };
    return this.placed.steps;
  }

  private closedOn(calendar: Calendar, usual: StepFunction): StepFunction {
    const [zero, unit] = [calendar.date('except'), this.anchor?.unit ?? calendar.unitLength('except')];
    const spanOf = (day: number): Span => [(day - zero) / unit, (day + DAY - zero) / unit];
    const once = new Set(this.closed.flatMap(({ days, repeat }) => (repeat < Infinity ? [] : days)));
    const spans = [...once].sort((a, b) => a - b).map(spanOf);
    const begins = usual.period < Infinity ? -Infinity : usual.times[0];
    // The timetable is regular, or has no value, before this time.
    const first = Math.max(begins, Math.min(usual.times.find(Number.isFinite) ?? 0, spans[0]?.[0] ?? 0) - DAY / unit);
    let steps = withClosures(usual, clipped(spans, [begins, Infinity]));
    for (const { days, repeat } of this.closed.filter((closure) => closure.repeat < Infinity)) {
      if (repeat * unit <= DAY || !isAt(repeat * unit, DAY * Math.round((repeat * unit) / DAY)))
        refuse('except: repeat', `two or more whole days, such as ${(14 * DAY) / unit} for two weeks`, repeat);
      const duties = days.map((day) => {
        const from = modulo(spanOf(day)[0], repeat);
        return { from, to: from + DAY / unit, count: 1, shift: 0 };
      });
      steps = combined('except', [steps, new Staffing(duties, repeat)], first, (value, isClosed) =>
        isClosed ? 0 : value,
      );
    }
    return steps;
  }

  /** Its values for a time that is given with no simulation. Outside a run, one from a dated table keeps that table's clock. */
  private current(): StepFunction<T> {
    const { anchor, closed } = this;
    if (anchor === undefined && closed.length === 0) return this.steps;
    const calendar = currentCalendar();
    if (runningCalendar() !== null || !(anchor?.source || hasOtherUnit(calendar, anchor))) return this.on(calendar);
    this.ownCalendar ??= new Calendar(undefined, anchor?.source ? anchor.origin : null);
    return this.on(this.ownCalendar);
  }

  private numbers(method: string): StepFunction {
    const other = this.values.findIndex((value) => typeof value !== 'number');
    if (other >= 0) refuse(`${method}: the value of pair ${other + 1}`, 'a number', this.values[other]);
    return this.steps as StepFunction;
  }
}
