import { Worker } from 'node:worker_threads';
import { InputError } from '../../input/input-error.js';
import { messageOf } from '../../input/show.js';
import { type Job, type Lane, LOADING, MARK, type Reply, RUN, STARTING, startError } from './job.js';

const POLL_MS = 100;
/** A user's file may take a while to load, whatever the limit on a run. */
const LOADING_SECONDS = 5;

/** One worker thread and its watchdog. A thread that has to be stopped is replaced for the next job. */
export class ThreadLane implements Lane {
  readonly pulse = new Int32Array(new SharedArrayBuffer(8));
  private worker: Worker | null = null;

  constructor(private readonly heapMegabytes?: number) {}

  run<Result>(job: Job): Promise<Reply<Result>> {
    const { pulse } = this;
    pulse[RUN] = STARTING;
    pulse[MARK] = 0;
    return new Promise((resolve, reject) => {
      const worker = this.worker ?? this.start();
      const finish = (reply: Reply<Result> | InputError): void => {
        clearInterval(watchdog);
        worker.off('message', finish).off('error', fail).off('exit', ended);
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
            : { halt: `its worker failed: ${messageOf(error)}`, run: null, mark: pulse[MARK] },
        );
      const ended = (code: number): void => fail(`it ended with code ${code}`);
      const watchdog = this.watch(job.timeout, (run) => {
        const halt = `stopped after ${job.timeout} s (an endless loop? If not, raise the timeout)`;
        const loadError = 'loading it never finished (an endless loop?)';
        abandon(run === LOADING ? { loadError, reads: {} } : { halt, run, mark: pulse[MARK] });
      });
      worker.on('message', finish).on('error', fail).on('exit', ended).postMessage(job);
    });
  }

  async close(): Promise<void> {
    const { worker } = this;
    this.worker = null;
    await worker?.terminate();
  }

  private start(): Worker {
    const resourceLimits = this.heapMegabytes ? { maxOldGenerationSizeMb: this.heapMegabytes } : {};
    let worker: Worker;
    try {
      worker = new Worker(new URL('./worker.js', import.meta.url), {
        workerData: this.pulse,
        execArgv: [],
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

  /** Calls `overdue` with a run that has taken too long. */
  private watch(timeout: number, overdue: (run: number) => void): NodeJS.Timeout {
    let seen = STARTING;
    // Polls are counted, and not the clock read, so that a suspended machine times nothing out.
    let polls = 0;
    return setInterval(() => {
      const run = Atomics.load(this.pulse, RUN);
      polls = run === seen ? polls + 1 : 0;
      seen = run;
      const allowed = timeout + (run === LOADING ? LOADING_SECONDS : 0);
      if (run !== STARTING && polls * POLL_MS >= allowed * 1000) overdue(run);
    }, POLL_MS);
  }
}
