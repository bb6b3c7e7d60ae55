import { type SettingSummary, successesOf } from '../../experiment/summary.js';
import { chanceText } from '../../input/parse-chance.js';
import { contrast, type Estimate, excludesZero } from '../../stats/intervals.js';

export type Rows = readonly SettingSummary[];

export const winRate = ({ measures }: SettingSummary): number => measures.plantsWin.mean ?? 0;

export function pairName({ setting }: SettingSummary): string {
  return `(${setting.k}, ${chanceText(setting.pp as number)})`;
}

/** The mean win rate of `gains` less that of `losses`. A setting may appear more than once, on either side. */
export function gap(gains: Rows, losses: Rows): Estimate {
  const weights = new Map<SettingSummary, number>();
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

/** The best setting, its lead over the next, and those that it does not beat by more than noise. */
export function contest(rows: Rows): { best: SettingSummary; lead: Estimate; close: SettingSummary[] } {
  const [best, ...rest] = [...rows].sort((a, b) => winRate(b) - winRate(a));
  return {
    best,
    lead: gap([best], [rest[0]]),
    close: rest.filter((row) => !excludesZero(gap([best], [row]).interval)),
  };
}

export function groupBy(rows: Rows, name: string): Map<string, SettingSummary[]> {
  const groups = new Map<string, SettingSummary[]>();
  for (const row of rows)
    groups.set(String(row.setting[name]), [...(groups.get(String(row.setting[name])) ?? []), row]);
  return groups;
}
