import { createHash, randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import * as v from 'valibot';
import type { Batch, Executor, Row } from '../../experiment/plan.js';
import { pathWord, shellCommand } from '../../experiment/replay-command.js';
import { areRows } from '../../experiment/rows.js';
import { InputError } from '../../input/input-error.js';
import type { Inputs } from '../code/inputs.js';
import { VERSION } from '../installation.js';
import { briefly, Link, PREFIX } from './link.js';
import { ParcelStore } from './parcels.js';
import { answerSchema, CALL_MS, CALLS, type Call, dataKey, resultKey, resultSchema, SILENCE_MS } from './protocol.js';

/** How long workers get to answer before their absence, or their refusal, is reported. */
const PATIENCE_MS = 2500;
const CALLS_A_CHECK = 4;

export interface QueueSetup {
  readonly url: string;
  readonly inputs: Inputs;
  readonly out: string | undefined;
  /** The folder in which to keep the runs' tables and series, if they are wanted. */
  readonly keep: string | undefined;
  tell(notice: string): void;
}

interface Pending {
  readonly batch: Batch;
  /** Its result is on its way from Redis. */
  fetching?: boolean;
  resolve(rows: Row[]): void;
  reject(error: Error): void;
}

/**
 * Runs batches on other machines. Redis is only a go-between: the batches that are still owed are kept here, any
 * that goes missing is queued again, and only the first result of each is taken.
 */
export class QueueExecutor implements Executor {
  private readonly queue: Queue;
  private readonly parcels: ParcelStore | undefined;
  private readonly pending = new Map<string, Pending>();
  private readonly workers = new Map<string, { capacity: number; heard: number }>();
  private readonly refusals = new Map<string, string>();
  private readonly timer = setInterval(() => this.tick(), CALL_MS);
  private jobs = 0;
  private ticks = 0;
  private checking = false;
  private served = false;
  private lastHelp = performance.now();
  private trouble: string | null = null;

  private constructor(
    private readonly link: Link,
    private readonly call: Call,
    private readonly inputs: Inputs,
    private readonly tell: QueueSetup['tell'],
    keep: string | undefined,
  ) {
    this.parcels = keep === undefined ? undefined : new ParcelStore(link, call.name, keep);
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    const streams = { events: { maxLen: 10 } };
    this.queue = new link.bullmq.Queue(call.name, {
      connection: link.commands,
      prefix: PREFIX,
      defaultJobOptions,
      streams,
    });
    this.queue.on('error', () => {}); // A lost connection is reported by `tick`.
  }

  static async open({ url, inputs, out, keep, tell }: QueueSetup): Promise<QueueExecutor> {
    const link = await Link.open(url);
    // One process at a time holds a folder, so a resumed experiment can safely take over its old keys.
    const identity = out === undefined ? randomUUID() : `${hostname()} ${resolve(out)}`;
    const name = `run-${createHash('sha256').update(identity).digest('hex').slice(0, 20)}`;
    await briefly(link.sweep('*'));
    const files = [...inputs.bundles].map(([label, { hash, path }]): Call['files'][0] => [hash, path, label]);
    const data = [...inputs.bundles.values()].some((one) => one.data !== undefined);
    const call = { name, version: VERSION, attempt: randomUUID(), files, data, keeps: keep !== undefined, done: false };
    const executor = new QueueExecutor(link, call, inputs, tell, keep);
    await briefly(link.listen(name, (message) => executor.hear(message)));
    await briefly(executor.shareData());
    executor.tick();
    return executor;
  }

  /** Enough that no worker waits for Redis between batches. */
  get capacity(): number {
    return [...this.workers.values()].reduce((sum, { capacity }) => sum + 2 * capacity + 1, 4);
  }

  run(batch: Batch): Promise<Row[]> {
    return new Promise((resolve, reject) => {
      // A resumed experiment has the same queue, so its jobs need names that an earlier attempt did not use.
      const job = `${this.call.attempt}-${this.jobs++}`;
      this.pending.set(job, { batch, resolve, reject });
      void this.enqueue(job, batch);
    });
  }

  async close(): Promise<void> {
    const { link, call } = this;
    clearInterval(this.timer);
    this.pending.clear();
    this.parcels?.close();
    await briefly(link.send(CALLS, { ...call, done: true }));
    // A worker that still has the queue open could make its keys again.
    for (let waited = 0; link.connected && this.workers.size > 0 && waited < 2000; waited += 20) await sleep(20);
    if (link.connected) await briefly(this.queue.close().then(() => link.sweep(call.name)));
    link.close();
  }

  /** Adding a job that is there does nothing, and one that could not be added is tried again by `check`. */
  private async enqueue(job: string, batch: Batch): Promise<void> {
    try {
      await this.queue.add('batch', batch, { jobId: job });
    } catch (error) {
      this.refused(error as Error);
    }
  }

  /** Puts the data files into Redis, unless they are there. */
  private async shareData(): Promise<void> {
    const { call, link, inputs } = this;
    try {
      if (!call.data || (await link.commands.exists(dataKey(call)))) return;
      const files = [...inputs.bundles].map(([label, { data }]) => [label, data]);
      await link.commands.set(dataKey(call), JSON.stringify(Object.fromEntries(files)));
    } catch (error) {
      this.refused(error as Error);
    }
  }

  /** An answer from Redis, such as "out of memory" or "read only", will not mend itself. */
  private refused({ name, message }: Error): void {
    if (name === 'ReplyError' && !/^LOADING/.test(message))
      this.fail(`Redis at ${this.link.place} refuses work: ${message}`);
  }

  private hear(message: unknown): void {
    if (!v.is(answerSchema, message)) return;
    if (message.type === 'result') {
      void this.receive(message.job, message.result);
    } else if (message.type === 'fault') {
      if (this.pending.has(message.job)) this.fail(`worker ${message.worker} says: ${message.reason}`);
    } else if (message.type === 'here') {
      this.workers.set(message.worker, { capacity: message.capacity, heard: performance.now() });
      this.served = true;
    } else if (message.type === 'left') {
      this.workers.delete(message.worker);
    } else if (!this.refusals.has(message.worker)) {
      this.refusals.set(message.worker, message.reason);
      if (this.served) this.tell(`warning: worker ${message.worker} is left out: ${message.reason}`);
    }
  }

  private async receive(job: string, sent: string | undefined): Promise<void> {
    const owed = this.pending.get(job);
    if (!owed || owed.fetching) return;
    owed.fetching = true;
    const parsed = v.safeParse(resultSchema, sent ?? (await this.link.take(resultKey(this.call.name, job))));
    try {
      if (!parsed.success) return;
      const { rows, reads, parcel } = parsed.output;
      if (!areRows(rows) || rows.length > owed.batch.count) return;
      const placed = parcel === undefined ? rows : await this.parcels?.receive(parcel, rows);
      if (!placed || !this.pending.delete(job)) return;
      for (const [label, own] of Object.entries(reads))
        if (this.inputs.bundles.has(label)) this.inputs.notice(label, own);
      owed.resolve(placed);
    } catch (error) {
      owed.reject(error as Error);
    } finally {
      owed.fetching = false;
    }
  }

  private tick(): void {
    const { link, workers, refusals } = this;
    const now = performance.now();
    void link.send(CALLS, this.call);
    for (const [worker, { heard }] of workers) if (now - heard > SILENCE_MS) workers.delete(worker);
    if (workers.size > 0 || !link.connected) this.lastHelp = now;
    const alone = now - this.lastHelp > PATIENCE_MS;
    const [refusal] = refusals;
    if (alone && !this.served && refusal) this.fail(`no worker can run this; worker ${refusal[0]} says: ${refusal[1]}`);
    else if (!link.connected)
      this.report(`Lost Redis at ${link.place}. Start it again, and the work goes on; Ctrl-C gives up.`);
    else if (alone)
      this.report(
        `No worker is connected. Waiting; start one with: sandtable worker --queue URL${this.call.files.map(([, path]) => ` ${shellCommand([pathWord(path)])}`).join('')}`,
      );
    else if (workers.size > 0) this.report(null);
    if (++this.ticks % CALLS_A_CHECK === 0 && link.connected && !this.checking) void this.check();
  }

  /** Queues again whatever Redis has lost, or was finished without its result getting here. */
  private async check(): Promise<void> {
    this.checking = true;
    await this.shareData();
    const owed = [...this.pending].filter(([, { fetching }]) => !fetching);
    await Promise.all(owed.map(([job, { batch }]) => this.enqueue(job, batch)));
    this.checking = false;
  }

  private report(trouble: string | null): void {
    if (trouble !== null && trouble !== this.trouble) this.tell(trouble);
    this.trouble = trouble;
  }

  private fail(message: string): void {
    for (const { reject } of this.pending.values()) reject(new InputError(message));
    this.pending.clear();
  }
}
