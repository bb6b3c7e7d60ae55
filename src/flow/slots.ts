import TinyQueue from 'tinyqueue';
import type { Flow } from './flow.js';
import type { Visit } from './visits.js';

/**
 * Gives each stay a slot, which is its position within a place or a pool's member. A stay takes the lowest free slot,
 * and keeps it until it ends.
 */
export function slotsOf({ tokens }: Flow): Map<Visit, number> {
  const byPlace = new Map<string, Visit[]>();
  for (const { traveller } of tokens)
    for (const visit of traveller.visits) {
      const key = `${visit.member} ${visit.place}`;
      if (visit.act === 'stay' && !byPlace.get(key)?.push(visit)) byPlace.set(key, [visit]);
    }
  const slots = new Map<Visit, number>();
  for (const stays of byPlace.values()) {
    const free = new TinyQueue<number>();
    const taken = new TinyQueue<{ slot: number; until: number }>([], (a, b) => a.until - b.until);
    for (const stay of stays.sort((a, b) => a.cursor - b.cursor)) {
      while ((taken.peek()?.until ?? Infinity) <= stay.cursor) free.push(taken.pop()?.slot as number);
      const slot = free.pop() ?? taken.length;
      taken.push({ slot, until: stay.end?.cursor ?? Number.MAX_VALUE });
      slots.set(stay, slot);
    }
  }
  return slots;
}
