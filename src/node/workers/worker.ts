import { writeSync } from 'node:fs';
import { basename } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import type { TimeUnit } from '../../calendar/time-unit.js';
import type { Row } from '../../experiment/plan.js';
import { attempt, type DataReaders, type Run, type TrialContext } from '../../experiment/trial.js';
import { LOADING } from '../../experiment/watchdog.js';
import { clip, messageOf } from '../../input/show.js';
import type { UserModule } from '../../input/user-module.js';
import { PRINTING } from '../../wargame/contest/printing.js';
import { loadBundle } from '../code/load.js';
import { ReadRecord, type Reads } from '../code/reads.js';
import type { Realm } from '../code/realm.js';
import { watchFiles } from '../code/watch-fs.js';
import { type Code, codeKey, FILE, type Job, MARK, type Reply, RUN } from './job.js';
import { type Kind, kindNamed } from './kinds.js';
import { Spool } from './spool.js';
import { labelled } from './user-output.js';

const pulse: Int32Array = workerData;
/** How many characters a file may print in the present job. */
let printable = 0;

/** Output goes straight to the descriptor, so that what is printed before an endless loop still appears. */
function writeNow(chunk: string | Uint8Array): void {
  const bytes = Buffer.from(chunk);
  for (let sent = 0; sent < bytes.length; ) {
    try {
      sent += writeSync(1, bytes, sent);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') break;
    }
  }
}

let printedByModel = 0;
/** The functions of `console` that are switched off. */
const silenced = new Map<string, unknown>();

/** Once the rest of a model's output is left out, `console` stops putting values into words, which is most of its cost. */
function writeForModel(chunk: string | Uint8Array, ...rest: unknown[]): boolean {
  if (printable > 0) {
    writeNow(chunk);
    printedByModel += Buffer.from(chunk).toString().length;
  }
  if (printedByModel >= printable && silenced.size === 0) {
    for (const name of PRINTING) {
      silenced.set(name, Reflect.get(console, name));
      Reflect.set(console, name, () => {});
    }
  }
  const done = rest.at(-1);
  if (typeof done === 'function') done();
  return true;
}

process.stdout.write = writeForModel;
process.stderr.write = writeForModel;
process.exit = (): never => {
  throw new Error('it called process.exit()');
};
// A stray promise or timer says nothing about whichever run happens to be under way.
const ignore = (error: unknown): unknown => writeNow(`ignored, because it was outside any run: ${messageOf(error)}\n`);
process.on('uncaughtException', ignore);
// One from an entry's realm is not even looked at, since that could run its code.
process.on(
  'unhandledRejection',
  (error, promise) => Object.getPrototypeOf(promise) === Promise.prototype && ignore(error),
);

/** A user's file in this worker. */
interface Hosted {
  readonly code: string;
  data?: Code['data'];
  readonly record: ReadRecord;
  /** How many characters it has printed, if it is an entry. */
  printed: number;
  /** As with any import, a model's file is run once in each worker. */
  loading?: Promise<UserModule>;
  readers?: DataReaders;
  realm?: Realm;
}

const hosted = new Map<string, Hosted>();
const spool = new Spool();
let watched: ReadRecord | undefined;

function host(file: Code): Hosted {
  const one: Hosted = hosted.get(codeKey(file)) ?? {
    code: file.code as string,
    record: new ReadRecord(file.folder),
    printed: 0,
  };
  // A model is loaded to learn the names of its data files, and is sent those afterwards.
  one.data ??= file.data;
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
  const [{ openData }, { ask }] = await Promise.all([
    import('../../model/data/data-file.js'),
    import('./data-pipe.js'),
  ]);
  own.readers ??= Object.entries(own.data).map(([name, file]) => [
    name,
    openData(file, unit, (work, column) => ask({ name, unit, work, column })),
  ]);
  return own.readers;
}

/**
 * An entry starts every batch afresh, so its score cannot depend on which other batches this worker happened to get.
 * Its realm is used again if that can be done, because a new one plays at half the speed until V8 has compiled it.
 */
function loadEntry(NewRealm: typeof Realm, file: Code, own: Hosted, nth: number, afresh: boolean): UserModule {
  const loadIn = (realm: Realm): UserModule => {
    realm.load(file.label, () => {
      pulse[FILE] = nth;
    });
    own.realm = realm;
    return { name: file.label, exports: { link: realm } };
  };
  try {
    if (own.realm && !afresh) return loadIn(own.realm);
  } catch {
    // The entry has changed its realm, and gets a new one.
  }
  const print = (text: string): void => {
    const lines = labelled(file.nickname ?? file.label, text);
    own.printed += lines.length;
    writeNow(lines);
  };
  return loadIn(new NewRealm({ code: own.code, folder: file.folder, listens: () => own.printed < printable, print }));
}

async function work(job: Job): Promise<Reply<unknown> | { fatal: string }> {
  const { kind, probe, setting, files, afresh = false, keep, seed, count } = job;
  ({ printable } = job);
  for (const [name, print] of silenced) Reflect.set(console, name, print);
  silenced.clear();
  spool.keepIn(keep);
  const { load, enclosed } = kindNamed(kind) as Kind;
  const { trial, probes } = await load();
  const realms = enclosed && files.length > 0 ? await import('../code/realm.js') : undefined;
  realms?.prepareThread();
  const hosts = files.map(host);
  const reads = (): Reads[] => hosts.map(({ record }) => record.report());
  const context: TrialContext = {
    files: files.map(({ label }) => label),
    data: (unit) => readersOf(hosts[0], unit),
    spool,
    async load(label) {
      const nth = context.files.indexOf(label);
      pulse[FILE] = nth;
      return realms ? loadEntry(realms.Realm, files[nth], hosts[nth], nth, afresh) : loadModel(files[nth], hosts[nth]);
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
    return { loadError: clip(messageOf(thrown), 500), file: pulse[FILE], reads: reads() };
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

// Its kind is loaded while the first job is still on its way. That job reports a failure.
kindNamed(process.argv.pop() as string)
  ?.load()
  .catch(() => {});
parentPort?.on('message', async (job: Job) =>
  parentPort?.postMessage(await work(job).catch((error) => ({ fault: messageOf(error) }))),
);
