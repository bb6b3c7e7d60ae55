import { writeSync } from 'node:fs';
import { basename } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import type { Kind } from '../../catalogue.js';
import { kindNamed } from '../../catalogue.js';
import type { Row } from '../../experiment/plan.js';
import type { DataReaders, Run, TrialContext } from '../../experiment/trial.js';
import { attempt } from '../../experiment/trial.js';
import { clip, messageOf } from '../../input/show.js';
import type { TimeUnit } from '../../input/time-unit.js';
import type { UserModule } from '../../input/user-module.js';
import { loadBundle } from '../code/load.js';
import type { Reads } from '../code/reads.js';
import { ReadRecord } from '../code/reads.js';
import { watchFiles } from '../code/watch-fs.js';
import { Enclosure, prepareThread } from '../realm/enclosure.js';
import type { Code } from './job.js';
import { BLAME, codeKey, type Job, LOADING, MARK, type Reply, RUN } from './job.js';
import { Spool } from './spool.js';
import { labelled } from './user-output.js';

const pulse: Int32Array = workerData;

/** Output goes straight to the descriptor, so that what is printed before an endless loop still appears. */
function writeNow(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  const bytes = Buffer.from(chunk);
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(1, bytes, sent);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') break;
    }
  }
  const done = rest.at(-1);
  if (typeof done === 'function') done();
  return true;
}

process.stdout.write = writeNow;
process.stderr.write = writeNow;
process.exit = (): never => {
  throw new Error('it called process.exit()');
};
// A stray promise or timer says nothing about whichever run happens to be under way.
const ignore = (error: unknown): unknown => writeNow(`ignored, because it was outside any run: ${messageOf(error)}\n`);
process.on('uncaughtException', ignore);
// One from a contestant's realm is not even looked at, since that could run its code.
process.on(
  'unhandledRejection',
  (error, promise) => Object.getPrototypeOf(promise) === Promise.prototype && ignore(error),
);

/** A user's file in this worker. */
interface Hosted {
  readonly code: string;
  readonly data: Code['data'];
  readonly record: ReadRecord;
  /** As with any import, a model's file is run once in each worker. */
  loading?: Promise<UserModule>;
  readers?: DataReaders;
  enclosure?: Enclosure;
}

const hosted = new Map<string, Hosted>();
const spool = new Spool();
let watched: ReadRecord | undefined;

function host(file: Code): Hosted {
  const one = hosted.get(codeKey(file)) ?? {
    code: file.code as string,
    data: file.data,
    record: new ReadRecord(file.folder),
  };
  hosted.set(codeKey(file), one);
  return one;
}

function loadModel(file: Code, own: Hosted): Promise<UserModule> {
  if (watched === undefined) watchFiles(() => watched);
  watched = own.record;
  own.loading ??= loadBundle(own.code, file.folder, basename(file.path));
  return own.loading;
}

async function readersOf(own: Hosted, unit: TimeUnit | undefined): Promise<DataReaders> {
  if (own.data === undefined) return [];
  const { openData } = await import('../../model/data/data-file.js');
  own.readers ??= Object.entries(own.data).map(([name, file]) => [name, openData(file, unit)]);
  return own.readers;
}

function loadContestant(file: Code, own: Hosted, nth: number, afresh: boolean): UserModule {
  const print = (text: string): unknown => afresh || writeNow(labelled(file.nickname ?? file.label, text));
  const open = (enclosure: Enclosure): UserModule => {
    enclosure.open(file.label, () => {
      pulse[BLAME] = nth;
    });
    if (!afresh) own.enclosure = enclosure;
    return { name: file.label, exports: { link: enclosure } };
  };
  try {
    if (own.enclosure && !afresh) return open(own.enclosure);
  } catch {
    // A file can change its realm so that it does not run there twice.
  }
  return open(new Enclosure(own.code, file.folder, own.record, print));
}

async function work(job: Job): Promise<Reply<unknown> | { fatal: string }> {
  const { kind, probe, setting, files, afresh = false, keep, seed, count } = job;
  spool.keepIn(keep);
  const { trial, probes = {}, enclosed } = kindNamed(kind) as Kind;
  if (enclosed && files.length > 0) prepareThread();
  const hosts = files.map(host);
  const reads = (): Reads[] => hosts.map(({ record }) => record.report());
  const context: TrialContext = {
    files: files.map(({ label }) => label),
    data: (unit) => readersOf(hosts[0], unit),
    spool,
    async load(label) {
      const nth = context.files.indexOf(label);
      pulse[BLAME] = nth;
      return enclosed ? loadContestant(files[nth], hosts[nth], nth, afresh) : loadModel(files[nth], hosts[nth]);
    },
    mark(value) {
      pulse[MARK] = value;
    },
  };
  let runOnce: Run<unknown>;
  try {
    Atomics.store(pulse, RUN, LOADING);
    runOnce = await (probe === undefined ? trial : probes[probe])(setting, context);
  } catch (thrown) {
    return { loadError: clip(messageOf(thrown), 500), blame: pulse[BLAME], reads: reads() };
  }
  const rows: Row<unknown>[] = [];
  for (let run = 0; run < count; run++) {
    Atomics.store(pulse, RUN, run);
    const row = attempt(runOnce, seed + run);
    const stored = spool.endRun('outcome' in row);
    // A full disk is no run's fault.
    if (spool.trouble !== null) return { fatal: spool.trouble };
    rows.push(stored ? { ...row, stored } : row);
  }
  return { rows, reads: reads() };
}

parentPort?.on('message', async (job: Job) =>
  parentPort?.postMessage(await work(job).catch((error) => ({ fault: messageOf(error) }))),
);
