import { pointsText, successText } from '../../experiment/report/figures.js';
import { type Summary, successesOf } from '../../experiment/summary.js';
import { chanceText } from '../../input/parse-chance.js';
import { grouped } from '../../input/show.js';
import { contrast, type Estimate, excludesZero } from '../../stats/intervals.js';

const MOST_NAMED = 5;

export type Rows = readonly Summary[];

export const winRate = ({ measures }: Summary): number => measures.plantsWin.mean ?? 0;

export function pairName({ setting }: Summary): string {
  return `(${setting.k}, ${chanceText(setting.pp as number)})`;
}

/** The mean win rate of `gains` less that of `losses`. A setting may appear more than once, on either side. */
export function gap(gains: Rows, losses: Rows): Estimate {
  const weights = new Map<Summary, number>();
  for (const row of gains) weights.set(row, (weights.get(row) ?? 0) + 1 / gains.length);
  for (const row of losses) weights.set(row, (weights.get(row) ?? 0) - 1 / losses.length);
  return contrast(
    [...weights].map(([{ measures }, weight]) => ({
      weight,
      successes: successesOf(measures.plantsWin),
      trials: measures.plantsWin.count,
    })),
  );
}

export interface Ranking {
  /** The best settings. More than one is a tie. */
  readonly best: readonly Summary[];
  /** The lead of the best setting over the next; null in a tie. */
  readonly lead: Estimate | null;
  /** The others that the best do not beat by more than noise. */
  readonly close: readonly Summary[];
}

export function rankSettings(rows: Rows): Ranking {
  const sorted = [...rows].sort((a, b) => winRate(b) - winRate(a));
  const best = sorted.filter((row) => winRate(row) === winRate(sorted[0]));
  const rest = sorted.slice(best.length);
  return {
    best,
    lead: best.length === 1 ? gap(best, [rest[0]]) : null,
    close: rest.filter((row) => !excludesZero(gap([best[0]], [row]).interval)),
  };
}

/** Names the setting in which the plants win most, or else all those that tie for it. `noun` is what to call a setting. */
export function bestText(rows: Rows, name: (row: Summary) => string, noun = 'setting'): string {
  const { best, lead, close } = rankSettings(rows);
  const [first, ...ties] = [...best, ...close];
  const wins = `the plants win ${successText(first.measures.plantsWin)}`;
  if (lead !== null && ties.length === 0)
    return `The best ${noun} for the plants is ${name(first)}, where ${wins}. It leads the next by ${pointsText(lead)}.`;
  const more = ties.length > MOST_NAMED ? [`and ${grouped(ties.length - MOST_NAMED)} more`] : [];
  const names = [...ties.slice(0, MOST_NAMED).map(name), ...more].join('; ');
  return `No one ${noun} is clearly best for the plants: ${grouped(ties.length + 1)} tie, within noise. With ${name(first)}, ${wins}. It ties with ${names}.`;
}

export function groupBy(rows: Rows, name: string): Map<string, Summary[]> {
  const groups = new Map<string, Summary[]>();
  for (const row of rows)
    groups.set(String(row.setting[name]), [...(groups.get(String(row.setting[name])) ?? []), row]);
  return groups;
}
