import { Worker } from 'node:worker_threads';
import { messageOf } from '../../input/show.js';
import { type Job, type Lane, LOADING, MARK, type Reply, RUN, STARTING } from './job.js';

const POLL_MS = 100;
/** Compiling a user's file takes a while, whatever the limit on a run. */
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
    const worker = this.worker ?? this.start();
    return new Promise((resolve) => {
      const finish = (reply: Reply<Result>): void => {
        clearInterval(watchdog);
        worker.off('message', finish).off('error', fail).off('exit', ended);
        resolve(reply);
      };
      const abandon = (reply: Reply<Result>): void => {
        void this.close();
        finish(reply);
      };
      const fail = (error: unknown): void =>
        abandon({ halt: `its worker failed: ${messageOf(error)}`, run: null, mark: pulse[MARK] });
      const ended = (code: number): void => fail(`it ended with code ${code}`);
      const watchdog = this.watch(job.timeout, (run) => {
        const halt = `stopped after ${job.timeout} s (an endless loop? If not, raise the timeout)`;
        const loadError = 'loading it never finished (an endless loop?)';
        abandon(run === LOADING ? { loadError } : { halt, run, mark: pulse[MARK] });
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
    const worker = new Worker(new URL('./worker.js', import.meta.url), {
      workerData: this.pulse,
      execArgv: [],
      resourceLimits: this.heapMegabytes ? { maxOldGenerationSizeMb: this.heapMegabytes } : {},
    });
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
