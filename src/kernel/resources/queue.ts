import { finite, onlyKeys } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import type { LevelStatistics } from '../monitors/gauge.js';
import type { Runner } from '../runner.js';
import type { Simulation } from '../simulation.js';
import type { Blocker, Wait } from '../wait.js';
import { Facility } from './facility.js';
import { Request } from './request.js';
import type { WaitStatistics } from './waits.js';

/** The figures that a queue keeps of itself. */
export interface QueueStatistics extends WaitStatistics {
  /** How many were waiting. */
  readonly queue: LevelStatistics;
}

/** A facility that serves nobody by itself. */
class WaitingRoom<Item> extends Facility {
  /** Both lists are in the order of the queue. */
  readonly turns: Turn<Item>[] = [];
  readonly items: Item[] = [];

  get capacity(): number {
    return Infinity;
  }

  /** Takes a turn off the lists. */
  strike(position: number): Turn<Item> {
    this.items.splice(position, 1);
    return this.turns.splice(position, 1)[0];
  }
}

class Turn<Item> extends Request<unknown> {
  private result: unknown;

  constructor(
    process: Runner,
    private readonly room: WaitingRoom<Item>,
    private readonly item: Item,
    priority: number,
  ) {
    super(process, room.takers, priority);
  }

  override begin(): void {
    const { turns, items } = this.room;
    const position = turns.findLastIndex(({ priority }) => priority <= this.priority) + 1;
    turns.splice(position, 0, this);
    items.splice(position, 0, this.item);
    super.begin();
  }

  override withdraw(servedElsewhere?: boolean): void {
    if (this.queued) this.room.strike(this.room.turns.indexOf(this));
    super.withdraw(servedElsewhere);
  }

  ready(): boolean {
    return false;
  }

  grant(): unknown {
    return this.result;
  }

  endWith(result: unknown): void {
    this.result = result;
    this.room.admit(this);
    this.room.countQueue();
  }

  override blocker(): Blocker {
    return { turnSince: this.since };
  }

  describe(): string {
    return this.room.name;
  }
}

/**
 * A waiting line that the model serves by a rule of its own. It races, is interrupted, keeps figures and is drawn as a
 * resource's queue is.
 * @example
 * ```ts
 * import { Queue, Simulation } from 'sandtable';
 *
 * const sim = new Simulation();
 * const rank = new Queue<string, number>(sim, { name: 'taxi rank' });
 * sim.spawn(function* passenger() {
 *   const taxi = yield* rank.join('Ada');
 *   console.log('taxi', taxi, 'at', sim.now); // taxi 12 at 5
 * });
 * sim.schedule(5, () => rank.serve('Ada', 12));
 * sim.run();
 * ```
 */
export class Queue<Item = unknown, Result = void> {
  readonly name: string;
  private readonly room: WaitingRoom<Item>;

  constructor(sim: Simulation, options: { name?: string } = {}) {
    onlyKeys('Queue', options, ['name']);
    this.room = new WaitingRoom(sim, { title: 'Queue', shownAs: 'queue', fullness: null }, options.name, 0);
    this.name = this.room.name;
  }

  /** A new list of the items that wait: the lowest priority number first, and equals in the order of joining. */
  get waiting(): Item[] {
    return this.room.items.slice();
  }

  /** How many are waiting. */
  get queueLength(): number {
    return this.room.queueLength;
  }

  /** Waits until the model serves this item, and gives what it is served with. The default priority is 0. */
  join(item: Item, options: { priority?: number } = {}): Wait<Result> {
    onlyKeys('join', options, ['priority']);
    const priority = finite('join: priority', options.priority ?? 0);
    return new Turn(this.room.runtime.caller('join'), this.room, item, priority) as Wait<Result>;
  }

  /** Ends the wait of an item, or of the first of several that are the same. Throws if it is not waiting. */
  serve(item: Item, result: Result): void {
    const position = this.room.items.indexOf(item);
    if (position < 0)
      throw new InputError(
        `serve: ${show(item)} is not waiting in ${this.name}; give one of the items in its "waiting", and not a copy`,
      );
    this.room.strike(position).endWith(result);
  }

  /** The figures since the start, or since `sim.resetStatistics()`. */
  statistics(): QueueStatistics {
    const { queue, wait, served, waiting, abandoned } = this.room.statistics();
    return { queue, wait, served, waiting, abandoned };
  }
}
