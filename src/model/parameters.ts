import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';

export type Value = number | string | boolean;
/** A value for each parameter, by name. */
export type Setting = Readonly<Record<string, Value>>;

/** A default of `2` or `true` stands for any number or boolean. */
export type Widened<P> = {
  readonly [Name in keyof P]: P[Name] extends number ? number : P[Name] extends boolean ? boolean : string;
};

export function isValue(value: unknown): value is Value {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

export function checkParameter(defaults: Setting, name: string): void {
  if (Object.hasOwn(defaults, name)) return;
  throw new InputError(
    `the model has no parameter ${show(name)}; it has ${Object.keys(defaults).join(', ') || 'none'}`,
  );
}
