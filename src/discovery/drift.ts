import { addTo } from '../stats/groups.js';
import type { Trace } from './task.js';

/** A process has changed if the share of cases with some activity moves by this much, and by this many standard errors. */
const [LEAST_CHANGE, SURE] = [0.15, 5];
/** This many cases must lie on each side of a change, and this share of them after it. */
const [LEAST_CASES, LEAST_SHARE] = [100, 0.25];

/** The cases since the clearest change in the routes, or all of them if there was none. They are in the order of their starts. */
export function sinceLastChange(traces: readonly Trace[]): readonly Trace[] {
  const kinds = traces.map((trace) => new Set(trace.map(({ activity }) => activity)));
  const [totals, earlier] = [new Map<string, number>(), new Map<string, number>()];
  for (const own of kinds) for (const activity of own) addTo(totals, activity);
  const { length } = traces;
  let [clearest, first] = [SURE, 0];
  for (let before = 1; before <= length - Math.max(LEAST_CASES, LEAST_SHARE * length); before++) {
    for (const activity of kinds[before - 1]) addTo(earlier, activity);
    if (before < LEAST_CASES) continue;
    for (const [activity, total] of totals) {
      const [seen, usual] = [earlier.get(activity) ?? 0, total / length];
      const change = Math.abs(seen / before - (total - seen) / (length - before));
      const errors = change / Math.sqrt(usual * (1 - usual) * (1 / before + 1 / (length - before)));
      if (change >= LEAST_CHANGE && errors > clearest) [clearest, first] = [errors, before];
    }
  }
  return traces.slice(first);
}
