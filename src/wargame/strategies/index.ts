import type { StrategyClass } from '../strategy.js';
import { Champion } from './champion.js';

export const DEFAULT_STRATEGY = 'champion';

/** The bundled Team B strategies, by name. */
export const strategies: Readonly<Record<'champion', StrategyClass>> = Object.freeze({ champion: Champion });
