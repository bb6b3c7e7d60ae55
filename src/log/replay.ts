import { refuse } from '../input/checks.js';
import type { EventLog } from './event-log.js';

/** How one model's events change its state. It runs no model code and draws nothing. */
export interface Reducer<Log extends EventLog, State> {
  start(header: Log['header']): State;
  /** Changes `state` in place. Throws if the event cannot happen in that state. */
  apply(state: State, event: Log['events'][number]): void;
  copy(state: State): State;
}

/** How many events have happened up to and at `time`. */
export function countUntil({ events }: EventLog, time: number): number {
  return countWhile(events, ({ t }) => t <= time);
}

/** How many items pass a test, by bisection. Those that pass must come first. */
export function countWhile<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The state after every event up to and at `time`. */
export function replay<Log extends EventLog, State>(reducer: Reducer<Log, State>, log: Log, time: number): State {
  if (typeof time !== 'number' || Number.isNaN(time)) refuse('The time to replay to', 'a number', time);
  const state = reducer.start(log.header);
  const count = countUntil(log, time);
  for (let index = 0; index < count; index++) reducer.apply(state, log.events[index]);
  return state;
}
