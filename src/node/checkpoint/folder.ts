import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { type Batches, batchSizeFor } from '../../experiment/batches.js';
import type { Checkpoint, Journal, Output } from '../../experiment/checkpoint.js';
import type { Plan } from '../../experiment/plan.js';
import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import { fileError } from '../files/file-error.js';
import { readText } from '../files/read-text.js';
import { writeAtomic } from '../files/write-atomic.js';
import { JournalFile } from './journal.js';

const FORMAT = 'sandtable-experiment';
const FORMAT_VERSION = 1;
const MAX_MANIFEST_BYTES = 64 * 2 ** 20;

export const FILES = {
  manifest: 'experiment.json',
  journal: 'journal.jsonl',
  runs: 'runs.csv',
  summary: 'summary.csv',
  json: 'summary.json',
  report: 'report.html',
} as const;

const manifestSchema = v.object({
  format: v.literal(FORMAT),
  version: v.literal(FORMAT_VERSION),
  batchSize: v.pipe(v.number(), v.integer(), v.minValue(1)),
  plan: v.looseObject({ seed: v.pipe(v.number(), v.safeInteger()), tasks: v.array(v.looseObject({})) }),
});

interface Manifest {
  readonly batchSize: number;
  readonly plan: Plan;
}

function readManifest(dir: string): Manifest | undefined {
  const file = join(dir, FILES.manifest);
  if (!existsSync(file)) return undefined;
  const text = readText(file, "an experiment's description", MAX_MANIFEST_BYTES);
  let data: { version?: unknown } | null = null;
  try {
    data = JSON.parse(text);
  } catch {
    // Refused below, like any other wrong content.
  }
  if (v.is(manifestSchema, data)) return data as unknown as Manifest;
  const newer = typeof data?.version === 'number' && data.version > FORMAT_VERSION;
  const cause = newer ? 'it was written by a newer Sandtable' : "it is damaged, or not Sandtable's; use another folder";
  throw new InputError(cause, { file });
}

/** The seed of the experiment in a folder, so that a command without a seed resumes it. */
export function seedIn(dir: string | undefined): number | undefined {
  return dir === undefined ? undefined : readManifest(dir)?.plan.seed;
}

function difference(stored: Plan, wanted: Plan): string | undefined {
  if (isDeepStrictEqual(stored, JSON.parse(JSON.stringify(wanted)))) return undefined;
  const figure = (['runs', 'seed', 'timeout'] as const).find((name) => stored[name] !== wanted[name]);
  if (figure) return `${figure} ${show(stored[figure])}, not ${wanted[figure]}`;
  const settings = ({ tasks }: Plan): string => JSON.stringify(tasks.map((task) => task.setting));
  return settings(stored) === settings(wanted) ? 'another version of a source file' : 'other settings';
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A folder that belongs to one experiment, and to one process at a time. */
export class Folder implements Checkpoint {
  readonly batchSize: number;
  private readonly lock: string;
  private journal: JournalFile | undefined;

  /** Makes the folder or resumes it. Refuses one with another experiment, or with files that it would replace. */
  constructor(
    private readonly dir: string,
    plan: Plan,
  ) {
    this.lock = join(dir, '.lock');
    this.claim();
    try {
      const stored = readManifest(dir);
      this.batchSize = stored?.batchSize ?? batchSizeFor(plan.runs);
      if (stored) this.checkSame(stored.plan, plan);
      else this.begin(plan);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  openJournal(batches: Batches): Journal {
    this.journal = new JournalFile(this.path('journal'), batches);
    return this.journal;
  }

  write(output: Output, content: string | Iterable<string>): void {
    writeAtomic(this.path(output), content);
  }

  close(): void {
    this.journal?.close();
    this.release();
  }

  private path(name: keyof typeof FILES): string {
    return join(this.dir, FILES[name]);
  }

  private release(): void {
    rmSync(this.lock, { force: true });
  }

  private claim(): void {
    try {
      mkdirSync(this.dir, { recursive: true });
      const holder = existsSync(this.lock) ? Number(readFileSync(this.lock, 'utf8')) : 0;
      if (isRunning(holder)) {
        throw new InputError(`process ${holder} is using this folder (if it is not, delete ${this.lock})`, {
          file: this.dir,
        });
      }
      this.release();
      writeFileSync(this.lock, String(process.pid), { flag: 'wx' });
    } catch (error) {
      throw fileError(this.dir, 'write to', error);
    }
  }

  private checkSame(stored: Plan, wanted: Plan): void {
    const how = difference(stored, wanted);
    if (how)
      throw new InputError(`this folder holds a different experiment, with ${how}; use another folder`, {
        file: this.dir,
      });
  }

  private begin(plan: Plan): void {
    const taken = Object.values(FILES).find((name) => existsSync(join(this.dir, name)));
    if (taken)
      throw new InputError(`it has a ${taken}, which would be overwritten; use another folder`, { file: this.dir });
    const manifest = { format: FORMAT, version: FORMAT_VERSION, batchSize: this.batchSize, plan };
    writeAtomic(this.path('manifest'), `${JSON.stringify(manifest)}\n`);
  }
}
