import { InputError } from '../input/input-error.js';
import { type Clock, dayText, isoText } from './time-text.js';
import { MILLISECONDS_IN, type TimeUnit } from './time-unit.js';
import { checkOneZone, type DatedColumn } from './time-zero.js';
import type { OffsetAt } from './timestamp.js';
import { MONDAY, weekdayOf } from './weekdays.js';

/** Says what the times of a timetable, or of a list from a table, are counted from. */
export interface Anchor {
  /** Their time 0, in milliseconds from 1970. For a weekly rota it is any Monday. */
  readonly origin: number;
  /** The milliseconds in 1 of their unit. */
  readonly unit: number;
  /** The column that they come from, if it has dates. */
  readonly source?: DatedColumn | undefined;
  /** Whether their file has the option `start`, which makes their time 0 that of any model. */
  readonly isPinned?: boolean;
}

/** The anchor of each list of times that a table has given out. */
export const anchors = new WeakMap<readonly number[], Anchor>();

/** Ties a simulation's clock to dates. One without a date begins on a Monday, and takes the date of the first data that has one. */
export class Calendar {
  /** What the figures of a run do not show by themselves. */
  notices: Set<string> | undefined;
  /** The dated columns that have been read on this calendar. */
  readonly columns: DatedColumn[] = [];
  /** The offsets from UTC of its clock, if its data has a `zone`. */
  offsetAt: OffsetAt | undefined;
  /** Whether any time has been worked out from time 0. */
  protected isInUse = false;

  constructor(
    readonly unit: TimeUnit | undefined,
    /** Time 0, in milliseconds from 1970. Null while there is no date. */
    public zero: number | null = null,
    /** Whether the user chose time 0. */
    readonly isDeclared = zero !== null,
  ) {}

  get clock(): Clock {
    const { unit, zero } = this;
    return { ...(unit && { unit }), ...(zero !== null && { date: isoText(zero) }) };
  }

  /** Time 0, or a Monday in its place. */
  origin(): number {
    this.isInUse = true;
    return this.zero ?? MONDAY;
  }

  /** Time 0, for a `method` that cannot do without a date. */
  date(method: string): number {
    if (this.zero !== null) return this.origin();
    throw new InputError(
      `${method} needs a date; give the model or the Simulation a startDate, such as startDate: '2031-03-03'`,
    );
  }

  /** The milliseconds in 1 on the clock, for a `method` that cannot do without them. */
  unitLength(method: string): number {
    const length = this.unit && MILLISECONDS_IN[this.unit];
    if (length) return length;
    throw new InputError(`${method} needs a unit that has a fixed length, such as unit: 'minutes'`);
  }

  notice(text: string): void {
    this.notices ??= new Set();
    this.notices.add(text);
  }

  /** Takes note that a dated column is being read, which can give the calendar its date. */
  admit(column: DatedColumn): void {
    if (this.columns.includes(column)) return;
    for (const other of this.columns) checkOneZone(other, column);
    this.columns.push(column);
    this.offsetAt ??= column.offsetAt;
    if (!this.isDeclared) this.takeDateFrom(column);
  }

  protected takeDateFrom({ file, first, isPattern }: DatedColumn): void {
    if (this.zero !== null) return;
    if (!this.isInUse || weekdayOf(first) === 0) this.zero = first;
    else if (!isPattern)
      throw new InputError(
        `a weekly timetable has taken time 0 for a Monday, but ${file} begins on another day; give the Simulation startDate: '${dayText(first)}'`,
      );
  }

  /** What to add to the times that count from an anchor, to put them on this calendar. */
  delayOf({ origin, unit, source, isPinned }: Anchor): number {
    if (source) this.admit(source);
    return isPinned ? 0 : (origin - this.origin()) / unit;
  }
}
