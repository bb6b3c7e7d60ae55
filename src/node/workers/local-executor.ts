import { availableParallelism } from 'node:os';
import { type Batch, type Executor, type Failure, isStop, type Row, type Task } from '../../experiment/plan.js';
import { whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { byteSize, counted } from '../../input/show.js';
import type { Outcome } from '../../model/measures.js';
import type { Bundle } from '../code/bundle.js';
import type { Bundles } from '../code/inputs.js';
import type { Reads } from '../code/reads.js';
import type { Code } from './job.js';
import { type Kind, kindNamed } from './kinds.js';
import { ProcessLane } from './process-lane.js';
import { ThreadLane } from './thread-lane.js';
import { Turns } from './turns.js';
import { userOutput } from './user-output.js';

export const MAX_WORKERS = 256;
export const USUAL_WORKERS = Math.min(MAX_WORKERS, availableParallelism());
const OUTPUT_LIMIT = 4000;
const HEAD_START_MS = 100;
/** A batch is saved and sent as one text, and V8 has a limit on those. */
const MAX_BATCH_TEXT = 2 ** 27;

/** Hears what a task's file has read. It may throw, and so keep the batch from counting. */
export type ReadListener = (label: string, reads: Reads) => void;

/** One worker. It has a lane for each kind of user's file, and one for bundled code, started when it is first needed. */
type Slot = Map<Kind | undefined, ThreadLane | ProcessLane>;

/** Runs batches on this machine. */
export class LocalExecutor implements Executor {
  readonly capacity: number;
  private readonly slots: readonly Slot[];
  private turns: Turns<Slot>;
  private readonly output: Record<'plain' | 'labelled', (text: string) => void>;
  private spare: ProcessLane | undefined;
  private closed = false;

  constructor(
    private readonly files: Bundles,
    private readonly onReads: ReadListener,
    workers = USUAL_WORKERS,
    /** The folder in which to keep the runs' tables and series, if they are wanted. */
    private readonly keep?: string,
    private readonly printable = OUTPUT_LIMIT,
  ) {
    this.output = { plain: userOutput(printable, false), labelled: userOutput(printable, true) };
    this.capacity = whole('workers', workers, 1, MAX_WORKERS);
    this.slots = Array.from({ length: workers }, () => new Map());
    this.turns = new Turns(this.slots);
  }

  /**
   * Takes over a worker that has made no run, and keeps it for the run that is repeated as a check. The first of the others
   * has a head start, since it may finish a small experiment alone.
   */
  adopt(lane: ProcessLane): void {
    const [first, ...others] = this.slots;
    this.spare = lane;
    this.turns = new Turns([first]);
    setTimeout(() => {
      for (const slot of others) this.turns.add(slot);
    }, HEAD_START_MS).unref();
  }

  run(batch: Batch, keep = this.keep): Promise<Row[]> {
    return this.turns.borrow(async (slot) =>
      checkLength(await this.runOn(slot, batch, batch.afresh ? undefined : keep)),
    );
  }

  async close(): Promise<void> {
    this.closed = true;
    const lanes = [...this.slots.flatMap((slot) => [...slot.values()]), this.spare];
    await Promise.all(lanes.map((lane) => lane?.close()));
  }

  private async retire(slot: Slot, key: Kind | undefined): Promise<void> {
    await slot.get(key)?.close();
    slot.delete(key);
  }

  /** The only code that a batch can name is one of the workers' kinds, and the files that this executor was given. */
  private codeOf({ model, files = [] }: Task): { kind: Kind; files: Code[] } {
    const kind = kindNamed(model);
    if (kind === undefined || files.some((label) => !this.files.has(label)))
      throw new Error('A batch names code that this executor was not given');
    return { kind, files: files.map((label) => ({ ...(this.files.get(label) as Bundle), label })) };
  }

  private async runOn(slot: Slot, batch: Batch, keep: string | undefined): Promise<Row[]> {
    const { task, seed, count, timeout, afresh } = batch;
    if (count === 0) return [];
    const { kind, files } = this.codeOf(task);
    const key = files.length > 0 ? kind : undefined;
    // An enclosed file gets a new realm. Any other can have left state anywhere in its process.
    const alone = afresh && !kind.enclosed && files.length > 0;
    if (alone) await this.retire(slot, key);
    const spare = alone ? this.spare : undefined;
    if (spare) this.spare = undefined;
    if (this.closed) throw new Error('The executor is closed');
    const output = this.output[kind.enclosed ? 'labelled' : 'plain'];
    const lane = spare ?? slot.get(key) ?? (key ? new ProcessLane(key, output) : new ThreadLane());
    slot.set(key, lane);
    const shared = lane instanceof ProcessLane && lane.shared(files);
    const [setting, printable] = [{ ...task.setting, ...task.given }, afresh ? 0 : this.printable];
    const job = { kind: kind.name, setting, files, seed, count, timeout, afresh, printable, keep };
    const reply = await lane.run<Outcome>(job);
    if (alone) await this.retire(slot, key);
    if (this.closed) throw new Error('The executor is closed');
    // What the spare read as it loaded was noted then.
    for (const [nth, { label }] of spare ? [] : files.entries()) {
      const reads = ('reads' in reply && reply.reads[nth]) || {};
      // A file that has not loaded, and has read nothing, has had no part in any result.
      if (!('loadError' in reply) || Object.keys(reads).length > 0) this.onReads(label, reads);
    }
    if ('rows' in reply) return reply.rows;
    const error = 'halt' in reply ? reply.halt : reply.loadError;
    const failure: Failure = { error, stopped: true, ...(files.length > 1 && { file: files[reply.file].label }) };
    if ('loadError' in reply) return [{ ...failure, unloaded: true }];
    // The rows before a halt are lost with the worker, and are made again.
    if (reply.run !== null) {
      const before = await this.runOn(slot, { ...batch, count: reply.run }, keep);
      return before.some(isStop) ? before : [...before, failure];
    }
    // Which run caused a crash is known only when one causes it alone.
    if (count === 1 && !shared) return [failure];
    const rows: Row[] = [];
    while (rows.length < count && !rows.some(isStop))
      rows.push(...(await this.runOn(slot, { ...batch, seed: seed + rows.length, count: 1 }, keep)));
    return rows;
  }
}

function checkLength(rows: Row[]): Row[] {
  let length = 0;
  for (const row of rows)
    for (const value of Object.values('outcome' in row ? row.outcome : {}))
      if (typeof value === 'string') length += value.length;
  if (length <= MAX_BATCH_TEXT) return rows;
  const limit = byteSize(MAX_BATCH_TEXT);
  throw new InputError(`a batch of ${counted(rows.length, 'run')} returned over ${limit} of text, which is the limit`);
}
