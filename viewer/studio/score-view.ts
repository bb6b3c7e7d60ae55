import { pathWord, shellCommand } from '../../src/experiment/replay-command.js';
import { meanText, pointsText, rateText, sameInAll } from '../../src/experiment/report/figures.js';
import { counted, grouped } from '../../src/input/show.js';
import { CLASSIC_BOARD } from '../../src/wargame/board.js';
import type { Ranked } from '../../src/wargame/contest/arena.js';
import { assignmentWords } from '../../src/wargame/contest/contest.js';
import type { Standing } from '../../src/wargame/contest/record.js';
import { rankText } from '../../src/wargame/contest/standings.js';
import { button, el } from '../shared/dom.js';
import { answer, figure, table, warning } from '../shared/table.js';
import type { Ground, Rival, Scores } from './games.js';

export type WatchGame = (rival: Rival, board: string, seed: number) => void;

const SET_BOARDS = "the assignment's boards";

/** What a stored score says of its boards. */
export const boardsKey = ({ boards }: Ground): string => (boards[0].path === undefined ? boards[0].text : SET_BOARDS);

export function boardWords(key: string): string {
  if (key === SET_BOARDS) return key;
  return key === CLASSIC_BOARD.rows.join('\n') ? 'the classic board' : 'your board';
}

/** The command that gives the same scores. */
function commandOf({ rivals, ground, seed, strategies }: Scores): string {
  const { boards, against } = ground;
  const painted = boardsKey(ground) === CLASSIC_BOARD.rows.join('\n') ? [] : ['my.board'];
  return shellCommand([
    'sandtable',
    'war',
    'arena',
    pathWord(rivals[0].name),
    ...(against ? ['--against', pathWord(against.name)] : []),
    ...boards.flatMap(({ path }) => path ?? painted).flatMap((path) => ['--board', pathWord(path)]),
    ...assignmentWords(ground),
    '--games',
    `${strategies[0].games / boards.length}`,
    '--seed',
    `${seed}`,
  ]);
}

/** How the user's strategy did, how that compares with its last version, and why it lost. */
function verdictOf(
  { rivals, records }: Scores,
  { wins, games, winRate, winRateInterval, lossCauses }: Ranked,
): string[] {
  const lines = [
    `${rivals[0].name} won ${grouped(wins)} of ${counted(games, 'game')}: ${rateText(winRate, winRateInterval)}.`,
  ];
  if (rivals[1]?.code) {
    const { winRate: gap, winSteps } = records[0].gapTo(records[1]);
    const verdict = gap.real ? `is really ${gap.value > 0 ? 'better' : 'worse'}` : 'cannot be told from noise';
    lines.push(`Against its ${rivals[1].name}, that is ${pointsText(gap)}, which ${verdict}.`);
    if (winSteps?.real) {
      const [low, high] = winSteps.interval;
      const size = meanText(Math.abs(winSteps.value), winSteps.value < 0 ? [-high, -low] : [low, high]);
      lines.push(`Where both won, it was ${winSteps.value < 0 ? 'faster' : 'slower'} by ${size} time steps.`);
    }
  }
  const reached = lossCauses.reachedBy.slice(0, 3).map(({ piece, losses }) => `${piece} (${grouped(losses)})`);
  return reached.length > 0 ? [...lines, `Its base was reached most often by ${reached.join(', ')}.`] : lines;
}

/** The arena's ranking, with games to watch. The user's strategy is the first rival. */
export function scoreView(scores: Scores, watch: WatchGame): HTMLElement[] {
  const { rivals, records, strategies, ground, boards, seed, warnings } = scores;
  const mine = strategies.find(({ name }) => name === rivals[0].name) as Ranked;
  const watcher = (name: string, which: keyof Standing['replays'], label: string): HTMLElement[] => {
    const nth = rivals.findIndex((rival) => rival.name === name);
    // In place of a command, each replay is then the number of its game.
    const game = records[nth].standing(String).replays[which];
    if (game === null) return [];
    const each = mine.games / boards.length;
    const { rows, firstSeed } = boards[Math.floor(Number(game) / each)];
    return [button({}, () => watch(rivals[nth], rows.join('\n'), firstSeed + (Number(game) % each)), label)];
  };
  const rows = strategies.map((entry) => {
    const { name, winRate, winRateInterval, losses, stalemates, forfeits, winSteps } = entry;
    return [
      el('span', { class: entry === mine ? 'mine' : '' }, `${rankText(entry, strategies)}. ${name}`),
      figure(rateText(winRate, winRateInterval)),
      el('span', { class: 'whole' }, [losses, stalemates, forfeits].map(grouped).join(' / ')),
      figure(winSteps ? meanText(winSteps.mean, winSteps.meanInterval, sameInAll(entry.wins, 'win')) : '–'),
      watcher(name, 'typicalLoss', 'A loss')[0] ?? '',
    ];
  });
  const forfeit = mine.error ?? mine.firstForfeit;
  const rest = mine.error === null ? '' : '. Its games from there on count as forfeits.';
  return [
    answer(verdictOf(scores, mine)),
    ...(forfeit === null
      ? []
      : [
          el(
            'p',
            { class: 'problem' },
            `It forfeited ${counted(mine.forfeits, 'game')}. In the first: ${forfeit}${rest}`,
          ),
        ]),
    ...warnings.map(warning),
    el(
      'div',
      { class: 'row' },
      ...watcher(mine.name, 'typicalLoss', 'Watch a typical loss'),
      ...watcher(mine.name, 'firstForfeit', 'Watch the first forfeit'),
      ...watcher(mine.name, 'fastestWin', 'Watch its fastest win'),
    ),
    table(['Strategy', 'Win rate', 'Losses / stalemates / forfeits', 'Time steps to win', 'Watch'], rows),
    el(
      'p',
      { class: 'dim' },
      `Each played the same ${counted(mine.games, 'game')} against ${ground.against?.name ?? 'Team A'}, on ${boardWords(boardsKey(ground))}, with seed ${seed}. The ranking is by wins, and then by mean winning time. Intervals are at 95%.`,
    ),
    el('p', { class: 'dim' }, 'This command gives the same scores: ', el('code', {}, commandOf(scores))),
  ];
}
