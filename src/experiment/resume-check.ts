import type { Saved } from './checkpoint.js';
import { isStop, type Row, type Success } from './plan.js';

/** Of a task's saved runs, at most this share is repeated, besides the first. */
const MOST_REPEATED = 0.05;
const LEAST_REPEATED = 2;

/**
 * Thrown when saved runs cannot be reproduced. The checkpoint has set them aside, and the experiment must begin again.
 */
export class Superseded extends Error {}

/** A saved run. `run` counts from 0. */
export interface SavedRun {
  readonly run: number;
  readonly row: Row;
}

/**
 * Picks the saved runs of a task to repeat before it gets new ones: `all` of them, or else the first run and the runs
 * with each measure's extreme values. A change that affects only rare runs is likeliest to show in those.
 */
export function runsToRepeat(saved: readonly Saved[], all: boolean): SavedRun[] {
  const chosen: SavedRun[] = [];
  const extremes = new Map<string, SavedRun & { score: number }>();
  let count = 0;
  for (const batch of saved) {
    for (const [nth, row] of batch.read().entries()) {
      // Whether a run has to be stopped depends on the machine.
      if (isStop(row)) continue;
      const one = { run: batch.run + nth, row: row as Row };
      if (count++ === 0 || all) chosen.push(one);
      for (const [name, value] of 'outcome' in one.row && !all ? Object.entries(one.row.outcome) : []) {
        for (const sign of value === null || typeof value === 'string' ? [] : [1, -1]) {
          const score = sign * Number(value);
          if (!(score <= Number(extremes.get(sign + name)?.score))) extremes.set(sign + name, { ...one, score });
        }
      }
    }
  }
  const others = new Map(Array.from(extremes.values(), (one) => [one.run, one]));
  others.delete(chosen[0]?.run);
  return [...chosen, ...[...others.values()].slice(0, Math.max(LEAST_REPEATED, MOST_REPEATED * count))];
}

/** A run's ratios and tallies, as text that can be compared. */
const poolingOf = ({ ratios = {}, tallies = {} }: Success): string =>
  JSON.stringify([ratios, tallies].map((part) => Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))));

/** Whether a repeated run matches the saved one. Any two errors match, and a repeat that had to be stopped passes. */
export function reproduces(saved: Row, again: Row): boolean {
  if ('error' in again) return isStop(again) || 'error' in saved;
  if ('error' in saved) return false;
  // A later version may measure more.
  const sameMeasures = Object.entries(saved.outcome).every(([name, value]) => again.outcome[name] === value);
  const sameTables = !saved.stored || !again.stored || saved.stored.check === again.stored.check;
  return sameTables && poolingOf(saved) === poolingOf(again) && sameMeasures;
}
