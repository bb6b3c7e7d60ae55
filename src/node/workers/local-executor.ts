import { availableParallelism } from 'node:os';
import type { Kind } from '../../catalogue.js';
import { kindNamed } from '../../catalogue.js';
import type { Task } from '../../experiment/plan.js';
import { type Batch, type Executor, type Failure, isStop, type Row } from '../../experiment/plan.js';
import { whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { byteSize, counted } from '../../input/show.js';
import type { Outcome } from '../../model/measures.js';
import type { Bundle } from '../code/bundle.js';
import type { Bundles } from '../code/inputs.js';
import type { Reads } from '../code/reads.js';
import type { Code } from './job.js';
import { ProcessLane } from './process-lane.js';
import { ThreadLane } from './thread-lane.js';
import { Turns } from './turns.js';
import { userOutput } from './user-output.js';

export const MAX_WORKERS = 256;
export const USUAL_WORKERS = Math.min(MAX_WORKERS, availableParallelism());
const OUTPUT_LIMIT = 4000;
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
  private readonly turns: Turns<Slot>;
  private readonly output = { plain: userOutput(OUTPUT_LIMIT, false), labelled: userOutput(OUTPUT_LIMIT, true) };
  private closed = false;

  constructor(
    private readonly files: Bundles,
    private readonly onReads: ReadListener,
    workers = USUAL_WORKERS,
    /** The folder in which to keep the runs' tables and series, if they are wanted. */
    private readonly keep?: string,
  ) {
    this.capacity = whole('workers', workers, 1, MAX_WORKERS);
    this.slots = Array.from({ length: workers }, () => new Map());
    this.turns = new Turns(this.slots);
  }

  run(batch: Batch, keep = this.keep): Promise<Row[]> {
    return this.turns.borrow(async (slot) =>
      checkLength(await this.runOn(slot, batch, batch.afresh ? undefined : keep)),
    );
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.slots.flatMap((slot) => [...slot.values()].map((lane) => lane.close())));
  }

  private async retire(slot: Slot, key: Kind | undefined): Promise<void> {
    await slot.get(key)?.close();
    slot.delete(key);
  }

  /** The only code that a batch can name is a kind in the catalogue, and the files that this executor was given. */
  private codeOf({ model, files = [] }: Task): { kind: Kind; files: Code[] } {
    const kind = kindNamed(model);
    if (kind === undefined || files.some((label) => kind.megabytes === undefined || !this.files.has(label)))
      throw new Error('A batch names code that is not in the catalogue');
    return { kind, files: files.map((label) => ({ ...(this.files.get(label) as Bundle), label })) };
  }

  private async runOn(slot: Slot, batch: Batch, keep: string | undefined): Promise<Row[]> {
    const { task, seed, count, timeout, afresh } = batch;
    if (count === 0) return [];
    const { kind, files } = this.codeOf(task);
    const key = files.length > 0 ? kind : undefined;
    // An enclosed file gets a new realm, which is much quicker than a new process.
    const alone = afresh && !kind.enclosed;
    if (alone) await this.retire(slot, key);
    if (this.closed) throw new Error('The executor is closed');
    const output = alone ? (): void => {} : this.output[kind.enclosed ? 'labelled' : 'plain'];
    const lane = slot.get(key) ?? (key ? new ProcessLane(key, output) : new ThreadLane());
    slot.set(key, lane);
    const shared = lane instanceof ProcessLane && lane.shared(files);
    const setting = { ...task.setting, ...task.given };
    const reply = await lane.run<Outcome>({ kind: kind.name, setting, files, seed, count, timeout, afresh, keep });
    if (alone) await this.retire(slot, key);
    if (this.closed) throw new Error('The executor is closed');
    if (!('loadError' in reply && batch.giveUp))
      for (const [nth, { label }] of files.entries()) this.onReads(label, ('reads' in reply && reply.reads[nth]) || {});
    if ('rows' in reply) return reply.rows;
    const error = 'halt' in reply ? reply.halt : reply.loadError;
    const failure: Failure = { error, stopped: true, ...(files.length > 1 && { culprit: files[reply.blame].label }) };
    if ('loadError' in reply) return new Array<Row>(count).fill({ ...failure, unloaded: true });

    const part = (from: number, runs: number) => (): Promise<Row[]> =>
      this.runOn(slot, { ...batch, seed: seed + from, count: runs }, keep);
    // The rows before a halt are lost with the worker, and are made again.
    if (reply.run !== null)
      return inTurn(batch, [part(0, reply.run), async () => [failure], part(reply.run + 1, count - reply.run - 1)]);
    // Whose fault a crash was is known only when a run causes it alone.
    return count === 1 && !shared
      ? [failure]
      : inTurn(
          batch,
          Array.from({ length: count }, (_, run) => part(run, 1)),
        );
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

/** Joins the parts of a batch. If it gives up, the first stop stands for all the rest. */
async function inTurn({ giveUp, count }: Batch, parts: readonly (() => Promise<Row[]>)[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const part of parts) {
    rows.push(...(await part()));
    const stop = giveUp ? rows.find(isStop) : undefined;
    if (stop) return [...rows, ...new Array<Row>(count - rows.length).fill(stop)];
  }
  return rows;
}
