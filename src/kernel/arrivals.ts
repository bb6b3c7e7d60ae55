import { anchors } from '../calendar/calendar.js';
import { isAt, roundingOf } from '../calendar/time-rounding.js';
import { isoText } from '../calendar/time-text.js';
import { Timetable } from '../calendar/timetable.js';
import { duration, finite, onlyKeys, refuse, whole, wholeOrEndless } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { asyncKindOf } from '../input/show.js';
import type { Distribution } from '../random/draws.js';
import { type Task, UNBOOKED } from './event-list.js';
import { Runner } from './runner.js';
import type { Runtime } from './runtime.js';
import { timeAfter } from './scheduled-event.js';
import { isSteps, refuseProcess } from './steps.js';
import type { Steps } from './wait.js';

/** A function that gives one generator twice shows it early, and checking every arrival would slow a model by 5%. */
const CHECKED = 100;

/** The options of `sim.arrivals`. */
export interface ArrivalOptions {
  /** The most that arrive. */
  limit?: number;
  /** The latest time of an arrival. */
  until?: number;
  /** The processes are named this, and their number. The default is the function's name. */
  name?: string;
  /** How many arrive together: a whole number, or a distribution of those. `limit` can cut the last batch short. */
  batch?: number | Distribution;
}

/** A schedule of arrivals, as `sim.arrivals` returns it. */
export interface Arrivals {
  /** How many have arrived. */
  readonly count: number;
  /** Stops further arrivals. Those who have come are not affected. */
  cancel(): void;
}

export class ArrivalSchedule implements Arrivals, Task {
  count = 0;
  protected booking = UNBOOKED;
  protected readonly limit: number;
  private readonly origin: number;
  private booked = 0;
  private readonly earliest: Steps<unknown>[] = [];
  private readonly until: number;
  /** From this time on, an arrival is either at `until` or too late. */
  private readonly nearUntil: number;
  private readonly name: string;

  constructor(
    protected readonly runtime: Runtime,
    private readonly gaps: Distribution | number,
    private readonly arrive: (number: number) => Steps<unknown>,
    options: ArrivalOptions,
  ) {
    if (typeof gaps === 'number') duration('arrivals: the gap', gaps);
    else if (gaps instanceof Timetable)
      throw new InputError('arrivals: for a timetable of rates, give sim.random(name).poissonArrivals({ rate })');
    else if (typeof gaps?.sample !== 'function') refuse('arrivals: the gaps', 'a distribution or a number', gaps);
    if (typeof arrive !== 'function' || asyncKindOf(arrive))
      refuseProcess('arrivals: the process', 'a generator function (not yet called)', arrive);
    onlyKeys('arrivals', options, ['limit', 'until', 'name', 'batch']);
    this.limit = wholeOrEndless('arrivals: limit', options.limit ?? Infinity, 0);
    this.until = (options.until ?? Infinity) === Infinity ? Infinity : finite('arrivals: until', options.until);
    this.nearUntil = this.until - roundingOf(this.until);
    this.name = String(options.name ?? (arrive.name || 'arrival'));
    if (gaps === 0 && this.limit === Infinity) throw new InputError('arrivals: a gap of 0 needs a limit');
    this.origin = runtime.agenda.now;
  }

  begin(): this {
    this.book();
    return this;
  }

  cancel(): void {
    this.runtime.agenda.cancel(this.booking);
    this.booking = UNBOOKED;
  }

  fire(): void {
    this.booking = UNBOOKED;
    const number = ++this.count;
    this.book();
    this.start(number);
  }

  protected start(number: number): void {
    const { arrive } = this;
    const steps = arrive(number);
    if (!isSteps(steps)) refuseProcess('arrivals: what the function returns', 'a generator', steps);
    if (number <= CHECKED) this.checkNew(steps, number);
    // The arrival is already an event of its own, so the process needs no second one to start.
    new Runner(this.runtime, steps, this.name, number, true).fire();
  }

