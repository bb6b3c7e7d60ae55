/**
 * The war game: playing it, writing a strategy, and reading its logs.
 * @module sandtable/wargame
 */

export type { WarEvent, WarLog } from './events.js';
export { fire, hold, move } from './orders.js';
export type { Position, Posted } from './position.js';
export { readWarLog } from './read-log.js';
export { type Crossing, type ReplayedPiece, replayWar, type WarState } from './replay.js';
export type { FinalPiece, Forfeit, Outcome, TeamFigures, WarResult } from './result.js';
export type { ByKind, CrossingTime, RuleChanges, WarRules } from './rules.js';
export { strategies } from './strategies/index.js';
export type {
  Cell,
  Direction,
  Field,
  LineUp,
  LookAheadOptions,
  Order,
  Piece,
  PieceKind,
  Placed,
  Route,
  Strategy,
  StrategyClass,
  Team,
  Terrain,
} from './strategy.js';
export { TeamA } from './team-a.js';
export { WarGame, type WarOptions, type WarStart } from './war-game.js';
