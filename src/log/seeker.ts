import type { EventLog } from './event-log.js';
import type { Reducer } from './replay.js';

const LEAST_SPACING = 1000;
/** With `stateSize` in bytes, this bounds the memory of all snapshots together. */
const SNAPSHOT_BYTES = 128 * 2 ** 20;

/** Gives the state at any event quickly: it goes forward from the nearest earlier snapshot, and never undoes. */
export class Seeker<Log extends EventLog, State> {
  private readonly spacing: number;
  private readonly snapshots: State[] = [];
  private state: State;
  private count = 0;

  constructor(
    private readonly reducer: Reducer<Log, State>,
    private readonly log: Log,
    stateSize = 0,
  ) {
    this.spacing = Math.max(LEAST_SPACING, Math.ceil((log.events.length * stateSize) / SNAPSHOT_BYTES));
    this.state = reducer.start(log.header);
    for (let count = 0; count <= log.events.length; count += this.spacing) {
      this.snapshots.push(reducer.copy(this.advance(count)));
    }
  }

  /** The state after `count` events. It is valid until the next call, and must not be changed. */
  at(count: number): Readonly<State> {
    const nearest = Math.floor(count / this.spacing);
    if (count < this.count || nearest * this.spacing > this.count) {
      this.state = this.reducer.copy(this.snapshots[nearest]);
      this.count = nearest * this.spacing;
    }
    return this.advance(count);
  }

  private advance(count: number): State {
    while (this.count < count) this.reducer.apply(this.state, this.log.events[this.count++]);
    return this.state;
  }
}
