import type { Experiment } from '../../experiment/experiment.js';
import type { Unrepeatable } from '../../experiment/repeat-check.js';
import { bradleyTerry, type Cluster } from '../../stats/bradley-terry.js';
import type { Estimate, Interval } from '../../stats/intervals.js';
import { otherTeam } from '../geometry.js';
import { RESULTS, unseededTopic } from './arena-game.js';
import type { Contest, Entry, EntryFacts, PlayedBoard } from './contest.js';
import { boardName, contestBasics, differedAt, playedBoards, ranked, replayOf, scrutinise, taskOf } from './contest.js';
import { type Fingerprint, LEAST_TO_COMPARE } from './fingerprint.js';
import { type Appearance, Fixture } from './fixture.js';
import { tournamentReport, tournamentRows } from './tournament-report.js';

/** The chess scale: a lead of 400 points is odds of 10 to 1. */
const POINTS = 400 / Math.LN10;
const MEAN_RATING = 1500;
/** A tournament has many tasks, so its batches need not be small to be shared out. */
const LEAST_BATCH = 25;

/** Games, from one strategy's side. The four results add up to `games`; a win can be by the other's forfeit. */
export interface Score {
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  readonly stalemates: number;
  readonly forfeits: number;
  /** Wins, and half of the games that nobody won. */
  readonly points: number;
}

/** One cell of the cross table. */
export interface Meeting extends Score {
  readonly name: string;
  /** A command for one of their games: the first that this strategy lost or forfeited, if there is one. Null if either did not load. */
  readonly replay: string | null;
}

export interface Rated extends Score, EntryFacts {
  /** Equals share one. */
  readonly rank: number;
  readonly rating: number;
  readonly ratingInterval: Interval;
  /** Why it did not load, or was first stopped. */
  readonly error: string | null;
  readonly firstForfeit: string | null;
  readonly boards: readonly (Score & { readonly board: string })[];
  /** Its results against each opponent, in the order of the ranking. */
  readonly against: readonly Meeting[];
}

/** What `runTournament` gives, and `sandtable war tournament --json` prints. */
export interface TournamentResult {
  readonly seed: number;
  readonly boards: readonly PlayedBoard[];
  /** The best first. */
  readonly strategies: readonly Rated[];
  readonly warnings: readonly string[];
}

function scoreOf(appearances: readonly Appearance[]): Score {
  const counts = RESULTS.map(() => 0);
  for (const { fixture, team } of appearances)
    for (let game = 0; game < fixture.games; game++) counts[fixture.resultFor(team, game)]++;
  const [wins, losses, stalemates, forfeits] = counts;
  const points = appearances.reduce((sum, { fixture, team }) => sum + fixture.points(team), 0);
  return { games: wins + losses + stalemates + forfeits, wins, losses, stalemates, forfeits, points };
}

/** All the games on one seed share their luck. */
function ratingsOf({ entries, boards, runs }: Contest, fixtures: readonly Fixture[]): Estimate[] {
  const numbers = new Map(entries.map((entry, nth) => [entry, nth]));
  const numberOf = (entry: Entry): number => numbers.get(entry) as number;
  const clusters = boards.flatMap((_, heat) => {
    const here = fixtures.filter((fixture) => fixture.heat === heat);
    return Array.from(
      { length: runs },
      (_, game): Cluster =>
        (visit) => {
          for (const fixture of here)
            visit(numberOf(fixture.sides.B), numberOf(fixture.sides.A), fixture.pointsFor('B', game), 1);
        },
    );
  });
  const strengths = bradleyTerry(entries.length, clusters);
  // Rounded, so that equal scores have equal ratings to the last digit.
  const scaled = (strength: number): number => Number((MEAN_RATING + POINTS * strength).toFixed(2));
  return entries.map((entry) => {
    const { value, interval } = strengths[numberOf(entry)];
    return { value: scaled(value), interval: [scaled(interval[0]), scaled(interval[1])] };
  });
}

/** A game that differs when it is repeated has two players. One that is in several such games is taken to be the cause. */
function doubtsOf(
  fixtures: readonly Fixture[],
  unrepeatable: readonly Unrepeatable[],
  unseeded: (entry: Entry) => boolean,
): Map<Entry, string> {
  const games = unrepeatable
    .map(({ task, seed }) => ({
      seed,
      players: Object.values(fixtures[task].sides).filter(({ hash }) => hash !== undefined),
    }))
    .filter(({ players }) => !players.some(unseeded));
  const often = (entry: Entry): boolean => games.filter(({ players }) => players.includes(entry)).length > 1;
  return new Map(
    games.flatMap(({ seed, players }) => {
      const suspects = players.some(often) ? players.filter(often) : players;
      const doubt =
        suspects.length > 1 ? `; the cause can be either ${suspects.map(({ name }) => name).join(' or ')}` : '';
      return suspects.map((entry): [Entry, string] => [entry, differedAt(seed) + doubt]);
    }),
  );
}

