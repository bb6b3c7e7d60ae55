import type { WarEvent, WarLog } from './events.js';
import { cellName } from './geometry.js';
import { explanation, headline } from './verdict.js';

/** An event in words. In a match, a note also names the entry that made it. */
export function narrate(event: WarEvent, { teamA, teamB }: WarLog['header']['settings']): string {
  switch (event.type) {
    case 'move':
      return `${event.piece} heads ${event.direction}`;
    case 'hold':
      return `${event.piece} holds${event.until === null ? '' : ` until ${event.until.toFixed(2)}`}`;
    case 'arrive':
      return `${event.piece} arrives in ${cellName(event)}`;
    case 'shot':
      return `${event.piece} ${event.hit ? 'hits' : 'misses'} ${event.target ?? `at ${cellName(event)}`}`;
    case 'reloaded':
      return `${event.piece} has reloaded`;
    case 'note':
      return `${event.piece}${teamA === 'TeamA' ? '' : ` (${event.piece.startsWith('A') ? teamA : teamB})`} notes: ${event.text}`;
    case 'result':
      return `${headline(event)}. ${explanation(event)}`;
  }
}
