import type { Role } from './role.js';
import type { Task } from './task.js';

/** While somebody is free, a case begins as it comes. So that part of a log shows the arrivals as they were. */
export interface SeenWhileFree {
  /** The first steps that were begun at once, in order. */
  readonly prompt: readonly Task[];
  /** For how many hours somebody was on duty and free. */
  readonly freeTime: number;
}

/** `firsts` are the first steps of some cases, in order, and `role` does most of them. */
export function seenWhileFree(firsts: readonly Task[], role: Role): SeenWhileFree {
  return {
    prompt: firsts.filter(({ claimed }) => role.lastFree(claimed) >= claimed),
    freeTime: role.freeTime(firsts[0].claimed, firsts[firsts.length - 1].claimed),
  };
}
