import { writeSync } from 'node:fs';
import { basename } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import type { Kind } from '../../catalogue.js';
import { kindNamed } from '../../catalogue.js';
import type { Row } from '../../experiment/plan.js';
import type { Run, TrialContext } from '../../experiment/trial.js';
import { attempt } from '../../experiment/trial.js';
import { clip, messageOf } from '../../input/show.js';
import type { UserModule } from '../../input/user-module.js';
import { loadBundle } from '../code/load.js';
import { ReadRecord } from '../code/reads.js';
import { watchFiles } from '../code/watch-fs.js';
import type { Code } from './job.js';
import { codeKey, type Job, LOADING, MARK, type Reply, RUN } from './job.js';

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
for (const event of ['uncaughtException', 'unhandledRejection']) {
  process.on(event, (error) => writeNow(`ignored, because it was outside any run: ${messageOf(error)}\n`));
}

interface Hosted {
  readonly code: string;
  readonly record: ReadRecord;
  /** As with any import, a file is run once in each worker. */
  loading?: Promise<UserModule>;
}

const hosted = new Map<string, Hosted>();
let current: Hosted | undefined;

function host(file: Code): Hosted {
  if (hosted.size === 0) watchFiles(() => current?.record);
  const one = hosted.get(codeKey(file)) ?? { code: file.code as string, record: new ReadRecord(file.folder) };
  hosted.set(codeKey(file), one);
  return one;
}

async function work({ kind, probe, setting, file, seed, count }: Job): Promise<Reply<unknown>> {
  const { trial, probes = {} } = kindNamed(kind) as Kind;
  const own = file && host(file);
  current = own;
  const context: TrialContext = {
    load: file && own && ((name = basename(file.path)) => (own.loading ??= loadBundle(own.code, file.folder, name))),
    mark(value) {
      pulse[MARK] = value;
    },
  };
  let runOnce: Run<unknown>;
  try {
    Atomics.store(pulse, RUN, LOADING);
    runOnce = await (probe === undefined ? trial : probes[probe])(setting, context);
  } catch (thrown) {
    return { loadError: clip(messageOf(thrown), 500), reads: own?.record.report() ?? {} };
  }
  const rows: Row<unknown>[] = [];
  for (let run = 0; run < count; run++) {
    Atomics.store(pulse, RUN, run);
    rows.push(attempt(runOnce, seed + run));
  }
  return { rows, reads: own?.record.report() ?? {} };
}

parentPort?.on('message', async (job: Job) => parentPort?.postMessage(await work(job)));
