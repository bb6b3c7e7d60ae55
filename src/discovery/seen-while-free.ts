import type { FreeSpells } from './free-spells.js';
import type { Task } from './task.js';

/** While somebody is free, a case begins as it comes. So that part of a log shows the arrivals as they were. */
export interface SeenWhileFree {
  /** The first steps that were begun at once, in order. */
  readonly prompt: readonly Task[];
  /** For how many hours somebody was on duty and free. */
  readonly freeTime: number;
}

/** `firsts` are the first steps of some cases, in order, and `free` is of those who do most of them. */
export function seenWhileFree(firsts: readonly Task[], free: FreeSpells): SeenWhileFree {
  return {
    prompt: firsts.filter(({ claimed }) => free.last(claimed) >= claimed),
    freeTime: free.between(firsts[0].claimed, firsts[firsts.length - 1].claimed),
  };
}
