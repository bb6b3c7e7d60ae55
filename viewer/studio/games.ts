import type { Saved } from '../../src/experiment/checkpoint.js';
import { TIMEOUTS } from '../../src/experiment/defaults.js';
import { Lab } from '../../src/experiment/lab.js';
import { firstSeed, type Task, taskKey } from '../../src/experiment/plan.js';
import { InputError } from '../../src/input/input-error.js';
import { type ArenaResult, arenaExperiment } from '../../src/wargame/contest/arena.js';
import type { Builtins } from '../../src/wargame/contest/builtins.js';
import { type Contest, type ContestBoard, type Entry, taskOf } from '../../src/wargame/contest/contest.js';
import { GameRecord } from '../../src/wargame/contest/record.js';
import type { SetWork } from '../../src/wargame/contest/studio-content.js';
import type { WarLog } from '../../src/wargame/events.js';
import type { WarResult } from '../../src/wargame/result.js';
import { strategies } from '../../src/wargame/strategies/index.js';
import { inMemory } from '../shared/workers/memory.js';
import { WorkerPool } from '../shared/workers/worker-pool.js';
import type { StudioSetup, Trail } from './worker.js';
import StudioWorker from './worker.js?worker&inline';

const timeout = TIMEOUTS.war;
const overdue = `stopped after ${timeout} s (an endless loop?)`;

/** A strategy that can play: a bundled one, or a version of the user's with its `source` and its compiled `code`. */
export interface Rival extends Entry {
  readonly source?: string;
  readonly code?: string;
}

export const BUNDLED: readonly Rival[] = Object.keys(strategies).map((name) => ({ name, path: name }));

/** The trail is that of the first rival's first forfeit. */
export interface Scores extends ArenaResult, Trail {
  readonly rivals: readonly Rival[];
  readonly ground: Ground;
  /** The record of each rival, game by game. */
  readonly records: readonly GameRecord[];
}

/** What games are played on. */
export interface Ground extends SetWork {
  readonly builtins: Builtins;
}

function poolFor(
  rivals: readonly Rival[],
  { builtins, against }: Ground,
  onPrint?: (text: string) => void,
): WorkerPool<StudioSetup> {
  const programs = Object.fromEntries(
    [...rivals, ...(against ? [against] : [])].flatMap(({ path, code }) => (code === undefined ? [] : [[path, code]])),
  );
  const backstop = { grace: 2, error: overdue };
  return new WorkerPool({ Worker: StudioWorker, setup: { programs, builtins, timeout, overdue }, backstop, onPrint });
}

function contestOf(entries: readonly Rival[], ground: Ground, seed: number, runs: number): Contest {
  return { ...ground, entries, warnings: [], runs, seed, timeout };
}

/** Plays one game on the first board, as `war play` does. */
export function play(
  rival: Rival,
  ground: Ground,
  seed: number,
  signal: AbortSignal,
  onPrint: (text: string) => void,
): Promise<WarResult & Trail & { log: WarLog }> {
  const pool = poolFor([rival], ground, onPrint);
  signal.addEventListener('abort', () => pool.close());
  return pool.record({ task: taskOf(contestOf([rival], ground, seed, 1), 0, rival), seed, timeout });
}

/** The bundled strategies' games on the latest board and seed, which need not be played again. */
let kept = { heat: '', batches: new Map<string, Saved[]>() };

/** Holds the arena of `war arena`. Rejects if the first rival does not load. */
export async function score(
  rivals: readonly Rival[],
  ground: Ground,
  { seed, games }: { seed: number; games: number },
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Scores> {
  const arena = arenaExperiment(contestOf(rivals, ground, seed, games), { rankBy: 'wins', minWins: 0 });
  const { plan } = arena;
  const boards = ground.boards.map(({ text }: ContestBoard) => text);
  const heat = `${firstSeed(plan, plan.tasks[0])} ${boards}`;
  const rivalOf = (task: number): number => Math.floor(task / boards.length);
  if (kept.heat !== heat)
    kept = {
      heat,
      batches: new Map(plan.tasks.flatMap((task, nth) => (rivals[rivalOf(nth)].code ? [] : [[taskKey(task), []]]))),
    };
  const shelf = (task: Task): Saved[] => kept.batches.get(taskKey(task)) ?? [];
  const records = rivals.map(({ name }) => new GameRecord(name, boards, games));
  let returned: number | undefined;
  const watch: typeof arena.watch = (task, game, row) => {
    if (rivalOf(task) === 0 && 'unloaded' in row) throw new InputError(row.error);
    if (rivalOf(task) === 0 && 'outcome' in row) returned ??= (row.outcome as Trail).returned;
    arena.watch?.(task, game, row);
    records[rivalOf(task)].add((task % boards.length) * games + game, row);
  };
  let played = 0;
  const lab = new Lab({ ...arena, watch }, inMemory(shelf), {
    connect: () => poolFor(rivals, ground),
    signal,
    progress: (count) => {
      played += count;
      onProgress(played / (games * plan.tasks.length));
    },
  });
  try {
    await lab.extend(plan.tasks.map((_, task) => [task, games]));
    const { json, warnings } = arena.present(lab.summaries(), await lab.repeat());
    return { ...json, warnings, rivals, ground, records, returned };
  } finally {
    await lab.close();
  }
}
