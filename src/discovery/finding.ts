import { percent } from '../experiment/report/figures.js';
import type { Process } from './process.js';

/** Below this share of the cycle time, waiting for staff counts as small. */
const SMALL = 0.1;
/** The first step has a queue that matters if this share of the cases find all of its staff busy. */
const OFTEN = 0.3;

/** What share of the cycle time the staff explain, and what follows from that. The command, the model and its page all say it. */
export function staffFinding(process: Process): string[] {
  const { timeSpent, activities, whole } = process;
  const { queue, delay } = timeSpent;
  if (!activities.some(({ isStaffed }) => isStaffed))
    return [
      'The log cannot show any waiting for staff, so they explain 0% of the cycle time, and changing the demand will show little.',
    ];
  const share = (value: number): string => percent(value, value < 0.095 ? 1 : 0);
  const explained = `Waiting for staff explains ${share(queue.value)} of the cycle time.`;
  const cause =
    delay.value > queue.value ? [`Another ${share(delay.value)} is delay with no cause that the log shows.`] : [];
  const staffed = new Map(
    activities.flatMap(({ name, isStaffed, hours }) => (isStaffed ? [[name, hours] as const] : [])),
  );
  // A case that waited only for an opening was begun at once by somebody who was free the day before.
  const queued =
    whole.traces.filter(([first]) => staffed.get(first.activity)?.busyBefore(first)).length / whole.traces.length;
  const early = `Before the cycle time begins, about ${share(queued)} of the cases wait for the staff of their first step, which the model's leadTime includes.`;
  const advice =
    queue.value < SMALL
      ? [queued < OFTEN ? 'So changing the staff will show little.' : early]
      : cause.map(() => 'Changing the staff will show little effect on that part.');
  const doubt = process.delaysHideQueues
    ? [
        'Some of the delay may be waiting for people who only look free. If so, the true effect of staff and demand is larger.',
      ]
    : [];
  return [explained, ...cause, ...advice, ...doubt];
}
