import { existsSync } from 'node:fs';
import { importUserModule, isSourceFile } from '../files/user-module.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import { strategies } from '../wargame/strategies/index.js';
import type { StrategyClass } from '../wargame/strategy.js';

/** The most memory that a worker may use while it plays a user's strategy. */
export const STRATEGY_MEGABYTES = 768;

function isClass(value: unknown): value is StrategyClass {
  return typeof value === 'function' && value.prototype !== undefined;
}

/** `decide` can also be a field, which only the class's text shows without making an instance. */
function isStrategy(value: unknown): value is StrategyClass {
  if (!isClass(value)) return false;
  if (typeof value.prototype.decide === 'function' || /\bdecide["']?\s*[=,]/.test(String(value))) return true;
  return isStrategy(Object.getPrototypeOf(value));
}

/** The bundled strategy of that name, or undefined for a file. Refuses what is neither. */
export function bundledStrategy(nameOrFile: string): StrategyClass | undefined {
  const found = Object.entries(strategies).find(([name]) => name === nameOrFile.toLowerCase());
  if (found || isSourceFile(nameOrFile) || existsSync(nameOrFile)) return found?.[1];
  const names = Object.keys(strategies).join(', ');
  throw new InputError(`unknown strategy ${show(nameOrFile)}; give a .ts or .js file, or one of: ${names}`);
}

/** The class that a file exports: its default export, or else its only strategy. Messages call the file `name`. */
export async function loadStrategy(file: string, name: string): Promise<StrategyClass> {
  const exported: unknown = await importUserModule(file, name);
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
