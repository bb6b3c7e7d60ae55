export type { WarEvent, WarLog } from './events.js';
export { fire, hold, move } from './orders.js';
export { readWarLog } from './read-log.js';
export { replayWar, type WarState } from './replay.js';
export type { WarResult } from './result.js';
export { strategies } from './strategies/index.js';
export type {
  Cell,
  Direction,
  Field,
  Order,
  Piece,
  PieceKind,
  Route,
  Strategy,
  StrategyClass,
  Team,
  Terrain,
} from './strategy.js';
export { TeamA } from './team-a.js';
export { WarGame, type WarOptions } from './war-game.js';
