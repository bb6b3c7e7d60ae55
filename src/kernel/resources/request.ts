import type { Runner } from '../runner.js';
import { BaseWait } from '../wait.js';
import type { Party } from './party.js';
import type { RequestQueue } from './request-queue.js';
import type { Team } from './team.js';

/** A wait for a turn at a facility. */
export abstract class Request<T> extends BaseWait<T> {
  queued = false;
  since = 0;
  ticket = 0;
  place = -1;
  ahead: Request<unknown> | null = null;
  behind: Request<unknown> | null = null;
  /** The other requests of its wait that count as one with it. */
  declare party: Party | null;
  /** The requests of its `all` that are served together with it, for as long as it waits for them. */
  declare team: Team | null;
  /** False if it is left out of the length of its queue. */
  declare isCounted: boolean;

  constructor(
    process: Runner,
    public line: RequestQueue,
    public priority: number,
  ) {
    super(process);
  }

  /** Whether it could be served now. */
  abstract ready(): boolean;

  /** Takes or gives what it asked for, and returns the result. */
  abstract grant(): T;

  /** Reverses `grant`, where that is possible, because the process will never see the result. */
  protected giveBack(): void {}

  /** Serves it, now that it is out of its line. */
  serve(): void {
    this.settle(this.grant());
  }

  /** A request that can be served at once is, without suspending its generator. */
  override next(result: unknown): IteratorResult<unknown> {
    if (this.yielded === false) {
      this.yielded = true;
      if (this.line.length > 0 || !this.line.owner.serveAtOnce(this)) return this as IteratorResult<unknown>;
      this.value = this.outcome;
    } else if (this.settled === true) this.value = result;
    else return this.passOver(result);
    this.done = true;
    return this as IteratorResult<unknown>;
  }

  /** False if it can evict or overtake, and so needs the whole of `serve`. */
  simple(): boolean {
    return true;
  }

  begin(): void {
    this.line.owner.submit(this);
  }

  withdraw(servedElsewhere = false): void {
    if (!this.queued) return;
    const wait = this.waitSoFar();
    const { id, runtime } = this.process;
    this.team?.disband();
    if (runtime.trace !== null && wait !== null && (servedElsewhere || this.speaksAt(this.line.owner)))
      runtime.trace.withdraw(id, this.line.owner.chart, servedElsewhere ? 'served elsewhere' : 'gave up');
    this.line.remove(this);
    if (wait !== null && !servedElsewhere) this.line.owner.count('abandoned', this, wait);
  }

  override isRequest(): boolean {
    return true;
  }

  /** How long it has been in the queue. Null if it is in none of the figures of waiting. */
  waitSoFar(): number | null {
    return this.process.runtime.agenda.now - this.since;
  }

  /** Whether pictures and stories show it in its queue. */
  isShown(): boolean {
    return true;
  }

  /** Whether its wait is the one that counts at a facility or a line, where others of its party wait too. */
  speaksAt(place: object): boolean {
    return this.party === null || this.party.isSpeaker(this, place);
  }

  /** Notes that it is being served, after this long in the queue. */
  countServed(wait: number): void {
    this.line.owner.countWait(this, wait);
  }

  override cleanUp(): void {
    if (this.settled) this.giveBack();
    this.line.owner.serve();
  }
}

// Few requests have other values, and setting these on each would slow every model.
Object.assign(Request.prototype, { party: null, team: null, isCounted: true });

/** The requests of a wait that stand in a queue, as pictures and stories show them. */
export const queuedIn = (wait: BaseWait<unknown>): Request<unknown>[] =>
  wait.leaves().filter((part): part is Request<unknown> => part instanceof Request && part.queued && part.isShown());
