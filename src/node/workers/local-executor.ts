import { availableParallelism } from 'node:os';
import { kindNamed } from '../../catalogue.js';
import { type Batch, type Executor, type Failure, isStop, type Row } from '../../experiment/plan.js';
import { whole } from '../../input/checks.js';
import type { Outcome } from '../../model/measures.js';
import { ProcessLane } from './process-lane.js';
import { ThreadLane } from './thread-lane.js';
import { userOutput } from './user-output.js';

export const MAX_WORKERS = 256;
const OUTPUT_LIMIT = 4000;

/** The users' files that batches may name: the path of each, by hash. */
export type UserFiles = ReadonlyMap<string, string>;

/** One worker. It has a lane for each memory limit (none, for bundled code), started when it is first needed. */
type Slot = Map<number | undefined, ThreadLane | ProcessLane>;

/** Runs batches on this machine. */
export class LocalExecutor implements Executor {
  readonly capacity: number;
  private readonly slots: readonly Slot[];
  private readonly idle: Slot[];
  private readonly output = userOutput(OUTPUT_LIMIT);
  private readonly waiting: ((slot: Slot) => void)[] = [];
  private closed = false;

  constructor(
    private readonly files: UserFiles,
    workers = Math.min(MAX_WORKERS, availableParallelism()),
  ) {
    this.capacity = whole('workers', workers, 1, MAX_WORKERS);
    this.slots = Array.from({ length: workers }, () => new Map());
    this.idle = [...this.slots];
  }

  async run(batch: Batch): Promise<Row[]> {
    const slot = this.idle.pop() ?? (await new Promise<Slot>((resolve) => this.waiting.push(resolve)));
    try {
      return await this.runOn(slot, batch);
    } finally {
      const next = this.waiting.shift();
      if (next) next(slot);
      else this.idle.push(slot);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.slots.flatMap((slot) => [...slot.values()].map((lane) => lane.close())));
  }

  private async runOn(slot: Slot, batch: Batch): Promise<Row[]> {
    const { task, seed, count, timeout } = batch;
    if (count === 0) return [];
    if (this.closed) throw new Error('The executor is closed');
    const file = task.file === undefined ? undefined : this.files.get(task.file);
    const kind = kindNamed(task.model);
    const megabytes = file === undefined ? undefined : kind?.megabytes;
    if (kind === undefined || (task.file !== undefined && megabytes === undefined)) {
      throw new Error('A batch names code that is not in the catalogue');
    }
    const lane =
      slot.get(megabytes) ?? (megabytes === undefined ? new ThreadLane() : new ProcessLane(megabytes, this.output));
    slot.set(megabytes, lane);
    const shared = lane instanceof ProcessLane && lane.shared(file);
    const reply = await lane.run<Outcome>({ kind: kind.name, setting: task.setting, file, seed, count, timeout });
    if (this.closed) throw new Error('The executor is closed');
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
