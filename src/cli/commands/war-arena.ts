import { resolve } from 'node:path';
import type { Experiment } from '../../experiment/experiment.js';
import { checkSize, type Task } from '../../experiment/plan.js';
import { pathWord, replayCommand } from '../../experiment/replay-command.js';
import { sourceHash } from '../../files/source-hash.js';
import { InputError } from '../../input/input-error.js';
import { messageOf } from '../../input/show.js';
import { GameRecord } from '../arena/record.js';
import { arenaReport, arenaRows, type Ranked } from '../arena/report.js';
import { catalogue } from '../catalogue.js';
import { type ExperimentFlags, experimentSeed, runAndPrint } from '../experiment-command.js';
import { timeoutFlag, wholeFlag } from '../flag-values.js';
import { bundledStrategy } from '../load-strategy.js';
import { readBoard } from '../read-board.js';

const MAX_STRATEGIES = 500;

export async function warArena(
  entries: string[],
  flags: ExperimentFlags & { games: string; board?: string },
): Promise<void> {
  const names = [...new Set(entries)];
  if (names.length > MAX_STRATEGIES) throw new InputError(`an arena takes at most ${MAX_STRATEGIES} strategies`);
  const games = wholeFlag('--games', flags.games, 1);
  checkSize(names.length, games);
  const board = readBoard(flags.board);
  const seed = experimentSeed(flags);
  const files = new Map<string, string>();
  const tasks = names.map((strategy): Task => {
    const task = { model: 'arena-game', setting: { strategy, board } };
    if (bundledStrategy(strategy)) return task;
    try {
      const file = sourceHash(strategy);
      files.set(file, resolve(strategy));
      return { ...task, file };
    } catch (error) {
      return { ...task, unusable: messageOf(error) };
    }
  });

  const records = names.map((name) => new GameRecord(name, games));
  const onBoard = flags.board === undefined ? [] : ['--board', pathWord(flags.board)];
  const replay = (task: number, gameSeed: number): string =>
    replayCommand(['war', 'play', '--strategy', pathWord(names[task]), ...onBoard], gameSeed);
  const experiment: Experiment<object> = {
    plan: { tasks, runs: games, seed, timeout: timeoutFlag(flags.timeout), contest: true },
    label: (task) => ({ strategy: names[task] }),
    replay,
    watch: (task, game, row) => records[task].add(game, row),
    present([{ firstSeed }]) {
      const order = records
        .map((record, task) => ({ record, standing: record.standing((game) => replay(task, firstSeed + game)) }))
        .sort(
          ({ standing: a }, { standing: b }) =>
            b.wins - a.wins || (a.meanWinTime ?? 0) - (b.meanWinTime ?? 0) || a.forfeits - b.forfeits,
        );
      const ranking = order.map(({ record, standing }, nth): Ranked => {
        const next = order.at(nth + 1);
        return { rank: nth + 1, ...standing, gapToNext: next ? record.gapTo(next.record) : null };
      });
      return {
        json: { seed, firstSeed, strategies: ranking },
        rows: arenaRows(ranking),
        report: arenaReport(ranking, seed),
      };
    },
  };
  await runAndPrint(experiment, catalogue(files), flags);
}
