import type { Waiting } from './deadlock.js';
import type { Runner } from './runner.js';
import type { Runtime } from './runtime.js';

/**
 * Who was waiting at one moment, without listing them until that is asked: a program may call `run` once for each of its
 * many idle processes. Each that changes afterwards first leaves its state here, or with a later census.
 */
export class Census {
  private readonly changed = new Map<Runner, string>();
  private readonly spawned: number;
  private readonly living: number;
  private later: Census | null = null;

  constructor(private readonly runtime: Runtime) {
    this.spawned = runtime.spawned;
    this.living = runtime.living;
    if (runtime.census !== null) runtime.census.later = this;
    runtime.census = this;
  }

  /** A process is about to stop waiting as it did. */
  notice({ root: process }: Runner): void {
    if (process.id > this.spawned || this.changed.has(process)) return;
    this.changed.set(process, process.waitingFor ?? '');
    if (this.changed.size === this.living) this.runtime.census = null;
  }

  waiting(): Waiting[] {
    const states = new Map<Runner, string>();
    for (let census: Census | null = this; census !== null; census = census.later)
      for (const [process, state] of census.changed) if (!states.has(process)) states.set(process, state);
    for (const process of this.runtime.processes())
      if (!states.has(process)) states.set(process, process.waitingFor ?? '');
    const then = [...states].filter(([{ id }]) => id <= this.spawned).sort(([a], [b]) => a.id - b.id);
    return then.map(([{ name }, waitingFor]) => ({ process: name, waitingFor }));
  }
}
