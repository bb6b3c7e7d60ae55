import { InputError } from '../input/input-error.js';
import { asyncKindOf, show } from '../input/show.js';
import type { Steps } from './wait.js';

const SPAWNED = Symbol('spawned');

export function isSteps(value: unknown): value is Steps<unknown> {
  return (value as Partial<Record<symbol, unknown>> | null | undefined)?.[Symbol.toStringTag] === 'Generator';
}

/** Throws if the generator is already a process's: two that shared one would end each other's waits early. */
export function markSpawned(method: string, steps: Steps<unknown> & { [SPAWNED]?: true }): void {
  if (steps[SPAWNED]) {
    throw new InputError(`${method}: this generator was spawned before; call its function again for each process`);
  }
  steps[SPAWNED] = true;
}

/** What to write in place of a promise or of async code, to follow a message. Empty for any other value. */
export function adviceOn(value: unknown): string {
  const kind = asyncKindOf(value);
  if (kind === undefined) return '';
  return kind === 'a promise'
    ? '. Simulated time cannot wait for a promise: await it before the run, and in a process write yield* sim.holdFor(…). An async function gives a promise, so write function* in its place'
    : `. A process cannot be ${kind}: write function* without async, and yield* in place of await`;
}

/** Refuses what was given as a process. */
export function refuseProcess(name: string, wanted: string, value: unknown): never {
  throw new InputError(`${name} must be ${wanted}, not ${show(value)}${adviceOn(value)}`);
}