  private checkNew(steps: Steps<unknown>, number: number): void {
    const earlier = this.earliest.indexOf(steps) + 1;
    this.earliest[number - 1] = steps;
    if (number === CHECKED) this.earliest.length = 0;
    if (earlier === 0) return;
    throw new InputError(
      `arrival ${number} shares its generator with arrival ${earlier}; call the function again for each process`,
    );
  }

  protected book(): void {
    if (this.count >= this.limit) return;
    const { agenda } = this.runtime;
    const { gaps } = this;
    const time =
      typeof gaps === 'number'
        ? Math.max(agenda.now, this.origin + ++this.booked * gaps)
        : timeAfter(agenda, 'arrivals: a gap', gaps.sample());
    if (time < this.nearUntil) this.booking = agenda.add(this, time, 0);
    else if (time <= this.until || isAt(time, this.until))
      this.booking = agenda.add(this, Math.max(agenda.now, this.until), 0);
  }
}

const MAX_BATCH = 10_000_000;

/** The members of a batch start one after another, in one event. */
export class BatchSchedule extends ArrivalSchedule {
  private readonly size: () => number;

  constructor(...given: ConstructorParameters<typeof ArrivalSchedule>) {
    const { batch } = given[3];
    if (typeof batch === 'number') whole('arrivals: batch', batch, 1, MAX_BATCH);
    else if (typeof batch?.sample !== 'function') refuse('arrivals: batch', 'a whole number or a distribution', batch);
    super(...given);
    this.size = (): number =>
      typeof batch === 'number' ? batch : whole("arrivals: a batch's size", batch.sample(), 0, MAX_BATCH);
  }

  override fire(): void {
    const { count } = this;
    this.booking = UNBOOKED;
    this.count = Math.min(this.limit, count + this.size());
    this.book();
    for (let number = count + 1; number <= this.count; number++) this.start(number);
  }
}

/** Arrivals at given times. Only the next is on the clock. */
export class RecordedSchedule extends ArrivalSchedule {
  private readonly times: Float64Array;

  constructor(
    runtime: Runtime,
    given: readonly number[],
    arrive: (number: number, index: number) => Steps<unknown>,
    options: Pick<ArrivalOptions, 'name'>,
  ) {
    onlyKeys('arrivalsAt', options, ['name']);
    if (typeof arrive !== 'function')
      refuseProcess('arrivalsAt: the process', 'a generator function (not yet called)', arrive);
    if (!Array.isArray(given)) refuse('arrivalsAt: the times', 'a list of numbers', given);
    const { agenda, calendar } = runtime;
    const anchor = anchors.get(given);
    const delay = anchor ? calendar.delayOf(anchor) : 0;
    const earliest = agenda.now - agenda.roundingAt(agenda.now);
    const bad = given.findIndex((time) => !Number.isFinite(time) || time + delay < earliest);
    if (bad >= 0 && anchor?.source && Number.isFinite(given[bad])) {
      const [then, now] = [given[bad] + delay, agenda.now].map((time) =>
        isoText(calendar.origin() + time * anchor.unit),
      );
      throw new InputError(
        `arrivalsAt: ${anchor.source.file} has a row at ${then}, and the clock is already at ${now}; leave out the earlier rows with between, or give an earlier startDate`,
      );
    }
    if (bad >= 0) refuse(`arrivalsAt: time ${bad + 1}`, `now (${agenda.now}) or later`, given[bad]);
    const order = Uint32Array.from(given.keys()).sort((a, b) => given[a] - given[b] || a - b);
    const name = options.name ?? (arrive.name || 'arrival');
    super(runtime, Infinity, (number) => arrive(number, order[number - 1]), { name });
    this.times = Float64Array.from(order, (index) => given[index] + delay);
  }

  protected override book(): void {
    const { agenda } = this.runtime;
    if (this.count < this.times.length)
      this.booking = agenda.add(this, Math.max(agenda.now, this.times[this.count]), 0);
  }
}
