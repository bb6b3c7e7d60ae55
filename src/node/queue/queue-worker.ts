import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { Job, Worker } from 'bullmq';
import * as v from 'valibot';
import { sourceHash } from '../code/source-hash.js';
import { VERSION } from '../version.js';
import type { UserFiles } from '../workers/local-executor.js';
import { LocalExecutor } from '../workers/local-executor.js';
import { briefly, Link, PREFIX } from './link.js';
import { type Answer, batchSchema, CALLS, type Call, callSchema, SILENCE_MS } from './protocol.js';

/** The batch of a killed worker goes to another once its lock has run out. Runs are off this thread, so locks are always renewed in time. */
const LOCKS = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 1000 };

interface Engagement {
  /** The queue's worker, or why this process cannot help. */
  readonly help: Worker | string;
  readonly needs: string;
  heard: number;
}

function unchanged(hash: string, path: string): boolean {
  try {
    return sourceHash(path) === hash;
  } catch {
    return false;
  }
}

/** Lends this machine to every experiment on one Redis whose code it already has. */
export class QueueWorker {
  private readonly id = `${hostname()}/${process.pid}-${randomBytes(2).toString('hex')}`;
  private readonly engagements = new Map<string, Engagement>();
  private readonly timer = setInterval(() => this.tick(), 1000);
  private wasConnected = true;
  private stopped = false;

  private constructor(
    private readonly link: Link,
    private readonly files: UserFiles,
    private readonly executor: LocalExecutor,
    private readonly tell: (notice: string) => void,
  ) {}

  static async start(
    url: string,
    files: UserFiles,
    workers: number | undefined,
    tell: (notice: string) => void,
  ): Promise<QueueWorker> {
    const executor = new LocalExecutor(files, workers);
    const worker = new QueueWorker(await Link.open(url), files, executor, tell);
    await briefly(worker.link.listen(CALLS, (message) => v.is(callSchema, message) && worker.answer(message)));
    tell(
      `Ready for experiments from Redis at ${worker.link.place}, ${executor.capacity} runs at a time. Ctrl-C ends it.`,
    );
    return worker;
  }

  /** Batches that it has begun go to other workers. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.timer);
    await Promise.all([...this.engagements.keys()].map((name) => this.leave(name, null)));
    await this.executor.close();
    this.link.close();
  }

  private answer(call: Call): void {
    if (this.stopped) return;
    if (call.done) {
      void this.leave(call.name, call.name);
      return;
    }
    // A folder can be used again for another experiment, which then has the same name.
    const known = this.engagements.get(call.name);
    const needs = JSON.stringify([call.version, call.files]);
    if (known && known.needs !== needs) {
      void this.leave(call.name, null);
      return;
    }
    const engagement = known ?? { help: this.objection(call) ?? this.join(call.name), needs, heard: 0 };
    const { help } = engagement;
    if (!known)
      this.tell(typeof help === 'string' ? `Cannot help with an experiment: ${help}` : 'Joined an experiment.');
    engagement.heard = performance.now();
    this.engagements.set(call.name, engagement);
    this.say(
      call.name,
      typeof help === 'string'
        ? { type: 'refusal', worker: this.id, reason: help }
        : { type: 'here', worker: this.id, capacity: this.executor.capacity },
    );
  }

  private objection({ version, files }: Call): string | null {
    if (version !== VERSION)
      return `it has Sandtable ${VERSION}, and the experiment ${version}; install the same version on both`;
    for (const [hash, name] of files) {
      const path = this.files.get(hash);
      if (path === undefined)
        return `it was not started with this very ${name}; copy that file there, and name it after "sandtable worker"`;
      if (!unchanged(hash, path)) return `its ${name} has changed since it started; restart it`;
    }
    return null;
  }

  private join(name: string): Worker {
    const work = async ({ id, data }: Job<unknown>): Promise<void> => {
      const batch = v.parse(batchSchema, data);
      const rows = await this.executor.run(batch);
      await this.say(name, { type: 'rows', job: String(id), rows });
    };
    const options = {
      connection: this.link.commands,
      prefix: PREFIX,
      concurrency: this.executor.capacity + 1,
      runRetryDelay: 500,
      drainDelay: 1,
    };
    return new this.link.bullmq.Worker(name, work, { ...options, ...LOCKS }).on('error', () => {});
  }

  private say(name: string, answer: Answer): Promise<unknown> {
    return this.link.send(name, answer);
  }

  private async leave(name: string, sweep: string | null): Promise<void> {
    const help = this.engagements.get(name)?.help;
    this.engagements.delete(name);
    if (help === undefined || typeof help === 'string') return;
    await briefly(help.close(true));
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
