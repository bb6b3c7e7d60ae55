import type { CsvRow } from '../../experiment/csv.js';
import { percent, rateText } from '../../experiment/report/figures.js';
import type { Block, Report, Table } from '../../experiment/report/report.js';
import { counted, grouped } from '../../input/show.js';
import { wilson } from '../../stats/intervals.js';
import { flagsOf, problems, rankText } from './standings.js';
import type { Rated, Score, TournamentResult } from './tournament.js';

/** A wider cross table does not fit a terminal. */
const MOST_PRINTED = 14;

const COUNTS = ['wins', 'losses', 'stalemates', 'forfeits'] as const;

/** The share of the points. */
function shareText({ games, points }: Score): string {
  return percent(points / games, 0);
}

function crossTable(ranking: readonly Rated[]): Block[] {
  const rows = ranking.map(({ name, against }, row) => [
    String(row + 1),
    name,
    ...against.map(shareText).toSpliced(row, 0, '–'),
  ]);
  const table = { columns: ['', 'Strategy', ...ranking.map((_, nth) => String(nth + 1))], rows, words: [1] };
  const wide = ranking.length > MOST_PRINTED;
  const games = grouped(ranking[0].against[0].games);
  const text = `Each row's share of the points in its ${games} games against each column. A game that nobody wins gives each side half.`;
  return [{ heading: 'Cross table' }, { text }, wide ? { table, details: 'The whole cross table' } : { table }];
}

function meetings(ranking: readonly Rated[]): Block {
  const all = ranking.flatMap(({ name, against }) => against.map((meeting) => ({ name, meeting })));
  const rows = all.map(({ name, meeting }) => [
    name,
    meeting.name,
    rateText(meeting.wins / meeting.games, wilson(meeting.wins, meeting.games)),
    ...COUNTS.map((count) => grouped(meeting[count])),
  ]);
  const columns = ['Strategy', 'Against', 'Win rate', 'Wins', 'Losses', 'Stalemates', 'Forfeits'];
  const table = { columns, rows, words: [0, 1], commands: all.map(({ meeting }) => meeting.replay) };
  return { table, details: 'Every pair, with intervals and replay commands' };
}

function byBoard(ranking: readonly Rated[]): Block[] {
  if (ranking[0].boards.length < 2) return [];
  const rows = ranking.flatMap(({ name, boards }) =>
    boards.map((score) => [name, score.board, shareText(score), ...COUNTS.map((count) => grouped(score[count]))]),
  );
  const columns = ['Strategy', 'Board', 'Share of the points', 'Wins', 'Losses', 'Stalemates', 'Forfeits'];
  const table = { columns, rows, words: [0, 1] };
  return rows.length > 60
    ? [{ table, details: 'Every strategy on every board' }]
    : [{ heading: 'On each board' }, { table }];
}

export function tournamentReport(
  { strategies: ranking, boards, seed }: Omit<TournamentResult, 'warnings'>,
  games: number,
): Report {
  const table: Table = {
    columns: ['', 'Strategy', 'Rating', 'Points', 'Wins', 'Losses', 'Stalemates', 'Forfeits', ''],
    rows: ranking.map((entry) => [
      rankText(entry, ranking),
      entry.name,
      `${entry.rating.toFixed(0)} ± ${Math.max(1, entry.ratingInterval[1] - entry.rating).toFixed(0)}`,
      entry.points.toFixed(1),
      ...COUNTS.map((count) => grouped(entry[count])),
      flagsOf(entry).join(', '),
    ]),
    words: [1, 8],
  };
  // An entry that never played would only squeeze the others into a corner.
  const points = ranking
    .filter(({ games: all, forfeits }) => forfeits < all)
    .map(({ name, rating, ratingInterval }) => ({
      x: name,
      series: '',
      y: rating,
      interval: ratingInterval,
    }));
  const where = boards.length > 1 ? ` on each of ${boards.length} boards` : '';
  const replays = ranking.flatMap(({ name, against }): Block[] => {
    const played = against.filter(({ replay }) => replay !== null);
    if (played.length === 0) return [];
    const hardest = played.reduce((worst, one) =>
      one.losses + one.forfeits > worst.losses + worst.forfeits ? one : worst,
    );
    const label = `${name}, ${hardest.losses + hardest.forfeits > 0 ? 'losing to' : 'against'} ${hardest.name}:`;
    return [{ label, command: hardest.replay as string }];
  });
  return {
    title: 'Tournament',
    blocks: [
      {
        text: `Each pair played ${counted(games, 'seed')}${where}, once from each side. Seed ${seed}. Ratings are Bradley and Terry's, with 95% intervals: their mean is 1500, and a lead of 400 is odds of 10 to 1.`,
      },
      { table },
      ...(points.length > 0
        ? [{ chart: { type: 'intervals', title: 'Rating', x: { label: '' }, y: { label: 'rating' }, points } } as const]
        : []),
      ...problems(ranking, 'Wherever that happened, the rest of those games count as its forfeits.'),
      ...crossTable(ranking),
      meetings(ranking),
      ...byBoard(ranking),
      { heading: 'Replays' },
      ...replays,
    ],
  };
}

export function tournamentRows(ranking: readonly Rated[]): CsvRow[] {
  const own = ['rank', 'name', 'games', ...COUNTS, 'points', 'rating'] as const;
  const header = [
    ...own,
    'ratingLow',
    'ratingHigh',
    'error',
    'file',
    'repeatable',
    'identicalTo',
    'sameGamesAs',
    'usesBundled',
  ];
  const rows = ranking.map((entry, nth) => [
    ...own.map((name) => entry[name]),
    ...entry.ratingInterval,
    entry.error ?? entry.firstForfeit,
    entry.file,
    entry.repeatable,
    entry.identicalTo.join(', '),
    entry.sameGamesAs.join(', '),
    entry.usesBundled,
    ...entry.against.map(({ wins }): number | null => wins).toSpliced(nth, 0, null),
  ]);
  return [[...header, ...ranking.map(({ name }) => `wins against ${name}`)], ...rows];
}
