import { percent } from '../experiment/report/figures.js';
import type { Process } from './process.js';

/** Below this share of the cycle time, waiting for staff counts as small. */
const SMALL = 0.15;

/** What share of the cycle time the staff explain, and what follows from that. The command, the model and its page all say it. */
export function staffFinding({ timeSpent: { queue, delay }, activities }: Process): string[] {
  if (!activities.some(({ isStaffed }) => isStaffed))
    return [
      'The log cannot show any waiting for staff, so they explain 0% of the cycle time, and changing the demand will show little.',
    ];
  const share = (value: number): string => percent(value, value < 0.095 ? 1 : 0);
  const cause =
    delay.value > queue.value ? [`Another ${share(delay.value)} is delay with no cause that the log shows.`] : [];
  const advice =
    queue.value < SMALL
      ? ['So changing the staff will show little.']
      : cause.map(() => 'Changing the staff will show little effect on that part.');
  return [`Waiting for staff explains ${share(queue.value)} of the cycle time.`, ...cause, ...advice];
}
