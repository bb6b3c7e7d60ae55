// A timetable is asked for its value with a bare time, so it needs to know whose clock that time is on.
import { Calendar } from './calendar.js';

let running: Calendar | null = null;
let latest: Calendar | null = null;

/** The calendar of the model or the simulation whose code is running, if any is. */
export const runningCalendar = (): Calendar | null => running;

/** The running calendar, or else that of the simulation or the table that was used last. */
export const currentCalendar = (): Calendar => running ?? latest ?? new Calendar(undefined);

export function makeLatest(calendar: Calendar): void {
  if (running === null) latest = calendar;
}

/** Makes a calendar the running one, and gives the one to put back afterwards. */
export function swapRunning(calendar: Calendar | null): Calendar | null {
  const before = running;
  running = calendar;
  return before;
}

/** Hears of a timetable being asked for its value at a time, and when that value ends. */
export type TimetableListener = (time: number, nextChange: number) => void;

/** Set while the tests of `sim.until` are asked, which need to know when to ask again. */
export const timetableWatch: { listener: TimetableListener | null } = { listener: null };
