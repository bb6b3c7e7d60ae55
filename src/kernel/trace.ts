import type { Calendar } from '../calendar/calendar.js';
import { clip } from '../input/show.js';
import { LogWriter } from '../log/event-log.js';
import type {
  Activity,
  LoggedPlace,
  Passage,
  SimulationEvent,
  SimulationLog,
  Withdrawal,
} from '../log/simulation-log.js';
import type { Agenda } from './agenda.js';
import { Blocking } from './blocking.js';
import { queuedIn } from './resources/request.js';
import type { Runner } from './runner.js';
import type { BaseWait } from './wait.js';

/** A run can be as long as it likes; its log keeps this many events from the start. */
const MAX_EVENTS = 500_000;
/** Its large events may take about this many bytes as text. */
const MAX_WEIGHT = 200e6;
const TEXT_LENGTH = 200;
const MAX_PLACES = 2000;
const MAX_QUEUES = 100;

/** Records what the processes and resources of any model do. */
export class Trace {
  readonly blocking = new Blocking();
  /** The rides whose loads stand still, each with what it waits for. */
  readonly stalled = new WeakMap<BaseWait<unknown>, string>();
  private readonly writer: LogWriter<SimulationLog>;
  private readonly names = new Map<string, number>();
  private readonly places: (() => LoggedPlace)[] = [];
  /** Who causes the next change of a level. */
  private cause: { by: number; passage: Passage; member?: number } | null = null;
  private readonly closers: (() => void)[] = [];
  private reset: { resetAt: number; resetAfter: number } | undefined;
  private count = 0;
  private weight = 0;
  private living = 0;
  private cutAt: number | null = null;

  constructor(
    private readonly agenda: Agenda,
    seed: number,
    private readonly calendar: Calendar,
  ) {
    this.writer = new LogWriter({ model: 'simulation', seed, settings: {}, start: { time: agenda.now } });
  }

  get now(): number {
    return this.agenda.now;
  }

  /** Has `close` called whenever the log is taken, to finish an event that is still being filled in. */
  beforeTaking(close: () => void): void {
    this.closers.push(close);
  }

  /** Counts the bytes of a large event towards the limit. */
  weigh(bytes: number): void {
    this.weight += bytes;
  }

  /** A name that no other chart has. */
  distinct(name: string): string {
    const uses = (this.names.get(name) ?? 0) + 1;
    this.names.set(name, uses);
    return uses === 1 ? name : `${name} (${uses})`;
  }

  /** Adds a place, which says what it is and gives its figures each time that the log is taken. */
  place(describe: () => LoggedPlace): void {
    if (this.places.length < MAX_PLACES) this.places.push(describe);
  }

  /** Puts the next change of a level down to a process. */
  credit(process: Runner | null, passage: Passage, member?: number): void {
    this.cause = process && { by: process.id, passage, ...(member !== undefined && { member }) };
  }

  spawn({ id, name }: Runner, parent: Runner | null, kind: string | undefined): void {
    const facts = { parent: parent?.id ?? null, ...(kind !== undefined && { kind: clip(kind, TEXT_LENGTH) }) };
    if (this.add({ t: this.agenda.now, type: 'spawn', id, name: clip(name, TEXT_LENGTH), ...facts })) this.living++;
  }

  withdraw(id: number, place: string, why: Withdrawal): void {
    this.add({ t: this.agenda.now, type: 'withdraw', id, place, why });
  }

  join(id: number, other: number): void {
    this.add({ t: this.agenda.now, type: 'join', id, other });
  }

  /** What a process is doing, now that it has begun to wait or its wait has changed. It is at the `front` of that queue's equals. */
  wait(process: Runner, wait: BaseWait<unknown>, front?: string): void {
    const { caller } = process;
    if (caller !== null) {
      // A helper is shown as a part of its caller's wait, once that has begun.
      this.blocking.review(process);
      if (caller.wait !== null) this.wait(caller, caller.wait, front);
      return;
    }
    const requests = new Map(queuedIn(wait).map(({ line, priority }) => [line.owner.chart, priority]));
    const queues = [...requests.keys()].slice(0, MAX_QUEUES);
    const priorities = queues.map((name) => requests.get(name) as number);
    const [stall] = wait.leaves().flatMap((part) => this.stalled.get(part) ?? []);
    const [activity, what] = stall === undefined ? activityOf(process, wait) : (['waiting', stall] as const);
    const { id } = process;
    this.blocking.review(process);
    this.add({
      t: this.agenda.now,
      type: 'wait',
      id,
      activity,
      what: clip(what, TEXT_LENGTH),
      ...(queues.length > 0 && { queues }),
      ...(priorities.some(Boolean) && { priorities }),
      ...(front !== undefined && { front }),
    });
  }

  interrupt(id: number, cause: string): void {
    this.add({ t: this.agenda.now, type: 'interrupt', id, cause: clip(cause, TEXT_LENGTH) });
  }

  end(id: number, error: string | null): void {
    if (this.add({ t: this.agenda.now, type: 'end', id, error: error && clip(error, TEXT_LENGTH) })) this.living--;
  }

  level(chart: string, series: string, value: number): void {
    // An unlimited capacity has no line.
    if (value < Infinity) this.add({ t: this.agenda.now, type: 'level', chart, series, value, ...this.cause });
    this.cause = null;
  }

  /** How one member of a pool stands now. An unlimited count is left out. */
  member(
    place: string,
    member: number,
    { capacity, inUse, down }: Record<'capacity' | 'inUse' | 'down', number>,
  ): void {
    this.add({
      t: this.agenda.now,
      type: 'member',
      place,
      member,
      ...(capacity < Infinity && { capacity }),
      inUse,
      down,
    });
  }

  note(id: number | null, text: string): void {
    this.add({ t: this.agenda.now, type: 'note', id, text: clip(text, TEXT_LENGTH) });
  }

  noteReset(): void {
    this.reset = { resetAt: this.agenda.now, resetAfter: this.count };
  }

  log(): SimulationLog {
    for (const close of this.closers) close();
    const { header, events } = this.writer.finish({
      t: this.cutAt ?? this.agenda.now,
      type: 'result',
      ongoing: this.living,
      truncated: this.cutAt !== null,
      places: this.places.map((describe) => describe()),
      ...this.reset,
      ...(this.cutAt !== null && { wentOnTo: this.agenda.now }),
    });
    // The calendar may have got its date since the log began.
    return { header: { ...header, start: { ...header.start, ...this.calendar.clock } }, events };
  }

  /** False if the log is full. */
  add(event: SimulationEvent): boolean {
    if (this.count++ < MAX_EVENTS && this.weight < MAX_WEIGHT) this.writer.add(event);
    else this.cutAt ??= event.t;
    return this.cutAt === null;
  }
}

function activityOf({ latestLease: lease }: Runner, wait: BaseWait<unknown>): [Activity, string] {
  const service = wait.service();
  if (service !== null) return ['service', service];
  if (lease !== null && !lease.isDown && wait.isWork()) return ['service', lease.resource.name];
  if (!wait.isTimed()) return ['waiting', wait.describe()];
  return ['holding', lease === null ? wait.describe() : `${wait.describe()}, with ${lease.resource.name} down`];
}
