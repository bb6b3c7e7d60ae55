import { grouped } from '../input/show.js';
import type { ZombieEvent, ZombieLog } from './events.js';
import type { Looks } from './kinds.js';
import type { ZombieOutcome } from './state.js';
import { zombieHeadline } from './verdict.js';

const NAMES: Readonly<Record<string, string>> = {
  '.': 'Empty',
  '#': 'A block',
  G: 'A goal',
  O: 'A captured goal',
  P: 'A plant',
  Z: 'A Z zombie',
  Y: 'A Y zombie',
  R: 'A runner',
};

const VERBS = { move: 'steps to', eat: 'eats the plant at', capture: 'captures the goal at' };

/** What to call a symbol at the start of a sentence. */
export function thingName(symbol: string, looks: Looks | undefined): string {
  const name = looks?.[symbol]?.name;
  return name === undefined ? NAMES[symbol] : `One ${name}`;
}

export function ending(result: ZombieOutcome & { truncated?: boolean }): string {
  return result.truncated
    ? `The log is full after turn ${grouped(result.turns)}; the game went on`
    : zombieHeadline(result);
}

/** An event as a sentence. A cell is written as its row and its column. */
export function narrate(event: ZombieEvent, { start, settings }: ZombieLog['header']): string {
  const columns = start.map[0].length;
  const name = (cell: number): string => `${Math.floor(cell / columns) + 1},${(cell % columns) + 1}`;
  if (event.type === 'result') return ending(event);
  if (event.type === 'spawn') return `${thingName(event.kind, settings.kinds)} appears at ${name(event.at)}`;
  if (event.type === 'shot') return `Plant ${name(event.from)} shoots a zombie at ${name(event.to)}`;
  return `Zombie ${name(event.from)} ${VERBS[event.type]} ${name(event.to)}`;
}
