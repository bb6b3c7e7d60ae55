import { grouped } from '../../input/show.js';
import { measureOf, type SettingSummary } from '../summary.js';
import { neverVaried, unseenText } from './figures.js';

const MOST_NAMED = 6;

function listed(names: readonly string[]): string {
  const shown =
    names.length > MOST_NAMED
      ? [...names.slice(0, MOST_NAMED - 1), `${grouped(names.length - MOST_NAMED + 1)} more`]
      : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown[0];
}

/** A note on which figures are pooled over observations, and which are means over runs. `label` names a measure. */
export function weightingNote(
  summaries: readonly SettingSummary[],
  measures: readonly string[],
  label: (measure: string) => string = String,
): string[] {
  if (measures.length === 0 || summaries.every(({ runs }) => runs < 2)) return [];
  const [observations, totals, runs] = (['observations', 'totals', 'runs'] as const).map((over) =>
    measures.filter((name) => summaries.some((summary) => measureOf(summary, name)?.over === over)),
  );
  const tallies = [...new Set(observations.map((name) => name.replace(/\.?(mean|median|p95)$/, '')))];
  const ofTallies =
    observations.length > MOST_NAMED
      ? `the mean, median and p95 of ${listed(tallies)}`
      : listed(observations.map(label));
  const others = observations.length + totals.length > 0 ? 'Each other figure' : 'Each figure';
  const sentences = [
    observations.length > 0 && `Pooled over all the customers or other observations of all the runs: ${ofTallies}.`,
    totals.length > 0 &&
      `Pooled as a ratio of totals over all the runs, such as all their customers: ${listed(totals.map(label))}.`,
    runs.length > 0 && `${others} is a mean over runs, in which a quiet run counts as much as a busy one.`,
  ];
  return [sentences.filter(Boolean).join(' ')];
}

/** Says what the runs cannot rule out, if some figure was the same in all of them. */
export function steadyNote(summaries: readonly SettingSummary[], measures: readonly string[]): string[] {
  const steady = summaries
    .flatMap((summary) => measures.flatMap((name) => measureOf(summary, name) ?? []))
    .filter(neverVaried);
  if (steady.length === 0) return [];
  const fewest = steady.reduce((least, { count }) => Math.min(least, count), Infinity);
  return [`A figure that was the same in all its runs could still differ in others: ${unseenText(fewest)}.`];
}
