import { TIMEOUTS } from '../../experiment/defaults.js';
import type { Experiment } from '../../experiment/experiment.js';
import type { Size, Task } from '../../experiment/plan.js';
import { longerTimeout, pathWord, replayCommand } from '../../experiment/replay-command.js';
import { ARENA_GAME } from './arena-game.js';
import { arenaReport, arenaRows } from './arena-report.js';
import type { Gap, Standing } from './record.js';
import { GameRecord } from './record.js';

/** One strategy of a contest. */
export interface Entry extends Pick<Task, 'file' | 'unusable'> {
  readonly name: string;
}

export interface Ranked extends Standing {
  readonly rank: number;
  readonly gapToNext: Gap | null;
}

export interface ArenaResult {
  readonly seed: number;
  /** Game n has the seed `firstSeed` + n − 1. */
  readonly firstSeed: number;
  /** The best first. */
  readonly strategies: readonly Ranked[];
  readonly warnings: readonly string[];
}

function rank(standings: readonly { record: GameRecord; standing: Standing }[]): Ranked[] {
  const order = standings.toSorted(
    ({ standing: a }, { standing: b }) =>
      b.wins - a.wins || (a.meanWinTime ?? 0) - (b.meanWinTime ?? 0) || a.forfeits - b.forfeits,
  );
  return order.map(({ record, standing }, nth) => {
    const next = order.at(nth + 1);
    return { rank: nth + 1, ...standing, gapToNext: next ? record.gapTo(next.record) : null };
  });
}

/** Every entry plays Team A on the same seeds. The default board has no `path`. */
export function arenaExperiment(
  entries: readonly Entry[],
  board: { readonly path: string | undefined; readonly text: string },
  size: Size,
): Experiment<ArenaResult> {
  const tasks = entries.map(({ name, ...code }) => ({
    model: ARENA_GAME,
    setting: { strategy: name, board: board.text },
    ...code,
  }));
  const records = entries.map(({ name }) => new GameRecord(name, size.runs));
  const onBoard = board.path === undefined ? [] : ['--board', pathWord(board.path)];
  const replay = (task: number, seed: number): string =>
    replayCommand(
      [
        'war',
        'play',
        '--strategy',
        pathWord(entries[task].name),
        ...onBoard,
        ...longerTimeout(size.timeout, TIMEOUTS.war),
      ],
      seed,
    );
  return {
    plan: { tasks, ...size, contest: true },
    label: (task) => ({ strategy: entries[task].name }),
    replay,
    watch: (task, game, row) => records[task].add(game, row),
    namesFiles: board.path !== undefined || entries.some(({ file }) => file !== undefined),
    present([{ firstSeed }], unrepeatable) {
      const ranking = rank(
        records.map((record, task) => ({
          record,
          standing: record.standing((game) => replay(task, firstSeed + game)),
        })),
      );
      return {
        json: { seed: size.seed, firstSeed, strategies: ranking },
        warnings: unrepeatable.map(
          ({ task, seed }) =>
            `${entries[task].name} cannot be repeated: its game with seed ${seed} went otherwise the second time.`,
        ),
        rows: arenaRows(ranking),
        report: arenaReport(ranking, size.seed),
      };
    },
  };
}
