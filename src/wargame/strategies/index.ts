import type { StrategyClass } from '../strategy.js';
import { Blitz } from './blitz.js';
import { Champion } from './champion.js';
import { General } from './general.js';
import { Rush } from './rush.js';

export const DEFAULT_STRATEGY = 'champion';

let witness = (): void => {};

/** Hears whenever a bundled strategy is asked for. An entry's realm tells its contest. */
export function onBundledUse(listener: () => void): void {
  witness = listener;
}

function watched(Class: StrategyClass): PropertyDescriptor {
  return {
    enumerable: true,
    get() {
      witness();
      return Class;
    },
  };
}

/** The bundled Team B strategies, by name. */
export const strategies = Object.freeze(
  Object.create(Object.prototype, {
    rush: watched(Rush),
    blitz: watched(Blitz),
    champion: watched(Champion),
    general: watched(General),
  }),
) as Readonly<Record<'rush' | 'blitz' | 'champion' | 'general', StrategyClass>>;
