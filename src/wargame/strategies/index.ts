import type { StrategyClass } from '../strategy.js';
import { Blitz } from './blitz.js';
import { Champion } from './champion.js';
import { General } from './general.js';
import { Rush } from './rush.js';

export const DEFAULT_STRATEGY = 'champion';

/** The bundled Team B strategies, by name. */
export const strategies: Readonly<Record<'rush' | 'blitz' | 'champion' | 'general', StrategyClass>> = Object.freeze({
  rush: Rush,
  blitz: Blitz,
  champion: Champion,
  general: General,
});
