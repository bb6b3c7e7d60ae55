import { InputError } from '../input/input-error.js';
import type { Calendar } from './calendar.js';
import { combined } from './combined.js';
import type { Rota } from './staffing.js';
import type { StepFunction } from './step-function.js';
import { Timetable } from './timetable.js';

const whoIsLeft = (due: number, away: number): number => (away >= due ? 0 : due - away);

/** @internal How many are at work, when some of those who are due are away. It serves only as a capacity. */
export class Attendance extends Timetable {
  constructor(
    private readonly due: Timetable,
    private readonly away: Timetable,
    /** When the run begins. */
    private readonly start: number,
  ) {
    super([[0, 0]]);
  }

  override on(calendar: Calendar): StepFunction {
    const { start } = this;
    const away = this.away.on(calendar);
    if (away.period === Infinity && away.times[0] > start)
      throw new InputError(`Pool: away begins at ${away.times[0]}; if nobody is away before that, add [${start}, 0]`);
    return combined('Pool: away', [this.due.on(calendar), away], start, whoIsLeft);
  }

  /** Where shifts overlap, those who are away are missing from the first of them. */
  override crewsOn(calendar: Calendar): Rota | null {
    const [rota, absences] = [this.due.crewsOn(calendar), this.away.on(calendar)];
    if (rota === null) return null;
    const onDutyAt = (time: number): Map<number, number> => {
      let away = absences.valueIn(absences.spanInForce(time));
      const present = new Map<number, number>();
      for (const [shift, due] of rota.onDutyAt(time)) {
        if (due > away) present.set(shift, due - away);
        away = whoIsLeft(away, due);
      }
      return present;
    };
    return { people: rota.people, onDutyAt };
  }
}