/** Whether two entries played the same games against each of the others, and against each other from either side. */
function alikeIn(fixtures: readonly Fixture[], entries: readonly Entry[]): (one: Entry, other: Entry) => boolean {
  const games = new Map(entries.map((B) => [B, new Map(entries.map((A): [Entry, Fixture[]] => [A, []]))]));
  for (const fixture of fixtures) games.get(fixture.sides.B)?.get(fixture.sides.A)?.push(fixture);
  const prints = (B: Entry, A: Entry): Fingerprint[] =>
    (games.get(B)?.get(A) ?? []).map(({ fingerprint }) => fingerprint);
  return (one, other) => {
    let compared = 0;
    const agree = (mine: Fingerprint[], theirs: Fingerprint[]): boolean => {
      for (const print of mine) compared += print.games;
      return mine.every(({ value }, heat) => value === theirs[heat].value);
    };
    const thirds = entries.filter((third) => third !== one && third !== other);
    return (
      agree(prints(one, other), prints(other, one)) &&
      thirds.every(
        (third) => agree(prints(one, third), prints(other, third)) && agree(prints(third, one), prints(third, other)),
      ) &&
      compared >= LEAST_TO_COMPARE
    );
  };
}

/** All play all, from both sides of each seed. */
export function tournamentExperiment(given: Contest): Experiment<TournamentResult> {
  // Nothing in the result may depend on the order of the arguments.
  const contest = { ...given, entries: given.entries.toSorted((a, b) => (a.path < b.path ? -1 : 1)) };
  const { entries, boards, runs, seed } = contest;
  const fixtures = entries.flatMap((B) =>
    entries.flatMap((A) => (A === B ? [] : boards.map((_, heat) => new Fixture({ A, B }, heat, runs)))),
  );
  const tasks = fixtures.map(({ sides, heat }) => taskOf(contest, heat, sides.B, sides.A));
  const replay = ({ sides, heat }: Fixture, gameSeed: number): string =>
    replayOf(contest, heat, gameSeed, sides.B, sides.A);
  return {
    ...contestBasics(contest, tasks, LEAST_BATCH),
    label(task) {
      const { sides, heat } = fixtures[task];
      return {
        strategy: sides.B.name,
        against: sides.A.name,
        ...(boards.length > 1 && { board: boardName(boards[heat]) }),
      };
    },
    failure: (task, failure) => ({ ...fixtures[task].failed(failure), time: null, timeSteps: null }),
    replay: (task, gameSeed) => replay(fixtures[task], gameSeed),
    watch: (task, game, row) => fixtures[task].add(game, row),
    present(summaries, unrepeatable) {
      const appearances = new Map(entries.map((entry): [Entry, Appearance[]] => [entry, []]));
      for (const fixture of fixtures)
        for (const team of ['A', 'B'] as const) appearances.get(fixture.sides[team])?.push({ fixture, team });
      const of = (entry: Entry): Appearance[] => appearances.get(entry) ?? [];
      const absent = (entry: Entry): boolean =>
        of(entry).every(({ fixture }) => fixture.played === 0) &&
        of(entry).some(({ fixture, team }) => fixture.errors[team]);
      const absentees = new Set(entries.filter(absent));
      for (const fixture of fixtures) fixture.void = absentees.has(fixture.sides.A) && absentees.has(fixture.sides.B);

      const unseeded = ({ path }: Entry): boolean => summaries.some(({ remarks }) => remarks.has(unseededTopic(path)));
      const { facts, warnings } = scrutinise(
        contest,
        summaries,
        doubtsOf(fixtures, unrepeatable, unseeded),
        alikeIn(fixtures, entries),
      );
      const [played, ratings] = [playedBoards(contest, summaries), ratingsOf(contest, fixtures)];
      const meeting = (entry: Entry, other: Entry): Meeting => {
        const theirs = of(entry).filter(({ fixture, team }) => fixture.sides[otherTeam(team)] === other);
        const { fixture, team } = theirs.find((one) => one.fixture.firstDefeat(one.team) >= 0) ?? theirs[0];
        const game = played[fixture.heat].firstSeed + Math.max(0, fixture.firstDefeat(team));
        return { name: other.name, ...scoreOf(theirs), replay: fixture.unloaded ? null : replay(fixture, game) };
      };
      const scores = entries.map((entry, nth) => {
        const own = of(entry);
        const first = (kind: 'errors' | 'forfeits'): string | null =>
          own.map(({ fixture, team }) => fixture[kind][team]).find((text) => text !== undefined) ?? null;
        return {
          entry,
          ...facts[nth],
          ...scoreOf(own),
          rating: ratings[nth].value,
          ratingInterval: ratings[nth].interval,
          error: entry.unusable ?? first('errors'),
          firstForfeit: first('forfeits'),
          boards: played.map(({ name }, heat) => ({
            board: name,
            ...scoreOf(own.filter(({ fixture }) => fixture.heat === heat)),
          })),
        };
      });
      const strategies = ranked(scores, (a, b) => b.points - a.points).map(({ entry, ...score }, _, all) => ({
        ...score,
        against: all.flatMap((other) => (other.entry === entry ? [] : [meeting(entry, other.entry)])),
      }));
      const json = { seed, boards: played, strategies };
      return { json, warnings, rows: tournamentRows(strategies), report: tournamentReport(json, runs) };
    },
  };
}
