import { randomBytes, randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Job, Worker } from 'bullmq';
import * as v from 'valibot';
import { InputError } from '../../input/input-error.js';
import { counted, messageOf } from '../../input/show.js';
import type { Bundle } from '../code/bundle.js';
import { Inputs } from '../code/inputs.js';
import { LocalExecutor, USUAL_WORKERS } from '../workers/local-executor.js';
import { Turns } from '../workers/turns.js';
import { briefly, Link, PREFIX } from './link.js';
import { matchFiles } from './match-files.js';
import { sendParcel } from './parcels.js';
import {
  type Answer,
  batchSchema,
  CALLS,
  type Call,
  callSchema,
  dataKey,
  dataSchema,
  MAX_MESSAGE,
  resultKey,
  SILENCE_MS,
} from './protocol.js';

/** The batch of a killed worker goes to another once its lock has run out. Runs are off this thread, so locks are always renewed in time. */
const LOCKS = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 1000 };

/** Workers that serve one experiment alone, so that nothing which they load for it is left for another. */
interface Help {
  readonly worker: Worker;
  readonly executor: LocalExecutor;
}

interface Engagement {
  /** Or why this process cannot help. */
  readonly help: Help | string;
  readonly needs: string;
  heard: number;
}

/** Lends this machine to every experiment on one Redis whose code it already has. */
export class QueueWorker {
  private readonly id = `${hostname()}/${process.pid}-${randomBytes(2).toString('hex')}`;
  private readonly engagements = new Map<string, Engagement>();
  private readonly timer = setInterval(() => this.tick(), 1000);
  private readonly cores: Turns<number>;
  private wasConnected = true;
  private stopped = false;

  private constructor(
    private readonly link: Link,
    private readonly files: readonly Bundle[],
    private readonly capacity: number,
    private readonly tell: (notice: string) => void,
  ) {
    this.cores = new Turns(Array.from({ length: capacity }, (_, nth) => nth));
  }

  static async start(
    url: string,
    files: readonly Bundle[],
    workers: number | undefined,
    tell: (notice: string) => void,
  ): Promise<QueueWorker> {
    const worker = new QueueWorker(await Link.open(url), files, workers ?? USUAL_WORKERS, tell);
    await briefly(worker.link.listen(CALLS, (message) => v.is(callSchema, message) && worker.answer(message)));
    tell(
      `Ready for experiments from Redis at ${worker.link.place}, ${counted(worker.capacity, 'run')} at a time. Ctrl-C ends it.`,
    );
    return worker;
  }

  /** Batches that it has begun go to other workers. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.timer);
    await Promise.all([...this.engagements.keys()].map((name) => this.leave(name, null)));
    this.link.close();
  }

  private answer(call: Call): void {
    if (this.stopped) return;
    if (call.done) {
      void this.leave(call.name, call.name);
      return;
    }
    // A folder can be used again, with other files or data, and its experiment then has the same name.
    const known = this.engagements.get(call.name);
    const needs = JSON.stringify([call.version, call.attempt, call.files]);
    if (known && known.needs !== needs) {
      void this.leave(call.name, null);
      return;
    }
    const engagement = known ?? { help: this.join(call), needs, heard: 0 };
    const { help } = engagement;
    if (!known)
      this.tell(typeof help === 'string' ? `Cannot help with an experiment: ${help}` : 'Joined an experiment.');
    engagement.heard = performance.now();
    this.engagements.set(call.name, engagement);
    this.say(
      call.name,
      typeof help === 'string'
        ? { type: 'refusal', worker: this.id, reason: help }
        : { type: 'here', worker: this.id, capacity: this.capacity },
    );
  }

  private join(call: Call): Help | string {
    const { name } = call;
    const matched = matchFiles(call, this.files);
    if (typeof matched === 'string') return matched;
    const files = new Map(matched);
    let lacksData = call.data;
    const inputs = new Inputs(files);
    const executor = new LocalExecutor(files, (label, reads) => inputs.notice(label, reads), this.capacity);
    const work = async ({ id, data }: Job<unknown>): Promise<void> => {
      const [job, batch] = [String(id), v.parse(batchSchema, data)];
      const keep = call.keeps ? join(tmpdir(), `sandtable-${randomUUID()}`) : undefined;
      try {
        if (lacksData) await this.fetchData(call, files);
        lacksData = false;
        const rows = await this.cores.borrow(() => executor.run(batch, keep));
        const parcel = keep && (await sendParcel(this.link, name, keep, rows));
        const reads = ((!('unloaded' in rows[0]) && batch.task.files) || []).map((label) => [
          label,
          inputs.readsOf(label),
        ]);
        await this.deliver(name, job, { rows, reads: Object.fromEntries(reads), parcel });
      } catch (error) {
        // These would only happen again. Any other batch is queued once more, for whoever is left.
        if (!(error instanceof InputError || (error as Error).name === 'ReplyError')) throw error;
        await this.say(name, { type: 'fault', job, worker: this.id, reason: messageOf(error) });
      } finally {
        if (keep !== undefined) rmSync(keep, { recursive: true, force: true });
      }
    };
    const options = {
      connection: this.link.commands,
      prefix: PREFIX,
      concurrency: this.capacity + 1,
      runRetryDelay: 500,
      drainDelay: 1,
    };
    const worker = new this.link.bullmq.Worker(name, work, { ...options, ...LOCKS }).on('error', () => {});
    return { worker, executor };
  }

  /** Gives each model the data files that the experiment has sent. If Redis has lost them, they will be sent again. */
  private async fetchData(call: Call, files: Map<string, Bundle>): Promise<void> {
    const sent = new Map(Object.entries(v.parse(dataSchema, await this.link.commands.get(dataKey(call)))));
    for (const [label, bundle] of files) files.set(label, { ...bundle, data: sent.get(label) });
  }

  private async deliver(name: string, job: string, result: object): Promise<void> {
    const text = JSON.stringify(result);
    const small = text.length <= MAX_MESSAGE;
    if (!small) await this.link.commands.set(resultKey(name, job), text);
    await this.say(name, { type: 'result', job, result: small ? text : undefined });
  }

  private say(name: string, answer: Answer): Promise<unknown> {
    return this.link.send(name, answer);
  }

  private async leave(name: string, sweep: string | null): Promise<void> {
    const help = this.engagements.get(name)?.help;
    this.engagements.delete(name);
    if (help === undefined || typeof help === 'string') return;
    await Promise.all([briefly(help.worker.close(true)), help.executor.close()]);
    if (sweep !== null) await briefly(this.link.sweep(sweep));
    await briefly(this.say(name, { type: 'left', worker: this.id }));
  }

  private tick(): void {
    const { connected, place } = this.link;
    if (connected !== this.wasConnected)
      this.tell(connected ? 'Redis is back.' : `Lost Redis at ${place}; waiting for it to come back.`);
    this.wasConnected = connected;
    for (const [name, engagement] of this.engagements) {
      if (!connected) engagement.heard = performance.now();
      else if (performance.now() - engagement.heard > SILENCE_MS) void this.leave(name, '*');
    }
  }
}
