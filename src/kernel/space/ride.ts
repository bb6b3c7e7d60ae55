import { InputError } from '../../input/input-error.js';
import type { Grant, Lease } from '../resources/lease.js';
import { Request } from '../resources/request.js';
import type { RequestQueue } from '../resources/request-queue.js';
import type { Resource } from '../resources/resource.js';
import type { Runner } from '../runner.js';
import { BaseWait, type Blocker } from '../wait.js';
import type { Entry } from './belt.js';
import type { Conveyor } from './conveyor.js';
import { Footing, footingOf } from './journey.js';
import type { Load } from './train.js';

/** A place on a conveyor where loads get on and off. */
export interface Stop extends Entry<Ride> {
  readonly name: string;
  readonly line: RequestQueue;
  /** What a load that stays here holds, so that the deadlock finder can tell who blocks whom. */
  readonly spot: readonly [Resource];
}

export interface RideTerms {
  readonly from: Stop;
  readonly to: Stop;
  readonly distance: number;
  readonly length: number;
  readonly stay: boolean;
  readonly leaving: Grant | null;
}

/** The lease of a load that has arrived, and stays on the belt. */
export class Stay extends Footing {
  constructor(
    readonly conveyor: Conveyor,
    readonly load: Load<Ride>,
    holder: Runner,
  ) {
    super(load.rider.terms.to.spot[0], holder, 1, 0);
  }

  get stop(): Stop {
    return this.load.rider.terms.to;
  }

  override takeDown(): never {
    throw new InputError(
      `takeDown: this lease is a place on ${this.conveyor.name}; to stop the belt, use its own takeDown`,
    );
  }

  /** The loads behind it stand for as long as anything else serves its process. */
  override keptFor(wait: BaseWait<unknown>): string | null {
    const { lease } = this.holder;
    return wait.service() ?? (lease === null || lease === this ? null : lease.resource.lender.chart);
  }

  protected override giveBack(_amount: number, all: boolean): void {
    if (all) this.conveyor.endStay(this);
  }
}

/** Where a process stays on a belt, if it does. */
export const stayOf = (process: Runner): Stay | null => footingOf(process) as Stay | null;

/** A load's wait for room on a belt, and then for its arrival. */
export class Ride extends Request<Lease | undefined> {
  loaded = false;
  /** Its load's number in the log. */
  number = 0;
  /** Whether its process has stopped waiting, and has left the load to ride on alone. */
  isAbandoned = false;
  load: Load<Ride> | null = null;

  constructor(
    process: Runner,
    private readonly conveyor: Conveyor,
    readonly terms: RideTerms,
    priority: number,
  ) {
    super(process, terms.from.line, priority);
  }

  /** Being served does not end it, so its generator is always suspended. */
  override next(result: unknown): IteratorResult<unknown> {
    return BaseWait.prototype.next.call(this, result);
  }

  override simple(): boolean {
    return false;
  }

  override begin(): void {
    const { conveyor, process, terms } = this;
    const { trace } = process.runtime;
    trace?.add({
      t: trace.now,
      type: 'call',
      id: process.id,
      by: conveyor.chart,
      from: terms.from.name,
      to: terms.to.name,
    });
    const stay = stayOf(process);
    if (stay?.conveyor === conveyor && stay.stop === terms.from) conveyor.rideOn(this, stay);
    else super.begin();
  }

  ready(): boolean {
    return this.conveyor.obstacleTo(this) === null;
  }

  grant(): undefined {
    this.conveyor.board(this);
  }

  override serve(): void {
    const { process } = this;
    const { trace, census } = process.runtime;
    census?.notice(process);
    this.grant();
    if (trace !== null && process.wait !== null) trace.wait(process, process.wait);
    this.terms.leaving?.end();
    footingOf(process)?.end();
  }

  override withdraw(servedElsewhere?: boolean): void {
    super.withdraw(servedElsewhere);
    this.isAbandoned = true;
    if (this.loaded) this.conveyor.countLoads(this.process, 0);
  }

  override service(): string | null {
    return this.loaded ? this.conveyor.name : null;
  }

  override blocker(): Blocker | null {
    const anyOf = this.conveyor.holdingUp(this);
    return anyOf && { anyOf, amount: 1, since: this.since };
  }

  describe(): string {
    const { conveyor, terms } = this;
    return this.loaded
      ? `the end of its ride on ${conveyor.name} to ${terms.to.name}`
      : `room on ${conveyor.name} at ${terms.from.name}`;
  }

  protected override giveBack(): void {
    (this.outcome as Grant | undefined)?.end();
  }
}
