import * as v from 'valibot';
import { MAX_RUNS } from '../../experiment/plan.js';
import type { DataFile } from '../../model/data/data-file.js';
import { PREFIX } from './link.js';

/**
 * Each experiment has a BullMQ queue of its own for its batches. Its coordinator calls for workers on a shared
 * channel, and they answer, and send their results, on the experiment's. Nothing here can carry code or a path to run.
 */
export const CALLS = 'calls';
export const CALL_MS = 500;
/** After this long without a word, the other side is taken to be gone. */
export const SILENCE_MS = 6000;

/** Redis drops a listener that falls 32 MB behind, so only a small result goes over a channel. */
export const MAX_MESSAGE = 8000;

export function resultKey(experiment: string, job: string): string {
  return `${PREFIX}:${experiment}:result-${job}`;
}

/** Holds the data files of an experiment's models, so that no worker is ever told a path to read. */
export function dataKey({ name, attempt }: Call): string {
  return `${PREFIX}:${name}:data-${attempt}`;
}

/** Lists the pieces of the tables and series that go with one result. */
export function parcelKey(experiment: string, parcel: string): string {
  return `${PREFIX}:${experiment}:parcel-${parcel}`;
}

const count = v.pipe(v.number(), v.integer(), v.minValue(1));

export const callSchema = v.object({
  name: v.pipe(v.string(), v.regex(/^run-[0-9a-f]+$/)),
  version: v.string(),
  /** A resumed experiment has the same name, and another attempt. */
  attempt: v.optional(v.string()),
  /** The hash, the path as it was given, and the label of each user's file that it needs. */
  files: v.array(v.tuple([v.string(), v.string(), v.optional(v.string())])),
  /** Whether there is something under its `dataKey`. */
  data: v.optional(v.boolean()),
  /** Whether it wants the runs' tables and series. */
  keeps: v.optional(v.boolean()),
  done: v.boolean(),
});
export type Call = v.InferOutput<typeof callSchema>;

export const answerSchema = v.variant('type', [
  v.object({ type: v.literal('here'), worker: v.string(), capacity: count }),
  v.object({ type: v.literal('refusal'), worker: v.string(), reason: v.string() }),
  v.object({ type: v.literal('left'), worker: v.string() }),
  /** A result that is left out is under its `resultKey`. */
  v.object({ type: v.literal('result'), job: v.string(), result: v.optional(v.string()) }),
  v.object({ type: v.literal('fault'), job: v.string(), worker: v.string(), reason: v.string() }),
]);
export type Answer = v.InferOutput<typeof answerSchema>;

export const resultSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    rows: v.unknown(),
    reads: v.record(v.string(), v.record(v.string(), v.string())),
    parcel: v.optional(v.string()),
  }),
);

const content = v.custom<DataFile['content']>(
  (given) => typeof given === 'string' || (typeof given === 'object' && given !== null),
);

/** The data files, by the label of the model and then by the name in its `data`. */
export const dataSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.record(v.string(), v.record(v.string(), v.object({ file: v.string(), hash: v.string(), content }))),
);

const setting = v.record(
  v.string(),
  v.union([v.number(), v.string(), v.boolean(), v.array(v.union([v.number(), v.string()]))]),
);

export const batchSchema = v.object({
  task: v.object({
    model: v.string(),
    setting,
    given: v.optional(setting),
    files: v.optional(v.array(v.string())),
  }),
  seed: v.pipe(v.number(), v.safeInteger()),
  count: v.pipe(count, v.maxValue(MAX_RUNS)),
  timeout: v.number(),
  afresh: v.optional(v.boolean()),
});
