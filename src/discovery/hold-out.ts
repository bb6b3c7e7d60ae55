import { dayText } from '../calendar/time-text.js';
import { InputError } from '../input/input-error.js';
import { type Process, processOf } from './process.js';
import { LEAST_CASES } from './read-log.js';
import { instantAt, Task } from './task.js';

const SEEN = 0.8;
/** With fewer cases than this, a verdict would come from chance. */
const LEAST_HELD_BACK = 10;

/** A process that was discovered without the last fifth of its log, and how to run its model so that it covers that fifth. */
export interface HoldOut {
  readonly earlier: Process;
  readonly split: string;
  readonly startDate: string;
  readonly cases: number;
}

export function holdOut({ log, whole }: Process): HoldOut {
  const { traces } = log;
  const split = 24 * Math.round(traces[Math.floor(SEEN * traces.length)][0].start / 24);
  const seen = traces
    .map((trace) =>
      trace
        .filter(({ end }) => end < split)
        .map(({ activity, person, start, end, isTimed }) => new Task(activity, person, start, end, isTimed)),
    )
    .filter(({ length }) => length > 0)
    .sort((a, b) => a[0].start - b[0].start);
  if (seen.length < LEAST_CASES || traces.length - seen.length < LEAST_HELD_BACK)
    throw new InputError('the log is too short to hold its last days back');
  const earlier = processOf({ ...log, traces: seen });
  const { times } = earlier.demand;
  // The run begins early enough to have filled up, and has more cases than it needs to reach the end of the log.
  const start = Math.max(whole.from, split - whole.longCase - 24);
  const expected = (times.length * (whole.to - start + 48)) / Math.max(1, times[times.length - 1] - times[0]);
  const cases = Math.ceil(Math.min(2 * traces.length, 1.1 * expected + 4 * Math.sqrt(expected)));
  return { earlier, split: dayText(instantAt(split)), startDate: dayText(instantAt(start)), cases };
}
