/**
 * The zombie game: its maps, its games and their logs.
 * @module sandtable/zombies
 */

export type { ZombieEvent, ZombieLog } from './events.js';
export { generateMap, type MapOptions } from './generate-map.js';
export type {
  Heading,
  KindBasics,
  KindLook,
  Kinds,
  Lawn,
  Looks,
  Plant,
  PlantKind,
  Zombie,
  ZombieKind,
} from './kinds.js';
export { readZombieLog } from './read-log.js';
export { replayZombies } from './replay.js';
export type { MapPlan, Some, ZombieRules } from './settings.js';
export type { ZombieOutcome, ZombieResult, ZombieState } from './state.js';
export { ZombieGame, type ZombieOptions } from './zombie-game.js';
export { type Thing, ZombieMap } from './zombie-map.js';
