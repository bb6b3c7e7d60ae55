import { Worker } from 'node:worker_threads';
import { NEVER_LOADED, overdue } from '../../experiment/stop-messages.js';
import { LOADING, type Pulse, STARTING, watch } from '../../experiment/watchdog.js';
import { InputError } from '../../input/input-error.js';
import { messageOf } from '../../input/show.js';
import { built } from '../installation.js';
import { FILE, type Job, type Lane, MARK, type Reply, RUN, startError } from './job.js';

/** One worker thread and its watchdog. A thread that has to be stopped is replaced for the next job. */
export class ThreadLane implements Lane {
  readonly pulse = new Int32Array(new SharedArrayBuffer(12));
  private worker: Worker | null = null;

  constructor(
    private readonly heapMegabytes?: number,
    private readonly execArgv: string[] = [],
  ) {}

  /** Starts its thread, which loads the code of a kind before the first job comes. */
  prepare(kind: string): void {
    try {
      this.start(kind);
    } catch {
      // The first job tries again, and reports why the thread cannot start.
    }
  }

  run<Result>(job: Job): Promise<Reply<Result>> {
    const { pulse } = this;
    pulse[RUN] = STARTING;
    pulse[MARK] = 0;
    pulse[FILE] = 0;
    return new Promise((resolve, reject) => {
      const worker = this.worker ?? this.start(job.kind);
      const finish = (reply: Reply<Result> | InputError): void => {
        endWatch();
        worker.off('message', answered).off('error', fail).off('exit', ended);
        if (reply instanceof InputError) reject(reply);
        else resolve(reply);
      };
      const abandon = (reply: Reply<Result> | InputError): void => {
        void this.close();
        finish(reply);
      };
      const fail = (error: unknown): void =>
        abandon(
          pulse[RUN] === STARTING
            ? startError(messageOf(error))
            : { halt: `its worker failed: ${messageOf(error)}`, run: null, mark: pulse[MARK], file: pulse[FILE] },
        );
      const answered = (reply: Reply<Result> | { fault: string } | { fatal: string }): void =>
        'fault' in reply ? fail(reply.fault) : finish('fatal' in reply ? new InputError(reply.fatal) : reply);
      const ended = (code: number): void => fail(`it ended with code ${code}`);
      const read = (): Pulse => [Atomics.load(pulse, RUN), Atomics.load(pulse, FILE)];
      const endWatch = watch(read, job.timeout, (run, file) => {
        if (run === LOADING) abandon({ loadError: NEVER_LOADED, file, reads: [] });
        else abandon({ halt: overdue(job.timeout), run, mark: pulse[MARK], file });
      });
      worker.on('message', answered).on('error', fail).on('exit', ended).postMessage(job);
    });
  }

  async close(): Promise<void> {
    const { worker } = this;
    this.worker = null;
    await worker?.terminate();
  }

  private start(kind: string): Worker {
    const resourceLimits = this.heapMegabytes ? { maxOldGenerationSizeMb: this.heapMegabytes } : {};
    let worker: Worker;
    try {
      worker = new Worker(built('node/workers/worker.js'), {
        workerData: this.pulse,
        argv: [kind],
        execArgv: this.execArgv,
        resourceLimits,
      });
    } catch (error) {
      throw startError(messageOf(error));
    }
    // A thread that dies between jobs is simply replaced.
    worker.on('error', () => {}).on('exit', () => this.worker === worker && void this.close());
    this.worker = worker;
    return worker;
  }
}
