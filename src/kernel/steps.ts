import { InputError } from '../input/input-error.js';
import type { Steps } from './wait.js';

const SPAWNED = Symbol('spawned');

export function isSteps(value: unknown): value is Steps<unknown> {
  return (value as Partial<Record<symbol, unknown>> | null | undefined)?.[Symbol.toStringTag] === 'Generator';
}

/** Throws if the generator is already a process's: two that shared one would end each other's waits early. */
export function markSpawned(steps: Steps<unknown> & { [SPAWNED]?: true }): void {
  if (steps[SPAWNED]) {
    throw new InputError('spawn: this generator was spawned before; call its function again for each process');
  }
  steps[SPAWNED] = true;
}
