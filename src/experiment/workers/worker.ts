import { writeSync } from 'node:fs';
import { workerData } from 'piscina';
import { clip, messageOf } from '../../input/show.js';
import { userLocation } from '../../input/user-location.js';
import type { Row } from '../plan.js';
import { type Job, LOADING, MARK, type Prepare, type Reply, RUN } from './job.js';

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

function attempt(trial: (seed: number) => unknown, seed: number): Row<unknown> {
  try {
    return { outcome: trial(seed) };
  } catch (thrown) {
    const location = userLocation(thrown);
    return { error: `${clip(messageOf(thrown), 500)}${location ? ` (${location})` : ''}` };
  }
}

export default async function work({ module, setting, file, seed, count }: Job): Promise<Reply<unknown>> {
  const mark = (value: number): void => {
    pulse[MARK] = value;
  };
  const { prepare }: { prepare: Prepare<unknown> } = await import(module);
  let trial: (seed: number) => unknown;
  try {
    Atomics.store(pulse, RUN, LOADING);
    trial = await prepare(setting, { file, mark });
  } catch (thrown) {
    return { loadError: clip(messageOf(thrown), 500) };
  }
  const rows: Row<unknown>[] = [];
  for (let run = 0; run < count; run++) {
    Atomics.store(pulse, RUN, run);
    rows.push(attempt(trial, seed + run));
  }
  return { rows };
}
