import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Plan } from '../../experiment/plan.js';
import { InputError } from '../../input/input-error.js';
import type { Input } from '../code/inputs.js';
import { readText } from '../files/read-text.js';
import { writeAtomic } from '../files/write-atomic.js';

const FORMAT = 'sandtable-experiment';
/** Format 3 is format 2 with what pooling needs in its journal. */
export const FORMAT_VERSION = 3;
const MAX_MANIFEST_BYTES = 64 * 2 ** 20;

export const FILES = {
  manifest: 'experiment.json',
  journal: 'journal.jsonl',
  runs: 'runs.csv',
  summary: 'summary.csv',
  json: 'summary.json',
  report: 'report.html',
  chunks: 'journal-rows',
} as const;

/** What a checkpoint's results were made from. */
export interface Manifest {
  /** Its format. One that began in format 1 or 2 is in format 2 until its runs have been reproduced. */
  readonly version: 2 | 3;
  /** The version of Sandtable that began it. */
  readonly sandtable: string;
  /** The number of runs in a journal line that gives no count. */
  readonly batchSize: number;
  /** The runs with which it began, if it has been given more. */
  readonly firstRuns?: number | undefined;
  readonly plan: Plan;
  readonly inputs: Readonly<Record<string, Input>>;
  /** If it began in format 1: how many tasks the numbers of its first batches go round. */
  readonly numbered?: number | undefined;
}

const positive = v.pipe(v.number(), v.integer(), v.minValue(1));
const hashes = v.record(v.string(), v.string());
const common = {
  format: v.literal(FORMAT),
  batchSize: positive,
  plan: v.looseObject({ runs: positive, seed: v.pipe(v.number(), v.safeInteger()), tasks: v.array(v.looseObject({})) }),
};
const schema = v.variant('version', [
  v.object({ ...common, version: v.literal(1) }),
  v.object({
    ...common,
    version: v.picklist([2, FORMAT_VERSION]),
    sandtable: v.string(),
    inputs: v.record(
      v.string(),
      v.object({ hash: v.string(), sources: hashes, reads: hashes, data: v.optional(hashes) }),
    ),
    numbered: v.optional(positive),
    firstRuns: v.optional(positive),
  }),
]);

type AnyManifest = Manifest | Pick<Manifest, 'batchSize' | 'plan'>;

/** False for a manifest of format 1. */
export const hasInputs = (manifest: AnyManifest): manifest is Manifest => 'inputs' in manifest;

export function readManifest(file: string): AnyManifest | undefined {
  if (!existsSync(file)) return undefined;
  const text = readText(file, "an experiment's description", MAX_MANIFEST_BYTES);
  let data: { version?: unknown } | null = null;
  try {
    data = JSON.parse(text);
  } catch {
    // Refused below, like any other wrong content.
  }
  if (v.is(schema, data)) {
    // Formats 1 and 2 have `contest` for the common seeds of an arena or a tournament.
    const { contest, ...plan } = data.plan;
    return { ...data, plan: contest ? { ...plan, common: true } : plan } as unknown as Manifest;
  }
  const newer = typeof data?.version === 'number' && data.version > FORMAT_VERSION;
  const cause = newer ? 'it was written by a newer Sandtable' : "it is damaged, or not Sandtable's; use another folder";
  throw new InputError(cause, { file });
}

export function writeManifest(
  file: string,
  { version, sandtable, batchSize, firstRuns, plan, inputs, numbered }: Manifest,
): void {
  const data = { format: FORMAT, version, sandtable, batchSize, firstRuns, plan, inputs, numbered };
  writeAtomic(file, `${JSON.stringify(data)}\n`);
}

/** Whether a folder is an experiment's. */
export function isCheckpoint(dir: string): boolean {
  return [FILES.manifest, FILES.journal].every((name) => existsSync(join(dir, name)));
}
