import type { CsvRow } from '../../experiment/csv.js';
import { isPoint, meanText, pointsText, rateText, sameInAll, unseenText } from '../../experiment/report/figures.js';
import type { Block, Report, Table } from '../../experiment/report/report.js';
import { INTERVALS_NOTE } from '../../experiment/report/sweep-view.js';
import { chanceText } from '../../input/parse-chance.js';
import { counted, grouped } from '../../input/show.js';
import type { ArenaResult, Ranked } from './arena.js';
import { flagsOf, problems, rankText } from './standings.js';

/** The terminal shows a longer table of boards in short. */
const MOST_PRINTED = 60;
const MOST_CAUSES = 3;

/** The bins that all strategies' distributions share, so that they can be compared by eye. */
interface Bins {
  readonly from: number;
  readonly width: number;
  readonly count: number;
}

/** At most `most` bins, over all but the slowest 1% of each strategy's wins, which go in the last. */
function binsFor(ranking: readonly Ranked[], most: number): Bins {
  const ends = ranking.flatMap(({ winSteps, wins }) => {
    let seen = 0;
    const late = winSteps?.distribution.find(([, count]) => {
      seen += count;
      return seen >= 0.99 * wins;
    });
    return winSteps && late ? [winSteps.fewest, late[0]] : [];
  });
  const [from, span] = [Math.min(...ends), Math.max(...ends) - Math.min(...ends) + 1];
  const width = Math.ceil(span / most);
  return { from, width, count: Math.ceil(span / width) };
}

function shares({ winSteps, wins }: Ranked, { from, width, count }: Bins): number[] {
  const bins = new Array<number>(count).fill(0);
  for (const [steps, games] of winSteps?.distribution ?? [])
    bins[Math.min(count - 1, Math.floor((steps - from) / width))] += games / wins;
  return bins;
}

function speed(winners: readonly Ranked[]): Block[] {
  if (winners.length === 0) return [];
  const [coarse, fine] = [binsFor(winners, 24), binsFor(winners, 70)];
  const sparkline = (values: number[]): string =>
    values.map((value) => '_▁▂▃▄▅▆▇█'[Math.ceil((8 * value) / Math.max(...values))]).join('');
  const table: Table = {
    columns: [
      'Strategy',
      'Fewest',
      'Median',
      'Mean',
      `From ${coarse.from} to ${coarse.from + coarse.width * coarse.count - 1}+`,
    ],
    rows: winners.map((entry) => {
      const { fewest, median, mean, meanInterval } = entry.winSteps as NonNullable<Ranked['winSteps']>;
      return [
        entry.name,
        String(fewest),
        String(median),
        meanText(mean, meanInterval, sameInAll(entry.wins, 'win')),
        sparkline(shares(entry, coarse)),
      ];
    }),
    words: [0, 4],
  };
  const bars = winners.flatMap((entry) =>
    shares(entry, fine).map((share, nth) => {
      const from = fine.from + nth * fine.width - 0.5;
      return { series: entry.name, from, to: from + fine.width, share };
    }),
  );
  const title = 'Time steps to win, as a share of wins (the last bar includes all slower wins)';
  const steady = winners.filter(({ winSteps }) => winSteps && isPoint(winSteps.meanInterval)).map(({ wins }) => wins);
  return [
    { heading: 'Time steps to win' },
    { table },
    ...(steady.length > 0
      ? [{ text: `A time that never varied may not always be the same: ${unseenText(Math.min(...steady), 'win')}.` }]
      : []),
    { chart: { type: 'histograms', title, x: { label: 'time steps' }, y: { label: '', percent: true }, bars } },
  ];
}

function gaps(ranking: readonly Ranked[]): Block[] {
  const verdict = (real: boolean): string => (real ? 'real' : 'noise');
  const rows = ranking.flatMap(({ name, gapToNext: gap }) => {
    if (gap === null) return [];
    const { winRate, winSteps } = gap;
    const steps = winSteps
      ? [meanText(winSteps.value, winSteps.interval, 'same in every game'), verdict(winSteps.real)]
      : ['–', ''];
    return [[name, gap.against, pointsText(winRate), verdict(winRate.real), ...steps]];
  });
  if (rows.length === 0) return [];
  const text =
    'Each strategy against the next, game by game. A gap is real if its interval leaves out 0. Time steps are compared where both won; below 0 is faster.';
  return [
    { heading: 'Are the gaps real?' },
    { text },
    { table: { columns: ['Strategy', 'Against', 'Win rate', '', 'Time steps', ''], rows, words: [0, 1, 3, 5] } },
  ];
}

function replays({ name, replays: { fastestWin, typicalLoss, firstForfeit } }: Ranked): Block[] {
  const commands = Object.entries({
    'fastest win': fastestWin,
    'a typical loss': typicalLoss,
    'first forfeit': firstForfeit,
  });
  return commands.flatMap(([what, command]) => (command === null ? [] : [{ label: `${name}, ${what}:`, command }]));
}

