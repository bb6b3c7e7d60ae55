import { refuse } from '../../input/checks.js';
import type { Distribution } from '../../random/draws.js';
import { Grant, type Lease } from '../resources/lease.js';
import type { Runner } from '../runner.js';
import type { Wait } from '../wait.js';

/** The wait of a load that is carried, or that rides a belt. */
export interface Journey<T> extends Wait<T> {
  /** Whether the load has been taken on. It then reaches its destination, even if the wait is cut short. */
  readonly loaded: boolean;
}

/** What every journey can be told. */
export interface JourneyOptions {
  /** Lower is served first. The default is 0. */
  priority?: number;
  /** A lease to release as the load is taken on, such as that on the machine where it lies. */
  leaving?: Lease;
}

/** @internal The lease of a load that stays on a belt. */
export abstract class Footing extends Grant {}

/** @internal */
export const drawn = (value: number | Distribution): unknown =>
  typeof (value as Distribution | undefined)?.sample === 'function' ? (value as Distribution).sample() : value;

/** @internal */
export function leaseToLeave(method: string, leaving: unknown): Grant | null {
  if (leaving === undefined) return null;
  return leaving instanceof Grant ? leaving : refuse(`${method}: leaving`, 'a lease', leaving);
}

/** @internal Where a process stays on a belt, if it does. */
export function footingOf(process: Runner): Footing | null {
  let { lease } = process;
  while (lease !== null && !(lease instanceof Footing)) lease = (lease as Grant).holdersOlder;
  return lease ?? (process.caller && footingOf(process.caller));
}
