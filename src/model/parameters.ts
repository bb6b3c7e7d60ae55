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
  return typeof value === 'string' || typeof value === 'boolean' || (typeof value === 'number' && !Number.isNaN(value));
}

/** Settings are stored as JSON, which has no infinite numbers, so those are kept as text. */
export function storable(value: Value): Value {
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
}

/** A stored setting as the model takes it. */
export function parametersOf(setting: Setting, defaults: Setting): Setting {
  const typed = (name: string, value: Value): Value => (typeof defaults[name] === 'number' ? Number(value) : value);
  return Object.fromEntries(Object.entries(setting).map(([name, value]) => [name, typed(name, value)]));
}

export function checkParameter(defaults: Setting, name: string): void {
  if (Object.hasOwn(defaults, name)) return;
  throw new InputError(
    `the model has no parameter ${show(name)}; it has ${Object.keys(defaults).join(', ') || 'none'}`,
  );
}
