import { TIMEOUTS } from '../../experiment/defaults.js';
import type { Experiment } from '../../experiment/experiment.js';
import { ARENA_GAME } from '../../experiment/kind-names.js';
import type { Size, Task } from '../../experiment/plan.js';
import { longerTimeout, pathWord, replayCommand } from '../../experiment/replay-command.js';
import type { Summary } from '../../experiment/summary.js';
import { show } from '../../input/show.js';
import { bundledTopic, unseededTopic } from './arena-game.js';
import { Forfeits } from './forfeits.js';

/** One strategy of a contest. */
export interface Entry {
  /** What results call it. */
  readonly name: string;
  /** What commands call it: the name of a bundled strategy, or the path of a file. */
  readonly path: string;
  /** For a file: what tells its code from other code. */
  readonly hash?: string;
  /** For a file that imports from above its own folder: the student's folder, which a replay must be told. */
  readonly folder?: string;
  /** Why it cannot play at all, if that is known beforehand. */
  readonly unusable?: string;
}

export interface ContestBoard {
  /** What `--board` calls it. The default board has none. */
  readonly path: string | undefined;
  readonly text: string;
}

/** What a teacher has changed of the classic assignment. */
export interface Assignment {
  /** The path of a rules file, and the text of its rulebook. */
  readonly rules?: { readonly path: string; readonly text: string } | undefined;
  /** In an arena: who plays Team A, in place of its plan. */
  readonly against?: Entry | undefined;
  /** Entries may not use the bundled strategies. */
  readonly noBundled?: boolean | undefined;
}

/** The flags that set an assignment's rules. */
export const assignmentWords = ({ rules, noBundled }: Assignment): string[] => [
  ...(rules ? ['--rules', pathWord(rules.path)] : []),
  ...(noBundled ? ['--no-bundled'] : []),
];

/** What an arena and a tournament are both made from. */
export interface Contest extends Size, Assignment {
  readonly entries: readonly Entry[];
  readonly boards: readonly ContestBoard[];
  /** The warnings that came of finding the entries. */
  readonly warnings: readonly string[];
}

/** What every result of a contest says of an entry, besides its score. */
export interface EntryFacts {
  readonly name: string;
  /** Null for a bundled strategy. */
  readonly file: string | null;
  /** False if it used Math.random, or played a game otherwise when that was repeated. */
  readonly repeatable: boolean;
  /** The other entries with the same code. */
  readonly identicalTo: readonly string[];
  /** The entries with other code that played just the same games. */
  readonly sameGamesAs: readonly string[];
  /** Whether its file uses a bundled strategy. */
  readonly usesBundled: boolean;
}

/** A board of a contest, with the seed of its first game. */
export interface PlayedBoard {
  readonly name: string;
  readonly rows: readonly string[];
  /** Game n on it has the seed `firstSeed` + n − 1. */
  readonly firstSeed: number;
}

/** The first tasks of a contest are one on each board. */
export function playedBoards({ boards }: Contest, summaries: readonly Summary[]): PlayedBoard[] {
  return boards.map((board, heat) => ({
    name: boardName(board),
    rows: board.text.split('\n'),
    firstSeed: summaries[heat].firstSeed,
  }));
}

export const boardName = ({ path }: ContestBoard): string => path ?? 'classic';

/** The games of `entry` on one board: against another entry, or else against Team A. Each board has its own seeds. */
export function taskOf(contest: Contest, heat: number, entry: Entry, against = contest.against): Task {
  const { boards, rules, noBundled } = contest;
  const players = against ? [entry, against] : [entry];
  const files = players.filter(({ hash }) => hash !== undefined).map(({ path }) => path);
  const unusable = players.find((one) => one.unusable !== undefined)?.unusable;
  return {
    model: ARENA_GAME,
    setting: {
      strategy: entry.path,
      ...(against && { against: against.path }),
      board: boards[heat].text,
      ...(rules?.text && { rules: rules.text }),
      ...(noBundled && { withheld: against === contest.against ? 'B' : 'AB' }),
    },
    ...(unusable === undefined ? files.length > 0 && { files } : { unusable }),
    ...(heat > 0 && { heat }),
  };
}

export function replayOf(
  contest: Contest,
  heat: number,
  seed: number,
  entry: Entry,
  against = contest.against,
): string {
  const { boards, timeout } = contest;
  const flag = (name: string, path: string | undefined): string[] => (path === undefined ? [] : [name, pathWord(path)]);
  const words = [
    ...flag('--strategy', entry.path),
    ...flag('--against', against?.path),
    ...[entry, against].flatMap((one) => flag('--folder', one?.folder)),
    ...flag('--board', boards[heat].path),
    ...assignmentWords(contest),
  ];
  return replayCommand(['war', 'play', ...words, ...longerTimeout(timeout, TIMEOUTS.war)], seed);
}

