import { InputError } from '../../input/input-error.js';
import type { UserModule } from '../../input/user-module.js';
import { strategies } from '../strategies/index.js';
import type { StrategyClass } from '../strategy.js';

function isClass(value: unknown): value is StrategyClass {
  return typeof value === 'function' && value.prototype !== undefined;
}

/** `decide` can also be a field, which only the class's text shows without making an instance. */
function isStrategy(value: unknown): value is StrategyClass {
  if (!isClass(value)) return false;
  if (typeof value.prototype.decide === 'function' || /\bdecide["']?\s*[=,]/.test(String(value))) return true;
  return isStrategy(Object.getPrototypeOf(value));
}

export function bundledStrategy(name: string): StrategyClass | undefined {
  return Object.entries(strategies).find(([known]) => known === name.toLowerCase())?.[1];
}

/** The class that a file exports: its default export, or else its only strategy. */
export function strategyIn({ name, exports }: UserModule): StrategyClass {
  const exported: unknown = exports;
  const main: unknown = isClass(exported) ? exported : (exported as { default?: unknown }).default;
  const found = isStrategy(main) ? [main] : [...new Set(Object.values(exported as object).filter(isStrategy))];
  if (found.length === 1) return found[0];
  const place = { file: name };
  if (found.length > 1) throw new InputError('it exports several strategies; mark one "export default"', place);
  if (isClass(main))
    throw new InputError('its default export is not a class with a decide(piece, field) method', place);
  throw new InputError(
    'it exports no strategy class; write "export default class … { decide(piece, field) { … } }"',
    place,
  );
}

/** Where no one line is to blame for a forfeit, it is laid at the door of `decide`. */
export function lineOfDecide(source: string): number {
  const isDecide = (text: string): boolean => /^(?!\s*(\/\/|\/?\*)).*\bdecide\s*[(=]/.test(text);
  return Math.max(0, source.split('\n').findIndex(isDecide)) + 1;
}
