import { onlyKeys, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { DistantSeat } from './distant/distant-seat.js';
import { Guest } from './distant/guest.js';
import type { Link } from './distant/link.js';
import { FieldView, type PlayOn } from './field-view.js';
import { Game, type GameSetup } from './game.js';
import { sceneFor } from './lookout.js';
import { positionOf } from './position.js';
import type { Seat } from './scene.js';
import { strategies } from './strategies/index.js';
import type { LineUp, StrategyClass, Team } from './strategy.js';
import { StrategySeat } from './strategy-seat.js';
import { TeamA } from './team-a.js';

type Seating = (game: Game, team: Team) => Seat;

function strategyClass(name: string, value: StrategyClass): StrategyClass {
  if (typeof value === 'function' && value.prototype !== undefined) return value;
  return refuse(name, 'a class with a decide method (the class itself, not an instance)', value);
}

/** A strategy that sees the game itself. */
export function directly(Class: StrategyClass): Seating {
  return (game, team) => {
    const scene = sceneFor(game, team);
    return new StrategySeat(scene, new FieldView(scene, team, playOn), Class);
  };
}

/** A strategy that sees a copy of the game, as Team B. */
export function through(link: Link): Seating {
  return (game, team) => new DistantSeat(game, team, link);
}

export function linkTo(Class: StrategyClass): Link {
  return new Guest(Class, playOn);
}

export function seatsFor({ teamA, teamB = strategies.champion, against }: LineUp): GameSetup['seats'] {
  if (teamA !== undefined && against !== undefined) throw new InputError('give teamA or against, not both');
  return {
    A:
      against === undefined
        ? directly(strategyClass('teamA', teamA ?? TeamA))
        : through(linkTo(strategyClass('against', against))),
    B: directly(strategyClass('teamB', teamB)),
  };
}

const MOST_NESTED = 2;
let depth = 0;
let tooDeep = false;

/** The copy is made from the position, and so has none of the real game's draws. */
export const playOn: PlayOn = (scene, team, fresh, options) => {
  onlyKeys('field.lookAhead', options, ['teamB', 'teamA', 'against', 'seed', 'until']);
  const { seed = fresh, until = Infinity } = options;
  if (typeof until !== 'number' || !(until >= scene.now))
    refuse('field.lookAhead: until', `now (${scene.now}) or later`, until);
  const setup = { seed, board: scene.board, seats: seatsFor(options), position: positionOf(scene), record: false };
  tooDeep = depth >= MOST_NESTED;
  depth++;
  try {
    const result = tooDeep ? null : new Game(setup).play(team, until);
    // An error in a copy is only a forfeit there, so it is thrown again at each level, up to the real game.
    if (result !== null && !tooDeep) return result;
  } finally {
    depth--;
  }
  throw new InputError(
    `field.lookAhead can be nested ${MOST_NESTED} deep at most; is the strategy looking ahead with its own class?`,
  );
};
