import type { Batch, Executor, Failure, Row } from '../../../src/experiment/plan.js';
import { isStop } from '../../../src/experiment/plan.js';
import { NEVER_LOADED, overdue } from '../../../src/experiment/stop-messages.js';
import { LOADING, STARTING, watch } from '../../../src/experiment/watchdog.js';
import { InputError } from '../../../src/input/input-error.js';
import type { Job, WorkerMessage, WorkerReply } from './messages.js';

const MOST_WORKERS = 8;

export interface WorkerOptions<Setup> {
  readonly Worker: new () => Worker;
  readonly setup: Setup;
  /** For workers that can mostly stop a run themselves: the seconds that they get past the timeout, and their words for it. */
  readonly backstop?: { readonly grace: number; readonly error: string };
  onPrint?(text: string): void;
}

/** Runs batches in Web Workers. One that has to be stopped is replaced. */
export class WorkerPool<Setup> implements Executor {
  readonly capacity = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 2);
  private readonly idle: Worker[] = [];
  /** For each busy worker, the function that ends its job. */
  private readonly busy = new Set<() => void>();

  constructor(private readonly options: WorkerOptions<Setup>) {}

  run({ task, seed, count, timeout, afresh }: Batch): Promise<Row[]> {
    return this.work((afresh ? undefined : this.idle.pop()) ?? this.start(), { task, seed, count }, timeout);
  }

  /** Makes one run, for its log. Throws if it gives none. */
  async record<Result>({ task, seed, timeout }: Pick<Batch, 'task' | 'seed' | 'timeout'>): Promise<Result> {
    const [row] = await this.work<Result>(this.start(), { task, seed, count: 1, record: true }, timeout);
    await this.close();
    if ('error' in row) throw new InputError(row.error);
    return row.outcome;
  }

  async close(): Promise<void> {
    for (const worker of this.idle.splice(0)) worker.terminate();
    for (const abandon of this.busy) abandon();
  }

  private start(): Worker {
    const { Worker, setup } = this.options;
    const worker = new Worker();
    worker.postMessage({ setup } satisfies WorkerMessage<Setup>);
    return worker;
  }

  /** Gives the job's rows, up to and with the first that had to be stopped. */
  private work<Result>(worker: Worker, job: Job, timeout: number): Promise<Row<Result>[]> {
    const { backstop, onPrint } = this.options;
    const { grace, error } = backstop ?? { grace: 0, error: overdue(timeout) };
    return new Promise((resolve, reject) => {
      const rows: Row<Result>[] = [];
      let run = STARTING;
      const expire = (): void => stop(run === LOADING ? { error: NEVER_LOADED, unloaded: true } : { error });
      const endWatch = watch(() => [run, 0], timeout + grace, expire, timeout);
      const release = (sound: boolean): void => {
        endWatch();
        this.busy.delete(abandon);
        worker.onmessage = null;
        worker.onerror = null;
        if (sound) this.idle.push(worker);
        else worker.terminate();
      };
      const abandon = (error: Error = new DOMException('It was stopped', 'AbortError')): void => {
        release(false);
        reject(error);
      };
      const stop = (failure: Failure): void => {
        release(false);
        resolve([...rows, { ...failure, stopped: true }]);
      };
      worker.onmessage = ({ data }: MessageEvent<WorkerReply<Result>>): unknown => {
        if ('printed' in data) return onPrint?.(data.printed);
        if ('loadError' in data) return stop({ error: data.loadError, unloaded: true });
        run = 'state' in data ? (data.state === 'loading' ? LOADING : 0) : run + 1;
        if ('state' in data) return;
        if (isStop(data.row)) stop(data.row);
        else if (rows.push(data.row) === job.count) {
          release(true);
          resolve(rows);
        }
      };
      worker.onerror = ({ message }): void =>
        abandon(new InputError(`a worker could not start: ${message ?? 'this browser does not allow it'}`));
      this.busy.add(abandon);
      worker.postMessage({ job } satisfies WorkerMessage<Setup>);
    });
  }
}
