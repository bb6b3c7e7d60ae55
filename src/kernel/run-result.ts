import { Census } from './census.js';
import { findDeadlock, type Waiting } from './deadlock.js';
import type { Runtime } from './runtime.js';

/** How a call of `sim.run` ended. */
export interface RunResult {
  readonly time: number;
  /** `until`: later events are pending. `empty`: none is. `stopped`: `stop()` was called. */
  readonly reason: 'until' | 'empty' | 'stopped';
  /** How many processes have not ended. */
  readonly ongoing: number;
  /** When no event is left: the processes that still wait, and what for. */
  readonly waiting: readonly Waiting[];
  /**
   * The processes that wait for one another's resources and can never go on, whether or not events remain. So is one
   * that holds up a queue by asking for more units than the resource has ever had.
   * It is worked out when it is first read, so spreading the result leaves it out.
   */
  readonly deadlocked: readonly Waiting[];
}

/** More waiting processes than this are listed only when `waiting` is read. */
const LISTED_AT_ONCE = 50;
const SOURCE = Symbol('source');

interface Lazy extends RunResult {
  readonly [SOURCE]: { readonly runtime: Runtime; found?: readonly Waiting[] };
}

/** One getter serves every result: with a new one for each, making a result costs several times as much. */
const DEADLOCKED: PropertyDescriptor = {
  get(this: Lazy): readonly Waiting[] {
    const source = this[SOURCE];
    source.found ??= findDeadlock(source.runtime, this.time)
      .filter(({ excess }) => excess?.heldUp !== 0)
      .map(({ process, waitingFor }) => ({ process, waitingFor }));
    return source.found;
  },
};

/** It is plain data, so that a model can return it as its measures. */
export function resultOf(runtime: Runtime, stopped: boolean): RunResult {
  const time = runtime.agenda.now;
  const reason = stopped ? 'stopped' : runtime.background.isOver() ? 'empty' : 'until';
  const stuck = reason === 'empty' ? runtime.living : 0;
  const listed = stuck > 0 && stuck <= LISTED_AT_ONCE ? runtime.processes() : [];
  const waiting = listed.map(({ name, waitingFor }) => ({ process: name, waitingFor: waitingFor ?? '' }));
  const result = { time, reason, ongoing: runtime.living, waiting };
  if (stuck > LISTED_AT_ONCE) {
    const census = new Census(runtime);
    let found: Waiting[] | undefined;
    const get = (): Waiting[] => {
      found ??= census.waiting();
      return found;
    };
    Object.defineProperty(result, 'waiting', { get, enumerable: true });
  }
  Object.defineProperty(result, SOURCE, { value: { runtime } });
  return Object.defineProperty(result, 'deadlocked', DEADLOCKED) as Omit<RunResult, 'deadlocked'> as RunResult;
}
