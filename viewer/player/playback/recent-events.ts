import type { LogEvent } from '../../../src/log/event-log.js';
import type { Moment } from './playback.js';

const MOST = 2000;

/** The events that happened less than `span` before a moment, oldest first. */
export function recentEvents<Event extends LogEvent>(
  events: readonly Event[],
  { time, cursor }: Moment,
  span: number,
): Event[] {
  let first = cursor;
  while (first > 0 && cursor - first < MOST && events[first - 1].t > time - span) first--;
  return events.slice(first, cursor);
}
