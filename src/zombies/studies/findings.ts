import { percent, pointsText, successText } from '../../experiment/report/figures.js';
import type { Block } from '../../experiment/report/report.js';
import type { Summary } from '../../experiment/summary.js';
import { chanceText } from '../../input/parse-chance.js';
import { type Estimate, excludesZero } from '../../stats/intervals.js';
import { bestText, gap, groupBy, pairName, type Rows, rankSettings, winRate } from './comparisons.js';
import { zombieView } from './zombie-experiment.js';

const winText = ({ measures }: Summary): string => successText(measures.plantsWin);
const judged = (estimate: Estimate): string =>
  `${pointsText(estimate)}${excludesZero(estimate.interval) ? '' : ', which is within noise'}`;
const everySetting = (rows: Rows): Block => ({
  table: zombieView(rows).table(),
  details: 'Every setting, with replay commands',
});

export function pairsStudy(rows: Rows): Block[] {
  const view = zombieView(rows);
  const ends = gap(rows.slice(0, 1), rows.slice(-1));
  const side = ends.value > 0 ? 'few plants that shoot often do better' : 'many plants that shoot seldom do better';
  return [
    { heading: 'Study 1: shoot often, or spawn often?' },
    { text: view.common() },
    { text: bestText(rows, pairName, 'pair (K, PP)') },
    {
      text:
        `(1, 1%) against (9, 9%) makes ${judged(ends)}${excludesZero(ends.interval) ? `: along these pairs, ${side}` : ''}. ` +
        'Each pair changes both rates at once; study 4 separates them.',
    },
    ...view.chart('plantsWin', 'How often the plants win, for the nine pairs'),
    { table: view.table() },
  ];
}

/** The best pair at each block count, on one size of map. */
function byBlocks(rows: Rows): Block[] {
  const counts = groupBy(rows, 'blocks');
  const contests = [...counts].map(([blocks, group]) => ({ blocks, ...rankSettings(group) }));
  const decided = contests.filter(({ best, close }) => best.length + close.length === 1);
  const leaders = [...new Set(decided.map(({ best }) => pairName(best[0])))]
    .map((name) => decided.filter(({ best }) => pairName(best[0]) === name))
    .sort((a, b) => b.length - a.length)
    .map((led) => `${pairName(led[0].best[0])} is clearly best at ${led.length}`);
  if (decided.length < contests.length) leaders.push(`no pair is clearly best at ${contests.length - decided.length}`);
  const [fewest, most] = [[...counts.values()][0], [...counts.values()][counts.size - 1]];
  const table = {
    columns: ['Blocks', 'Highest pair', 'Plants win', 'Gap to the next', 'Within noise of it'],
    rows: contests.map(({ blocks, best, lead, close }) => [
      blocks,
      best.map(pairName).join(' '),
      winText(best[0]),
      lead === null ? 'a tie' : pointsText(lead),
      close.map(pairName).join(' ') || 'none',
    ]),
    words: [1, 4],
  };
  const { size } = rows[0].setting;
  return [
    {
      text: `On ${size}, of the ${counts.size} block counts, ${leaders.join('; ')}. Going from no blocks to 20 makes ${judged(gap(most, fewest))}, over all four pairs.`,
    },
    ...zombieView(rows).chart('plantsWin', `How often the plants win on ${size}`),
    { table },
  ];
}

export function blocksStudy(rows: Rows): Block[] {
  return [
    { heading: 'Study 2: which pair is best at each block count?' },
    { text: zombieView(rows).common() },
    ...byBlocks(rows),
    everySetting(rows),
  ];
}

/** `small` is study 2, if that was run too. */
export function sizeStudy(rows: Rows, small: Rows): Block[] {
  const [longer, taller] = groupBy(rows, 'size').values();
  const against = (name: string, some: Rows): string => `${name} against 6x12 makes ${judged(gap(some, small))}.`;
  const effects = [
    ...(small.length > 0 ? [against('6x18', longer), against('12x12', taller)] : []),
    `6x18 against 12x12 makes ${judged(gap(longer, taller))}.`,
    ...(small.length > 0 ? [] : ['Run study 2 as well to compare with 6x12.']),
  ];
  return [
    { heading: 'Study 3: what does the size of the map do?' },
    { text: zombieView(rows).common() },
    {
      text: `Averaged over all pairs and block counts: ${effects.join(' ')}`,
    },
    ...byBlocks(longer),
    ...byBlocks(taller),
    everySetting(rows),
  ];
}

export function gridStudy(rows: Rows): Block[] {
  const at = (k: number, pp: number): Summary => rows[(k - 1) * 9 + pp - 1];
  const starts = [2, 4, 6, 8].flatMap((k) => [1, 2, 3, 4].map((pp) => [k, pp]));
  const base = starts.map(([k, pp]) => at(k, pp));
  const shooting = starts.map(([k, pp]) => at(k / 2, pp));
  const spawning = starts.map(([k, pp]) => at(k, 2 * pp));
  const edge = gap(shooting, spawning);
  const answer = excludesZero(edge.interval)
    ? `Plants gain more from ${edge.value > 0 ? 'shooting' : 'spawning'} often`
    : 'Neither gains more than the other, beyond noise';
  const cells = rows.map((row) => {
    const [low, high] = row.measures.plantsWin.interval ?? [0, 1];
    const note = `${percent(winRate(row), 0)}\n${Math.round(100 * low)}–${Math.round(100 * high)}`;
    return { x: chanceText(row.setting.pp as number), y: String(row.setting.k), rate: winRate(row), note };
  });
  return [
    { heading: 'Study 4: shooting against spawning, on the full grid' },
    { text: zombieView(rows).common() },
    {
      text:
        `${answer}. From the 16 settings where either rate can be doubled (K of 2, 4, 6 or 8, and PP up to 4%), shooting twice as often makes ` +
        `${pointsText(gap(shooting, base))}, and spawning twice as often ${pointsText(gap(spawning, base))}. The edge for shooting is ${judged(edge)}.`,
    },
    {
      chart: {
        type: 'grid',
        title: 'How often the plants win, with its interval',
        x: { label: 'PP' },
        y: { label: 'K' },
        cells,
      },
    },
    everySetting(rows),
  ];
}
