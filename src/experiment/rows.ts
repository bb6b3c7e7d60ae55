import * as v from 'valibot';
import type { Row } from './plan.js';

const outcome = v.record(v.string(), v.union([v.number(), v.boolean(), v.string(), v.null()]));
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const stored = v.strictObject({ file: v.pipe(v.string(), v.regex(/^[\w-]+$/)), from: count, to: count, check: count });
const table = v.pipe(
  v.strictObject({ values: v.array(v.number()), counts: v.array(v.pipe(v.number(), v.minValue(1))) }),
  v.check(({ values, counts }) => values.length === counts.length),
);
const rows = v.array(
  v.union([
    v.strictObject({
      outcome,
      shares: v.optional(v.array(v.string())),
      exact: v.optional(v.literal(true)),
      luck: v.optional(v.record(v.string(), v.number())),
      reach: v.optional(v.record(v.string(), v.number())),
      ratios: v.optional(v.record(v.string(), v.strictTuple([v.number(), v.number()]))),
      tallies: v.optional(v.record(v.string(), table)),
      remarks: v.optional(v.record(v.string(), v.string())),
      stored: v.optional(stored),
    }),
    v.strictObject({
      error: v.string(),
      stopped: v.optional(v.literal(true)),
      unloaded: v.optional(v.literal(true)),
      file: v.optional(v.string()),
    }),
  ]),
);

/** Checks that data from outside this process is a non-empty list of run results. */
export function areRows(data: unknown): data is Row[] {
  return v.is(rows, data) && data.length > 0;
}
