import { show } from '../input/show.js';
import { runningCalendar } from './current.js';
import { midnightOf } from './dates.js';
import { StepFunction } from './step-function.js';
import { DAY, HOUR } from './time-unit.js';
import { bareDate, partsOf } from './timestamp.js';
import { weekdayNamed, weekdaysIn } from './weekdays.js';

/** Some people at work from one time to a later one. In a cycle, `to` can lie in the next. */
export interface Duty {
  readonly from: number;
  readonly to: number;
  readonly count: number;
  /** The number of its row in the rota. The duties of one row are worked by the same people. */
  readonly shift: number;
}

/** How many people of each shift are at work, by the shift's number. */
export type OnDuty = ReadonlyMap<number, number>;

/** Who works when, by a model's clock. */
export interface Rota {
  /** How many there are in all its shifts. */
  readonly people: number;
  onDutyAt(time: number): OnDuty;
}

/** How many are at work at each time. It has a step wherever anybody comes or goes, even if their number stays the same. */
export class Staffing extends StepFunction {
  /** For each step, the shifts that begin, and with negative counts those that end. */
  private readonly changes: readonly (readonly [shift: number, count: number])[][];
  private listed: OnDuty[] | undefined;

  /** `period` is Infinity if the duties do not repeat. */
  constructor(
    readonly duties: readonly Duty[],
    period: number,
  ) {
    const changes = new Map<number, [number, number][]>([[period < Infinity ? 0 : -Infinity, []]]);
    for (const { from, to, count, shift } of duties.filter(({ count }) => count > 0)) {
      const add = (time: number, change: number): unknown =>
        changes.get(time)?.push([shift, change]) ?? changes.set(time, [[shift, change]]);
      add(from % period, count);
      add(to % period, -count);
      // A duty that passes the end of the cycle is at work at its start.
      if (to % period <= from % period) add(0, count);
    }
    const steps = [...changes].sort(([a], [b]) => a - b);
    let atWork = 0;
    const counts = steps.map(([, some]) => {
      for (const [, change] of some) atWork += change;
      return atWork;
    });
    super(
      steps.map(([time]) => time),
      counts,
      period,
    );
    this.changes = steps.map(([, some]) => some);
  }

  /** Who is at work in each step, in the order of the rota's rows. */
  get onDuty(): readonly OnDuty[] {
    const atWork = new Map<number, number>();
    this.listed ??= this.changes.map((some) => {
      for (const [shift, change] of some) atWork.set(shift, (atWork.get(shift) ?? 0) + change);
      for (const [shift] of some) if (atWork.get(shift) === 0) atWork.delete(shift);
      return new Map([...atWork].sort(([a], [b]) => a - b));
    });
    return this.listed;
  }
}

/** Why two times of day in a file, in milliseconds, could be meant otherwise than they read. Null if they are clear. */
export function doubtAbout(from: number, to: number): string | null {
  if (from === 0 && to === 0)
    return 'could be a day off or a whole day; for a day off leave its times empty, and for a whole day end it at 24:00';
  const hours = Number((24 + (to - from) / HOUR).toFixed(2));
  return to < from && to >= HOUR && from < 13 * HOUR
    ? `could last ${Number((hours - 12).toFixed(2))} hours or ${hours}; write its end with AM or PM, or by the 24-hour clock`
    : null;
}

/** Whether different texts are dates that follow one another as a rota's do, and not as dates of birth or of hiring do. */
function areRunOfDates(texts: readonly string[]): boolean {
  return (['dmy', 'mdy'] as const).some((order) => {
    const days = Float64Array.from(texts, (text) => midnightOf(bareDate(partsOf(text)[0]), order) / DAY).sort();
    return days[days.length - 1] - days[0] <= 3 * days.length;
  });
}

/**
 * A field which shows that shifts are on several days, so that they must not be added up as one day's: it has weekdays or
 * dates, or is one of a set of ticks. `valuesOf` gives a field's different values.
 */
export function fieldWithDays(
  names: readonly string[],
  valuesOf: (name: string) => readonly string[],
): string | undefined {
  const ticks = names.filter((name) => weekdayNamed(name) >= 0);
  if (ticks.length >= 5) return ticks[0];
  return names.find((name) => {
    const texts = valuesOf(name);
    const weekdays = texts.map(weekdaysIn);
    if (weekdays.includes(null)) return texts.length > 1 && areRunOfDates(texts);
    return texts.length > 1 || weekdays.some((days) => days && days.length > 1 && days.length < 7);
  });
}

/** For shifts without a count: tells of another field that has whole numbers, and so may have been meant as that. */
export function noticeUnreadCount(names: readonly string[], valuesOf: (name: string) => readonly string[]): void {
  const areCounts = (texts: readonly string[]): boolean =>
    texts.length > 0 && texts.every((text) => /^\d{1,3}(\s|$)/.test(text));
  const figure = names.find((name) => areCounts(valuesOf(name)));
  if (figure === undefined) return;
  runningCalendar()?.notice(
    `Each shift is taken for one person, since no count is given. If ${show(figure)} is the number of people, give it as the count.`,
  );
}
