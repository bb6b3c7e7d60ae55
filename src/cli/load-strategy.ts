import { existsSync } from 'node:fs';
import { importUserModule, isSourceFile } from '../files/user-module.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import { strategies } from '../wargame/strategies/index.js';
import type { StrategyClass } from '../wargame/strategy.js';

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
  return Object.entries(strategies).find(([bundled]) => bundled === name.toLowerCase())?.[1];
}

/** A bundled strategy, or the class that a file exports: its default export, or else its only strategy. */
export async function loadStrategy(nameOrFile: string): Promise<StrategyClass> {
  const bundled = bundledStrategy(nameOrFile);
  if (bundled) return bundled;
  const file = nameOrFile;
  if (!isSourceFile(file) && !existsSync(file)) {
    const names = Object.keys(strategies).join(', ');
    throw new InputError(`unknown strategy ${show(file)}; give a .ts or .js file, or one of: ${names}`);
  }
  const exported: unknown = await importUserModule(file);
  const values = Object.values(exported as object);
  const main: unknown = isClass(exported) ? exported : (exported as { default?: unknown }).default;
  const found = isStrategy(main) ? [main] : [...new Set(values.filter(isStrategy))];
  if (found.length === 1) return found[0];
  if (found.length > 1) throw new InputError('it exports several strategies; mark one "export default"', { file });
  if (isClass(main))
    throw new InputError('its default export is not a class with a decide(piece, field) method', { file });
  throw new InputError('it exports no strategy class; write "export default class … { decide(piece, field) { … } }"', {
    file,
  });
}
