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

/** The line to blame when no other is: that of `decide`, or else of a method that seems to misspell it, or else of the class. */
export function lineOfDecide(source: string): number {
  const lines = source.split('\n').map((text) => (/^\s*(\/\/|\/?\*)/.test(text) ? '' : text));
  const isMisspelt = (text: string): boolean =>
    [...text.matchAll(/(?<![.\w])(\w{4,8})\s*\(/g)].some(([, name]) => name.replace(/[deci]/gi, '').length < 2);
  const tests = [(text: string) => /\bdecide\s*[(=]/.test(text), isMisspelt, (text: string) => /\bclass\b/.test(text)];
  return (tests.map((test) => lines.findIndex(test)).find((line) => line >= 0) ?? 0) + 1;
}
