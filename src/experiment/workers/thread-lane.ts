import { Piscina } from 'piscina';
import { messageOf } from '../../input/show.js';
import { type Job, type Lane, LOADING, MARK, type Reply, RUN, STARTING } from './job.js';

const POLL_MS = 100;
/** Compiling a user's file takes a while, whatever the limit on a run. */
const LOADING_SECONDS = 5;

/** One worker thread and its watchdog. A pool of one, so that it is known which thread runs what. */
export class ThreadLane implements Lane {
  readonly pulse = new Int32Array(new SharedArrayBuffer(8));
  private readonly pool: Piscina;

  constructor(heapMegabytes?: number) {
    this.pool = new Piscina({
      filename: new URL('./worker.js', import.meta.url).href,
      minThreads: 1,
      maxThreads: 1,
      workerData: this.pulse,
      recordTiming: false,
      execArgv: [],
      resourceLimits: heapMegabytes ? { maxOldGenerationSizeMb: heapMegabytes } : {},
    });
    this.pool.on('error', () => {}); // A thread that dies between jobs is replaced; one in a job rejects it.
  }

  async run<Result>(job: Job): Promise<Reply<Result>> {
    const { pulse } = this;
    const stop = new AbortController();
    pulse[RUN] = STARTING;
    pulse[MARK] = 0;
    let seen = STARTING;
    // Polls are counted, and not the clock read, so that a suspended machine times nothing out.
    let polls = 0;
    const watchdog = setInterval(() => {
      const run = Atomics.load(pulse, RUN);
      polls = run === seen ? polls + 1 : 0;
      seen = run;
      const allowed = job.timeout + (run === LOADING ? LOADING_SECONDS : 0);
      if (run !== STARTING && polls * POLL_MS >= allowed * 1000) stop.abort();
    }, POLL_MS);
    try {
      return await this.pool.run(job, { signal: stop.signal });
    } catch (error) {
      const mark = pulse[MARK];
      if (!stop.signal.aborted) return { halt: `its worker failed: ${messageOf(error)}`, run: null, mark };
      if (seen === LOADING) return { loadError: 'loading it never finished (an endless loop?)' };
      return { halt: `stopped after ${job.timeout} s (an endless loop? If not, raise the timeout)`, run: seen, mark };
    } finally {
      clearInterval(watchdog);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
