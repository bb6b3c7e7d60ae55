import type { Experiment } from '../../experiment/experiment.js';
import { InputError } from '../../input/input-error.js';
import { counted } from '../../input/show.js';
import { type ArenaGame, FORFEITED, unseededTopic } from './arena-game.js';
import { arenaReport, arenaRows } from './arena-report.js';
import type { Contest, Entry, EntryFacts, PlayedBoard } from './contest.js';
import { boardName, contestBasics, differedAt, playedBoards, ranked, replayOf, scrutinise, taskOf } from './contest.js';
import { Fingerprint, LEAST_TO_COMPARE } from './fingerprint.js';
import { GameRecord, type Gap, type Standing } from './record.js';

/** How an arena is ranked. */
export interface Prize {
  /** `wins`: most wins, then the lowest mean winning time. `steps`: the lowest mean of time steps in wins. */
  readonly rankBy: 'wins' | 'steps';
  /** Strategies with a lower win rate come after all the others. */
  readonly minWins: number;
}

export interface Ranked extends Standing, EntryFacts {
  /** Equals share one. */
  readonly rank: number;
  /** Whether it has the win rate that was asked for. */
  readonly qualified: boolean;
  readonly gapToNext: Gap | null;
}

export interface ArenaResult extends Prize {
  readonly seed: number;
  /** Game n on the first board has the seed `firstSeed` + n − 1. */
  readonly firstSeed: number;
  readonly boards: readonly PlayedBoard[];
  /** Who played Team A, and the rules file, if they were given. */
  readonly against?: string;
  readonly rules?: string;
  /** The best first. */
  readonly strategies: readonly Ranked[];
  readonly warnings: readonly string[];
}

type Scored = Standing & Pick<Ranked, 'qualified'>;

function comparison({ rankBy }: Prize): (a: Scored, b: Scored) => number {
  const steps = ({ winSteps }: Scored): number => winSteps?.mean ?? Number.MAX_VALUE;
  return (a, b) =>
    Number(b.qualified) - Number(a.qualified) ||
    (rankBy === 'steps' && a.qualified ? steps(a) - steps(b) : 0) ||
    b.wins - a.wins ||
    (a.meanWinTime ?? 0) - (b.meanWinTime ?? 0) ||
    a.forfeits - b.forfeits;
}

/** Every entry plays Team A on the same boards and seeds. */
export function arenaExperiment(contest: Contest, prize: Prize): Experiment<ArenaResult> {
  const { entries, boards, runs, seed, against, rules } = contest;
  const placeOf = (task: number): [entry: number, heat: number] => [
    Math.floor(task / boards.length),
    task % boards.length,
  ];
  const tasks = entries.flatMap((entry) => boards.map((_, heat) => taskOf(contest, heat, entry)));
  const records = entries.map(({ name }) => new GameRecord(name, boards.map(boardName), runs));
  const prints = new Map(entries.map((entry) => [entry, new Fingerprint()]));
  const playedAlike = (one: Entry, other: Entry): boolean =>
    (prints.get(one) as Fingerprint).games >= LEAST_TO_COMPARE && prints.get(one)?.value === prints.get(other)?.value;
  const gifts = { count: 0, first: '' };
  return {
    ...contestBasics(contest, tasks),
    label(task) {
      const [entry, heat] = placeOf(task);
      return { strategy: entries[entry].name, ...(boards.length > 1 && { board: boardName(boards[heat]) }) };
    },
    failure: (_task, { error }) => ({ ...FORFEITED, time: null, timeSteps: null, forfeit: error }),
    replay: (task, gameSeed) => replayOf(contest, placeOf(task)[1], gameSeed, entries[placeOf(task)[0]]),
    watch(task, game, row) {
      const [nth, heat] = placeOf(task);
      if ('error' in row && against && (row.file ?? tasks[task].files?.[0]) === against.path)
        throw new InputError(
          `the opponent cannot play ${entries[nth].name}, so there are no fair scores: ${row.error}`,
          { file: against.name },
        );
      const { result, forfeit } = ('outcome' in row ? row.outcome : FORFEITED) as ArenaGame;
      if (result === 'win' && forfeit !== null && gifts.count++ === 0) gifts.first = forfeit;
      records[nth].add(heat * runs + game, row);
      prints.get(entries[nth])?.add(row);
    },
    present(summaries, unrepeatable) {
      const isLoose = against && summaries.some(({ remarks }) => remarks.has(unseededTopic(against.path)));
      const doubts = new Map(
        (isLoose ? [] : unrepeatable).map((run) => [entries[placeOf(run.task)[0]], differedAt(run.seed)]),
      );
      const { facts, warnings } = scrutinise(contest, summaries, doubts, playedAlike);
      if (isLoose) warnings.push('The opponent uses Math.random, so these scores cannot be repeated.');
      if (gifts.count > 0)
        warnings.push(
          `The opponent forfeited ${counted(gifts.count, 'game')}, which count as wins. In the first, ${gifts.first}`,
        );
      const played = playedBoards(contest, summaries);
      const scores = records.map((record, nth) => {
        const standing = record.standing((game) => {
          const heat = Math.floor(game / runs);
          return replayOf(contest, heat, played[heat].firstSeed + (game % runs), entries[nth]);
        });
        return { ...standing, ...facts[nth], qualified: standing.winRate >= prize.minWins, record };
      });
      const strategies = ranked(scores, comparison(prize)).map(({ record, ...score }, nth, all) => {
        return { ...score, gapToNext: nth + 1 < all.length ? record.gapTo(all[nth + 1].record) : null };
      });
      const json = {
        seed,
        firstSeed: played[0].firstSeed,
        ...prize,
        boards: played,
        ...(against && { against: against.name }),
        ...(rules && { rules: rules.path }),
        strategies,
      };
      return { json, warnings, rows: arenaRows(strategies), report: arenaReport(json) };
    },
  };
}
