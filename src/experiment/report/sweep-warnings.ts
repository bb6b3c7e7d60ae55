import { counted, grouped, show } from '../../input/show.js';
import { DEADLOCK, infiniteTopic, NOTICE } from '../plan.js';
import { countOf, measureOf, type Remarked, type Summary } from '../summary.js';

/** How many measures get a warning of their own. The tables show every case. */
const MOST_MEASURES = 6;

const share = (count: number, runs: number): string => `${grouped(count)} of ${counted(runs, 'run')}`;

/** Warnings about problems that a sweep's figures hide. `label` names a setting, or is empty if there is only one. */
export function sweepWarnings(summaries: readonly Summary[], label: (summary: Summary) => string): string[] {
  /** One warning for all the settings whose `count` is above 0. It describes the setting with the highest count. */
  function worst(count: (summary: Summary) => number, word: (summary: Summary, at: string) => string): string[] {
    const [first, ...rest] = summaries.filter((one) => count(one) > 0).sort((a, b) => count(b) - count(a));
    if (first === undefined) return [];
    const more = rest.length > 0 ? ` The table shows this for ${counted(rest.length, 'more setting')}.` : '';
    return [word(first, label(first) && ` with ${label(first)}`) + more];
  }

  function remarked(topic: string, word: (remark: Remarked, where: string) => string): string[] {
    return worst(
      ({ remarks }) => remarks.get(topic)?.count ?? 0,
      ({ remarks, runs }, at) => {
        const remark = remarks.get(topic) as Remarked;
        return word(remark, share(remark.count, runs) + at);
      },
    );
  }

  function sparse(name: string): string[] {
    // A returned statistics object often has a field that never has a value. Such a field needs no warning.
    if (name.includes('.') && summaries.every((one) => countOf(one, name) === 0)) return [];
    // A pooled figure loses no observations when some runs have none, so it needs no warning.
    if (summaries.some((one) => countOf(one, name) > 0 && measureOf(one, name)?.over !== 'runs')) return [];
    return worst(
      (one) => one.runs - one.failed - countOf(one, name) - (one.remarks.get(infiniteTopic(name))?.count ?? 0),
      (one, at) =>
        countOf(one, name) === 0
          ? `${show(name)} has a value in none of ${counted(one.runs, 'run')}${at}.`
          : `${show(name)} has a value in only ${share(countOf(one, name), one.runs)}${at}, and its figure is of those alone.`,
    );
  }

  const names = [...new Set(summaries.flatMap(({ measures }) => Object.keys(measures)))];
  const ofMeasures = [
    ...names.flatMap((name) =>
      remarked(
        infiniteTopic(name),
        ({ text, seed }, where) =>
          `${show(name)} was ${text} in ${where}, first for seed ${seed}, and its figure leaves those out.`,
      ),
    ),
    ...names.flatMap(sparse),
    ...[...new Set(summaries.flatMap(({ mixed }) => mixed))].map(
      (name) => `${show(name)} is a number in some runs and a boolean in others; true counts as 1.`,
    ),
    ...[...new Set(summaries.flatMap(({ unpooled }) => unpooled))].map(
      (name) =>
        `${show(name)} is a plain number in some runs, so it is a mean over runs and is not pooled; return the ratio or the tally in every run, even if it is empty.`,
    ),
  ];
  const notices = summaries.flatMap(({ remarks }) =>
    [...remarks].flatMap(([topic, { text }]) => (topic.startsWith(NOTICE) ? text : [])),
  );
  const unsaid = ofMeasures.length - MOST_MEASURES;
  const total = (name: 'runs' | 'failed'): number => summaries.reduce((sum, one) => sum + one[name], 0);
  return [
    ...remarked(
      DEADLOCK,
      ({ text, seed }, where) =>
        `${where} ended in a deadlock, so the figures may look better than they are. In the run with seed ${seed}, ${text}.`,
    ),
    ...(total('failed') > 0
      ? [`${share(total('failed'), total('runs'))} failed, and the figures leave them out.`]
      : []),
    ...[...new Set(notices)].slice(0, MOST_MEASURES),
    ...ofMeasures.slice(0, MOST_MEASURES),
    ...(unsaid > 0
      ? [`There are ${counted(unsaid, 'more warning')} like these; the table gives each figure's count.`]
      : []),
  ];
}
