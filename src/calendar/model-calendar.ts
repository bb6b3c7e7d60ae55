import { InputError } from '../input/input-error.js';
import { Calendar } from './calendar.js';
import { swapRunning } from './current.js';
import { dayText } from './time-text.js';
import { type TimeUnit, WEEK } from './time-unit.js';
import { type DatedColumn, distantColumns, timeZeroOf } from './time-zero.js';
import type { OffsetAt } from './timestamp.js';

/** What is known of a model's calendar before it runs. */
export interface CalendarFacts {
  readonly unit: TimeUnit | undefined;
  /** Time 0, if the user chose it. */
  readonly declared: number | null;
  /** The offsets from UTC of the first of its files that has a `zone`. */
  readonly offsetAt?: OffsetAt | undefined;
  /** Whether it is in a page that has left out columns, which may have begun earlier than those that it holds. */
  readonly lacksFirstDay?: boolean;
  /** The first day of each dated column in its files, whether it reads that column or not. */
  firstDays(): readonly number[];
}

/** What a run has shown of its need for dates. */
interface Needs {
  readonly columns: readonly DatedColumn[];
  /** Whether it has asked for a date, as `dateOf` does. */
  readonly date: boolean;
}

const NO_NEEDS: Needs = { columns: [], date: false };

/** A run that asks for a date and reads no dated column takes the first day of its files. */
function zeroFor({ declared, firstDays }: CalendarFacts, { columns, date }: Needs): number | null {
  if (declared !== null) return declared;
  if (columns.length > 0) return timeZeroOf(columns);
  return date && firstDays().length > 0 ? Math.min(...firstDays()) : null;
}

/** The calendar of one attempt at a model's run. Time 0 is the first day of the dated columns that the run reads. */
class ModelCalendar extends Calendar {
  /** Whether time 0 moved after it had been used. The attempt is then void, even if the model catches the error. */
  hasMoved = false;
  private askedForDate = false;

  constructor(
    private readonly facts: CalendarFacts,
    private readonly expected: Needs,
  ) {
    super(facts.unit, zeroFor(facts, expected), facts.declared !== null);
    this.offsetAt = facts.offsetAt;
  }

  /** What this attempt has needed so far. */
  get needs(): Needs {
    return { columns: this.columns, date: this.askedForDate };
  }

  /** That, and what was expected of it. */
  get allNeeds(): Needs {
    const { columns, date } = this.expected;
    return { columns: [...columns, ...this.columns], date: date || this.askedForDate };
  }

  override date(method: string): number {
    this.askedForDate = true;
    if (this.zero === null) this.takeDateFrom();
    return super.date(method);
  }

  protected override takeDateFrom(): void {
    const zero = zeroFor(this.facts, this.allNeeds);
    this.hasMoved ||= this.isInUse && zero !== this.zero;
    this.zero = zero;
    if (this.hasMoved) throw new InputError('time 0 has moved, so the run begins again');
  }
}

/** Whether there are some first days, and they agree to within a week. */
export const showOneStart = (days: readonly number[]): boolean =>
  days.length > 0 && Math.max(...days) - Math.min(...days) <= WEEK;

/** Refuses a date that comes from columns which the run never read, and which disagree. */
function checkUnread({ declared, firstDays, lacksFirstDay }: CalendarFacts, { columns, date }: Needs): void {
  if (declared !== null || columns.length > 0 || !date) return;
  if (lacksFirstDay)
    throw new InputError(
      'this page does not hold the first day of its data, since the model was not seen to ask for a date; its maker can give the model a startDate',
    );
  const [first, last] = [Math.min(...firstDays()), Math.max(...firstDays())];
  if (firstDays().length > 0 && !showOneStart(firstDays()))
    throw new InputError(
      `the model asks for a date, but its data could begin on ${dayText(first)} or on ${dayText(last)}; give it a startDate`,
    );
}

/**
 * Gives a function that makes a run of a model on the right calendar. Only the run itself shows which columns it reads.
 * So if it reads one that moves time 0 after that has been used, it is begun again. Later runs are expected to read the
 * same columns, and one that does not is made again too, so no run depends on those before it.
 */
export function onModelCalendar(facts: CalendarFacts): <Result>(run: (calendar: Calendar) => Result) => Result {
  let usual = NO_NEEDS;
  return <Result>(run: (calendar: Calendar) => Result): Result => {
    for (let [expected, isInherited] = [usual, usual !== NO_NEEDS]; ; ) {
      const calendar = new ModelCalendar(facts, expected);
      const outer = swapRunning(calendar);
      let ending: { result: Result } | { error: unknown };
      try {
        ending = { result: run(calendar) };
      } catch (error) {
        ending = { error };
      }
      swapRunning(outer);
      const { needs, hasMoved, zero } = calendar;
      if (isInherited && (hasMoved || zeroFor(facts, needs) !== zero)) [expected, isInherited] = [NO_NEEDS, false];
      else if (hasMoved) expected = calendar.allNeeds;
      else if ('error' in ending) throw ending.error;
      else {
        checkUnread(facts, needs);
        for (const notice of zero === null ? [] : distantColumns(needs.columns, zero)) calendar.notice(notice);
        usual = zero === facts.declared ? NO_NEEDS : needs;
        return ending.result;
      }
    }
  };
}
