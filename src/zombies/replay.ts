import { countUntil, type Reducer, replay } from '../log/replay.js';
import type { ZombieEvent, ZombieLog } from './events.js';
import { CAPTURED, EMPTY, GOAL, Grid, isZombie, PLANT } from './grid.js';
import { countdownAfter } from './plants.js';
import { checkSize } from './settings.js';
import type { ZombieOutcome, ZombieState } from './state.js';

/** A logged game at some event. */
export interface ZombieScene {
  readonly grid: Grid;
  readonly k: number;
  /** By index: a plant's first shooting turn, or a zombie's place in the order of birth. */
  readonly marks: Map<number, number>;
  born: number;
  /** The turn of the last event. */
  turn: number;
  goalsLeft: number;
  zombiesTerminated: number;
  plantsTerminated: number;
  result: ZombieOutcome | null;
}

/** The index of a cell that must hold something in particular. */
function expecting({ grid }: ZombieScene, number: number, what: string, test: (code: number) => boolean): number {
  const index = grid.indexOf(number);
  if (number < grid.rows * grid.columns && test(grid.cells[index])) return index;
  throw new Error(`cell ${number} should hold ${what} here, and does not`);
}

const isEmpty = (code: number): boolean => code === EMPTY;
const isPlant = (code: number): boolean => code === PLANT;
const isGoal = (code: number): boolean => code === GOAL;

function clear(scene: ZombieScene, index: number): void {
  scene.grid.cells[index] = EMPTY;
  scene.marks.delete(index);
}

function apply(scene: ZombieScene, event: ZombieEvent): void {
  const { grid, marks } = scene;
  if (event.t < scene.turn) throw new Error(`turn ${event.t} is before the start of the log`);
  scene.turn = event.t;
  if (event.type === 'result') {
    const { t: _turn, type: _type, ...outcome } = event;
    const totals = ['goalsLeft', 'zombiesTerminated', 'plantsTerminated'] as const;
    if (totals.some((name) => outcome[name] !== scene[name]))
      throw new Error('the result does not add up; events are missing');
    scene.result = outcome;
  } else if (event.type === 'spawn') {
    const index = expecting(scene, event.at, 'nothing', isEmpty);
    grid.set(index, event.kind);
    if (!isPlant(grid.cells[index]) && !isZombie(grid.cells[index])) throw new Error(`${event.kind} is no kind`);
    marks.set(index, isPlant(grid.cells[index]) ? event.t + scene.k : scene.born++);
  } else if (event.type === 'shot') {
    expecting(scene, event.from, 'a plant', isPlant);
    clear(scene, expecting(scene, event.to, 'a zombie', isZombie));
    scene.zombiesTerminated++;
  } else if (event.type === 'capture') {
    clear(scene, expecting(scene, event.from, 'a zombie', isZombie));
    grid.cells[expecting(scene, event.to, 'a goal', isGoal)] = CAPTURED;
    scene.goalsLeft--;
    scene.zombiesTerminated++;
  } else {
    const from = expecting(scene, event.from, 'a zombie', isZombie);
    const eats = event.type === 'eat';
    const to = expecting(scene, event.to, eats ? 'a plant' : 'nothing', eats ? isPlant : isEmpty);
    grid.set(to, grid.symbolAt(from));
    marks.set(to, marks.get(from) as number);
    clear(scene, from);
    if (eats) scene.plantsTerminated++;
  }
}

function start({ start: state, settings: { k, kinds } }: ZombieLog['header']): ZombieScene {
  checkSize(state.map.length, state.map[0]?.length);
  if (state.map.some((row) => row.length !== state.map[0].length))
    throw new Error('the rows of the map differ in length');
  const grid = Grid.from(state.map, kinds);
  if (grid.cells.some((code) => code > GOAL)) throw new Error('the map has a letter that is no kind');
  const plants = grid.find(isPlant);
  const marks = new Map(plants.map((index, nth) => [index, state.turn + state.countdowns[nth]]));
  const { turn, zombiesTerminated, plantsTerminated } = state;
  const goalsLeft = grid.find(isGoal).length;
  const scene = { grid, k, marks, born: 0, turn, goalsLeft, zombiesTerminated, plantsTerminated, result: null };
  for (const number of state.order) marks.set(expecting(scene, number, 'a zombie', isZombie), scene.born++);
  if (state.countdowns.length !== plants.length || marks.size !== plants.length + grid.find(isZombie).length) {
    throw new Error('the countdowns or the zombie order do not fit the map');
  }
  return scene;
}

export const zombieReducer: Reducer<ZombieLog, ZombieScene> = {
  start,
  apply,
  copy: (scene: ZombieScene): ZombieScene => ({ ...scene, grid: scene.grid.copy(), marks: new Map(scene.marks) }),
};

/** The countdown of the plant at an index, after a turn. */
export function countdownIn(scene: ZombieScene, index: number, turn: number): number {
  return countdownAfter(turn, scene.marks.get(index) as number, scene.k);
}

/** A scene as plain data, after a turn that is no earlier than its last event. */
export function stateOf(scene: ZombieScene, turn: number): ZombieState {
  const { grid, marks, zombiesTerminated, plantsTerminated } = scene;
  const byAge = grid.find(isZombie).sort((a, b) => (marks.get(a) as number) - (marks.get(b) as number));
  return {
    turn,
    map: grid.lines(),
    countdowns: grid.find(isPlant).map((index) => countdownIn(scene, index, turn)),
    order: byAge.map((index) => grid.numberOf(index)),
    zombiesTerminated,
    plantsTerminated,
  };
}

/** The state of a logged game after a turn. The default is its last. */
export function replayZombies(log: ZombieLog, turn = Infinity): ZombieState {
  const scene = replay(zombieReducer, log, turn);
  return stateOf(scene, scene.result ? scene.turn : Math.max(scene.turn, Math.floor(turn)));
}

/** A log that ran out of room, without the turn in which it did, and with the result as it stood before that turn. */
export function cutShort(log: ZombieLog): ZombieLog {
  const turns = log.events[log.events.length - 2].t - 1;
  const { zombiesTerminated, plantsTerminated, goalsLeft } = replay(zombieReducer, log, turns);
  const result = { winner: null, turns, zombiesTerminated, plantsTerminated, goalsLeft, truncated: true };
  return { ...log, events: [...log.events.slice(0, countUntil(log, turns)), { t: turns, type: 'result', ...result }] };
}

/**
 * Each plant's countdown inside a turn, by index. `shown` of the turn's events have happened. A countdown drops when
 * the plants' part of the turn begins, but a plant keeps its 1 until it has fired all its shots.
 */
export function countdownsWithin(
  scene: ZombieScene,
  turn: readonly ZombieEvent[],
  shown: number,
): (index: number) => number {
  const [{ t }, next] = [turn[0], turn[shown]];
  const begun = next.type === 'spawn' || turn[shown - 1]?.type === 'shot';
  const owing = new Set(turn.slice(shown).flatMap((event) => (event.type === 'shot' ? [event.from] : [])));
  return (index) => countdownIn(scene, index, begun && !owing.has(scene.grid.numberOf(index)) ? t : t - 1);
}
