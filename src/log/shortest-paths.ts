import FlatQueue from 'flatqueue';
import type { SitePlan } from './space-events.js';

/** For each place: the paths that lead into it. */
export type Steps = readonly (readonly (readonly [from: number, length: number])[])[];

export function stepsInto({ places, paths }: Pick<SitePlan, 'places' | 'paths'>): Steps {
  const into = places.map((): [number, number][] => []);
  for (const [from, to, length, oneWay] of paths) {
    into[to].push([from, length]);
    if (!oneWay) into[from].push([to, length]);
  }
  return into;
}

/**
 * Dijkstra's algorithm, backwards from a destination. It lowers `lengths`, so it never enters a place whose length is
 * -1. `next` gets the place to go to first.
 */
export function shortestTo(to: number, into: Steps, lengths: Float64Array, next?: Int32Array): void {
  const queue = new FlatQueue<number>();
  lengths[to] = 0;
  for (queue.push(to, 0); queue.length > 0; ) {
    const reached = queue.peekValue() as number;
    const here = queue.pop() as number;
    if (reached > lengths[here]) continue;
    for (const step of into[here]) {
      const from = step[0];
      if (reached + step[1] >= lengths[from]) continue;
      lengths[from] = reached + step[1];
      if (next !== undefined) next[from] = here;
      queue.push(from, lengths[from]);
    }
  }
}