/** What an arena and a tournament have in common as experiments. Every task meets the same seeds. */
export function contestBasics(
  contest: Contest,
  tasks: readonly Task[],
  leastBatch?: number,
): Pick<Experiment<unknown>, 'plan' | 'namesFiles' | 'stopRule' | 'omitted'> {
  const { entries, boards, runs, seed, timeout } = contest;
  return {
    plan: { tasks, runs, seed, timeout, common: true, ...(leastBatch && { leastBatch }) },
    namesFiles: namesFiles(contest),
    stopRule: new Forfeits(tasks, boards.length),
    omitted({ setting: { strategy, against, board, rules, withheld } }) {
      const own = tasks[0].setting;
      if (rules !== own.rules) return 'other rules';
      if (withheld !== own.withheld) return withheld ? '--no-bundled' : 'the bundled strategies allowed';
      if (contest.against ? against !== own.against : !against !== !own.against) return 'another opponent';
      const gone = [strategy, against].find(
        (path) => path !== undefined && ![...entries, contest.against].some((one) => one?.path === path),
      );
      if (gone) return `the entry ${show(gone)}, which this command leaves out (a late entry joins if all are named)`;
      return boards.some(({ text }) => text === board) ? 'other settings' : 'other boards';
    },
  };
}

function namesFiles({ entries, boards, rules, against }: Contest): boolean {
  return (
    rules !== undefined ||
    [...entries, against].some((one) => one?.hash !== undefined) ||
    boards.some(({ path }) => path && !path.startsWith('seed:'))
  );
}

/** Sorts the best first, and ranks. Equals share a rank, and stand in the order of their names. */
export function ranked<Item extends { readonly name: string }>(
  items: readonly Item[],
  compare: (a: Item, b: Item) => number,
): ({ readonly rank: number } & Item)[] {
  const sorted = items.toSorted((a, b) => compare(a, b) || (a.name < b.name ? -1 : 1));
  return sorted.map((item) => ({ rank: sorted.findIndex((other) => compare(other, item) === 0) + 1, ...item }));
}

/** The facts of each entry, and the warnings that they call for. `doubts` says why an entry cannot be repeated. */
export function scrutinise(
  { entries, warnings }: Contest,
  summaries: readonly Summary[],
  doubts: ReadonlyMap<Entry, string>,
  playedAlike: (one: Entry, other: Entry) => boolean,
): { facts: EntryFacts[]; warnings: string[] } {
  const topics = new Set(summaries.flatMap(({ remarks }) => [...remarks.keys()]));
  const doubtOf = (entry: Entry): string | undefined =>
    topics.has(unseededTopic(entry.path)) ? 'it uses Math.random, where it should use field.random' : doubts.get(entry);
  const twinsOf = ({ hash }: Entry): string[] =>
    entries.flatMap((other) => (hash !== undefined && other.hash === hash ? [other.name] : [])).sort();
  const groups = new Set(entries.map(twinsOf).flatMap((names) => (names.length > 1 ? [names.join(', ')] : [])));
  const alike = new Map(
    entries.map((entry) => [
      entry,
      entries
        .filter((other) => other !== entry && other.hash !== entry.hash && playedAlike(entry, other))
        .map(({ name }) => name)
        .sort(),
    ]),
  );
  const clones = new Set(
    [...alike].flatMap(([{ name }, others]) => (others.length > 0 ? [[name, ...others].sort().join(', ')] : [])),
  );
  const borrowers = entries.filter(({ path }) => topics.has(bundledTopic(path)));
  const unrepeatable = entries.flatMap((entry) =>
    doubtOf(entry)
      ? [`${entry.name} cannot be repeated, so its replays may differ from its score: ${doubtOf(entry)}.`]
      : [],
  );
  return {
    facts: entries.map((entry) => ({
      name: entry.name,
      file: entry.hash === undefined && entry.unusable === undefined ? null : entry.path,
      repeatable: doubtOf(entry) === undefined,
      identicalTo: twinsOf(entry).filter((name) => name !== entry.name),
      sameGamesAs: alike.get(entry) ?? [],
      usesBundled: borrowers.includes(entry),
    })),
    warnings: [
      ...warnings,
      ...unrepeatable.sort(),
      ...(groups.size > 0 ? [`These have identical code: ${[...groups].sort().join('; and so do ')}.`] : []),
      ...(clones.size > 0
        ? [`These play the same games, although their code differs: ${[...clones].sort().join('; and so do ')}.`]
        : []),
      ...(borrowers.length > 0
        ? [
            `These use a bundled strategy: ${borrowers
              .map(({ name }) => name)
              .sort()
              .join(', ')}.`,
          ]
        : []),
    ],
  };
}

export const differedAt = (seed: number): string =>
  `its game with seed ${seed} went otherwise the second time (does it keep state outside its class?)`;