function byBoard(ranking: readonly Ranked[]): Block[] {
  if (ranking[0].boards.length < 2) return [];
  const rows = ranking.flatMap(({ name, boards }) =>
    boards.map(({ board, wins, winRate, winRateInterval, meanSteps, meanStepsInterval }) => [
      name,
      board,
      rateText(winRate, winRateInterval),
      meanSteps === null ? '–' : meanText(meanSteps, meanStepsInterval, sameInAll(wins, 'win')),
    ]),
  );
  const table = { columns: ['Strategy', 'Board', 'Win rate', 'Mean time steps'], rows, words: [0, 1] };
  if (rows.length <= MOST_PRINTED) return [{ heading: 'On each board' }, { table }];
  const worst = ranking.map(({ name, boards }) => {
    const { board, winRate, winRateInterval } = boards.reduce((low, one) => (one.wins < low.wins ? one : low));
    return [name, board, rateText(winRate, winRateInterval)];
  });
  return [
    { heading: 'On each board' },
    { table: { columns: ['Strategy', 'Its worst board', 'Win rate'], rows: worst, words: [0, 1] } },
    { table, details: 'Every strategy on every board' },
  ];
}

function whyLost(ranking: readonly Ranked[]): Block[] {
  const some = (parts: readonly string[]): string =>
    [...parts.slice(0, MOST_CAUSES), ...(parts.length > MOST_CAUSES ? ['…'] : [])].join(', ');
  const rows = ranking
    .filter(({ losses }) => losses > 0)
    .map(({ name, losses, boards, lossCauses: { reachedBy, fell } }) => [
      name,
      grouped(losses),
      some(reachedBy.map((cause) => `${cause.piece} ${grouped(cause.losses)}`)),
      some(
        fell.map(
          ({ board, cell, pieces }) => `${grouped(pieces)} at ${cell}${boards.length > 1 ? ` of ${board}` : ''}`,
        ),
      ) || 'none',
    ]);
  if (rows.length === 0) return [];
  const columns = ['Strategy', 'Losses', 'Who reached its base', 'Its pieces that fell in those games'];
  return [{ heading: 'Why games were lost' }, { table: { columns, rows, words: [0, 2, 3] } }];
}

export function arenaReport({
  strategies: ranking,
  boards,
  seed,
  rankBy,
  minWins,
  against,
  rules,
}: Omit<ArenaResult, 'warnings'>): Report {
  const bySteps = rankBy === 'steps';
  const table: Table = {
    columns: [
      '',
      'Strategy',
      ...(bySteps ? ['Mean time steps'] : []),
      'Win rate',
      'Wins',
      'Losses',
      'Stalemates',
      'Forfeits',
      '',
    ],
    rows: ranking.map((entry) => [
      rankText(entry, ranking),
      entry.name,
      ...(bySteps
        ? [
            entry.winSteps
              ? meanText(entry.winSteps.mean, entry.winSteps.meanInterval, sameInAll(entry.wins, 'win'))
              : '–',
          ]
        : []),
      rateText(entry.winRate, entry.winRateInterval),
      ...[entry.wins, entry.losses, entry.stalemates, entry.forfeits].map(grouped),
      [...(entry.qualified ? [] : ['too few wins']), ...flagsOf(entry)].join(', '),
    ]),
    words: [1, bySteps ? 8 : 7],
  };
  const where = boards.length > 1 ? `, ${grouped(ranking[0].boards[0].games)} on each of ${boards.length} boards` : '';
  const order = `The ranking is by ${bySteps ? 'the mean time steps of wins' : 'wins, and then by mean winning time'}`;
  const rule = `${order}${minWins > 0 ? `, among those that win at least ${chanceText(minWins)}` : ''}.`;
  const points = ranking.map(({ name, winRate, winRateInterval }) => ({
    x: name,
    series: '',
    y: winRate,
    interval: winRateInterval,
  }));
  return {
    title: 'Strategy arena',
    blocks: [
      {
        text: `Each strategy played the same ${counted(ranking[0].games, 'game')} against ${against ?? 'Team A'}${where}${rules ? `, under the rules in ${rules}` : ''}. ${rule} Seed ${seed}. ${INTERVALS_NOTE}`,
      },
      { table },
      {
        chart: { type: 'intervals', title: 'Win rate', x: { label: '' }, y: { label: 'wins', percent: true }, points },
      },
      ...problems(ranking, `Its games from there on${where && ' on that board'} count as forfeits.`),
      ...byBoard(ranking),
      ...speed(ranking.filter(({ wins }) => wins > 0)),
      ...gaps(ranking),
      ...whyLost(ranking),
      { heading: 'Replays' },
      ...ranking.flatMap(replays),
    ],
  };
}

export function arenaRows(ranking: readonly Ranked[]): CsvRow[] {
  const records = ranking.map((entry) => {
    const { rank, name, games, wins, losses, stalemates, forfeits, winRate, winSteps, gapToNext, error } = entry;
    return {
      ...{ rank, name, games, wins, losses, stalemates, forfeits, winRate },
      winRateLow: entry.winRateInterval[0],
      winRateHigh: entry.winRateInterval[1],
      fewestSteps: winSteps?.fewest,
      medianSteps: winSteps?.median,
      meanSteps: winSteps?.mean,
      meanStepsLow: winSteps?.meanInterval?.[0],
      meanStepsHigh: winSteps?.meanInterval?.[1],
      gapToNextIsReal: gapToNext?.winRate.real,
      error: error ?? entry.firstForfeit,
      fastestWin: entry.replays.fastestWin,
      typicalLoss: entry.replays.typicalLoss,
      file: entry.file,
      qualified: entry.qualified,
      repeatable: entry.repeatable,
      identicalTo: entry.identicalTo.join(', '),
      sameGamesAs: entry.sameGamesAs.join(', '),
      usesBundled: entry.usesBundled,
      ...Object.fromEntries(
        entry.boards.length > 1 ? entry.boards.map((score) => [`wins on ${score.board}`, score.wins]) : [],
      ),
    };
  });
  return [Object.keys(records[0]), ...records.map((record) => Object.values(record))];
}
