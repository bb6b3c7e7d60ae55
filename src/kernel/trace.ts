import { clip } from '../input/show.js';
import type { TimeUnit } from '../input/time-unit.js';
import { LogWriter } from '../log/event-log.js';
import type { Activity, SimulationEvent, SimulationLog } from '../log/simulation-log.js';
import type { Agenda } from './agenda.js';

/** A run can be as long as it likes; its log keeps this many events from the start. */
const MAX_EVENTS = 500_000;
const TEXT_LENGTH = 200;

/** Records what the processes and resources of any model do. */
export class Trace {
  private readonly writer: LogWriter<SimulationLog>;
  private readonly names = new Map<string, number>();
  private count = 0;
  private living = 0;
  private cutAt: number | null = null;

  constructor(
    private readonly agenda: Agenda,
    seed: number,
    unit: TimeUnit | undefined,
  ) {
    const start = { time: agenda.now, ...(unit && { unit }) };
    this.writer = new LogWriter({ model: 'simulation', seed, settings: {}, start });
  }

  /** A name that no other chart has. */
  distinct(name: string): string {
    const uses = (this.names.get(name) ?? 0) + 1;
    this.names.set(name, uses);
    return uses === 1 ? name : `${name} (${uses})`;
  }

  spawn(id: number, name: string): void {
    if (this.add({ t: this.agenda.now, type: 'spawn', id, name: clip(name, TEXT_LENGTH) })) this.living++;
  }

  wait(id: number, activity: Activity, what: string): void {
    this.add({ t: this.agenda.now, type: 'wait', id, activity, what: clip(what, TEXT_LENGTH) });
  }

  interrupt(id: number, cause: string): void {
    this.add({ t: this.agenda.now, type: 'interrupt', id, cause: clip(cause, TEXT_LENGTH) });
  }

  end(id: number, error: string | null): void {
    if (this.add({ t: this.agenda.now, type: 'end', id, error: error && clip(error, TEXT_LENGTH) })) this.living--;
  }

  level(chart: string, series: string, value: number): void {
    // An unlimited capacity has no line.
    if (value < Infinity) this.add({ t: this.agenda.now, type: 'level', chart, series, value });
  }

  note(id: number | null, text: string): void {
    this.add({ t: this.agenda.now, type: 'note', id, text: clip(text, TEXT_LENGTH) });
  }

  log(): SimulationLog {
    return this.writer.finish({
      t: this.cutAt ?? this.agenda.now,
      type: 'result',
      ongoing: this.living,
      truncated: this.cutAt !== null,
    });
  }

  private add(event: SimulationEvent): boolean {
    if (this.count++ < MAX_EVENTS) this.writer.add(event);
    else this.cutAt ??= event.t;
    return this.cutAt === null;
  }
}
