import { availableParallelism } from 'node:os';
import { kindNamed } from '../../catalogue.js';
import { type Batch, type Executor, type Failure, isStop, type Row } from '../../experiment/plan.js';
import { whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { byteSize, counted } from '../../input/show.js';
import type { Outcome } from '../../model/measures.js';
import type { Bundles } from '../code/inputs.js';
import type { Reads } from '../code/reads.js';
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

/** One worker. It has a lane for each memory limit (none, for bundled code), started when it is first needed. */
type Slot = Map<number | undefined, ThreadLane | ProcessLane>;

/** Runs batches on this machine. */
export class LocalExecutor implements Executor {
  readonly capacity: number;
  private readonly slots: readonly Slot[];
  private readonly turns: Turns<Slot>;
  private readonly output = userOutput(OUTPUT_LIMIT);
  private closed = false;

  constructor(
    private readonly files: Bundles,
    private readonly onReads: ReadListener,
    workers = USUAL_WORKERS,
  ) {
    this.capacity = whole('workers', workers, 1, MAX_WORKERS);
    this.slots = Array.from({ length: workers }, () => new Map());
    this.turns = new Turns(this.slots);
  }

  run(batch: Batch): Promise<Row[]> {
    return this.turns.borrow(async (slot) => checkLength(await this.runOn(slot, batch)));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.slots.flatMap((slot) => [...slot.values()].map((lane) => lane.close())));
  }

  private newLane(megabytes: number | undefined, output: (text: string) => void): ThreadLane | ProcessLane {
    return megabytes === undefined ? new ThreadLane() : new ProcessLane(megabytes, output);
  }

  private async retire(slot: Slot, megabytes: number | undefined): Promise<void> {
    await slot.get(megabytes)?.close();
    slot.delete(megabytes);
  }

  private async runOn(slot: Slot, batch: Batch): Promise<Row[]> {
    const { task, seed, count, timeout } = batch;
    if (count === 0) return [];
    const file = task.file === undefined ? undefined : this.files.get(task.file);
    const kind = kindNamed(task.model);
    const megabytes = file === undefined ? undefined : kind?.megabytes;
    if (kind === undefined || (task.file !== undefined && megabytes === undefined)) {
      throw new Error('A batch names code that is not in the catalogue');
    }
    const job = { kind: kind.name, setting: task.setting, file, seed, count, timeout };
    if (batch.afresh) await this.retire(slot, megabytes);
    if (this.closed) throw new Error('The executor is closed');
    const lane = slot.get(megabytes) ?? this.newLane(megabytes, batch.afresh ? (): void => {} : this.output);
    slot.set(megabytes, lane);
    const shared = lane instanceof ProcessLane && lane.shared(file);
    const reply = await lane.run<Outcome>(job);
    if (batch.afresh) await this.retire(slot, megabytes);
    if (this.closed) throw new Error('The executor is closed');
    if (task.file !== undefined && 'reads' in reply) this.onReads(task.file, reply.reads);
    if ('rows' in reply) return reply.rows;
    if ('loadError' in reply) return new Array<Row>(count).fill({ error: reply.loadError, stopped: true });

    const part = (from: number, runs: number) => (): Promise<Row[]> =>
      this.runOn(slot, { ...batch, seed: seed + from, count: runs });
    const failure: Failure = { error: reply.halt, stopped: true };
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
