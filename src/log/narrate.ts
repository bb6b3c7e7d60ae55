import { type Clock, momentText } from '../calendar/time-text.js';
import { counted } from '../input/show.js';
import { eachRun } from './grid-history.js';
import type { Activity, SimulationEvent, SimulationResult } from './simulation-log.js';
import { isSpaceEvent, spaceText } from './space-history.js';

const LEAVING = {
  'gave up': 'gives up at',
  'served elsewhere': 'is served elsewhere, and leaves the queue for',
  'turned away': 'is turned away at',
};

export function doing({ activity, what }: { activity: Activity; what: string }): string {
  if (activity === 'service') return `is in service at ${what}`;
  return activity === 'waiting' ? `waits for ${what}` : `is in ${what}`;
}

export function ending(
  { t, ongoing, truncated, error }: SimulationResult,
  clock: Clock,
): [headline: string, detail: string] {
  const moment = momentText(t, clock);
  if (truncated) return [`The log ends at ${moment}`, 'It is full; the run went on.'];
  if (error !== undefined) return [`The run failed at ${moment}`, error];
  return [
    `The run ended at ${moment}`,
    ongoing === 0 ? '' : `${counted(ongoing, 'process is', 'processes are')} still ongoing.`,
  ];
}

/** An event of a model's log, in words. */
export function eventText(event: SimulationEvent, nameOf: (id: number) => string, clock: Clock): string {
  if (event.type === 'result') return ending(event, clock).filter(Boolean).join('. ');
  if (event.type === 'level') return `${event.chart}: ${event.series} ${Number(event.value.toPrecision(6))}`;
  if (event.type === 'member')
    return `${event.place}: member ${event.member + 1} has ${event.inUse} in use and ${event.down} down, of ${event.capacity ?? 'any number'}`;
  if (isSpaceEvent(event)) return spaceText(event, nameOf);
  if (event.type === 'grid') return `${event.name} is a grid, ${event.width} wide and ${event.height} high`;
  if (event.type === 'cells') {
    let changed = 0;
    for (const runs of [event.kinds, event.numbers])
      eachRun(runs, (_cell, _at, length) => {
        changed += length;
      });
    return `${event.grid}: ${counted(changed, 'cell changes', 'cells change')}`;
  }
  const name = event.id === null ? 'The model' : nameOf(event.id);
  switch (event.type) {
    case 'spawn':
      return `${name} starts`;
    case 'wait':
      return `${name} ${doing(event)}`;
    case 'withdraw':
      return `${name} ${LEAVING[event.why]} ${event.place}`;
    case 'join':
      return `${name} joins ${nameOf(event.other)}`;
    case 'interrupt':
      return `${name} is ${event.cause}`;
    case 'end':
      return event.error === null ? `${name} ends` : `${name} fails: ${event.error}`;
    case 'note':
      return `${name} notes: ${event.text}`;
  }
}
