import type { RandomState } from '../random/random-stream.js';
import type { Looks } from './kinds.js';
import { CHANCES, type ZombieRules } from './settings.js';
import type { ZombieState } from './state.js';

export const SCENARIO_VERSION = 1;
export const MAX_SCENARIO_BYTES = 32 * 2 ** 20;

/** What a save holds. */
export interface Save {
  readonly state: ZombieState;
  readonly rules: ZombieRules;
  readonly looks: Looks | undefined;
  /** Without these two, the game goes on with new luck. */
  readonly seed?: number;
  readonly random?: RandomState;
}

/** The text of a scenario file. */
export function formatScenario({ state, rules, looks = {}, seed, random }: Save): string {
  const columns = state.map[0].length;
  const chances = CHANCES.map((name) => `${name}=${rules[name] === 1 ? '100%' : rules[name]}`).join(' ');
  const cells = state.order.map((number) => `${Math.floor(number / columns) + 1},${(number % columns) + 1}`);
  const lines = [
    state.map.length,
    columns,
    ...state.map,
    state.turn,
    state.zombiesTerminated,
    state.plantsTerminated,
    state.countdowns.join(' '),
    `version ${SCENARIO_VERSION}`,
    `settings k=${rules.k} ${chances} cautious=${rules.cautious ? 'yes' : 'no'}${rules.holdOut ? ` hold-out=${rules.holdOut}` : ''}`,
    Object.keys(looks).length > 0 ? `kinds ${Object.keys(looks).join(' ')}` : '',
    cells.length > 0 ? `order ${cells.join(' ')}` : 'order',
    seed === undefined ? '' : `seed ${seed}`,
    random === undefined ? '' : `random ${seed} ${random.join(' ')}`,
  ];
  return `${lines.filter((line) => line !== '').join('\n')}\n`;
}
