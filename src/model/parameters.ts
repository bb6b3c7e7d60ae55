import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';

/** A list of numbers or of texts is one value. */
export type Value = number | string | boolean | readonly (number | string)[];
export type Scalar = Exclude<Value, object>;
/** A value for each parameter, by name. */
export type Setting = Readonly<Record<string, Value>>;

/** A default of `2`, `true` or `[4, 9]` stands for any number, boolean or list of numbers. */
export type Widened<P> = {
  readonly [Name in keyof P]: P[Name] extends number
    ? number
    : P[Name] extends boolean
      ? boolean
      : P[Name] extends readonly (infer Item)[]
        ? ([Item] extends [never] ? number | string : Item extends number ? number : string)[]
        : string;
};

export function isScalar(value: unknown): value is Scalar {
  return typeof value === 'string' || typeof value === 'boolean' || (typeof value === 'number' && !Number.isNaN(value));
}

export function isList(value: unknown): value is readonly (number | string)[] {
  if (!Array.isArray(value)) return false;
  const items = [...value];
  return items.every((item) => isScalar(item) && typeof item !== 'boolean' && typeof item === typeof items[0]);
}

/** Refuses a value that is not of the kind of a parameter's default. An empty list is of either kind of list. */
export function likeDefault(name: string, value: unknown, usual: Value): Value {
  if (!isList(usual))
    return isScalar(value) && typeof value === typeof usual ? value : refuse(name, `a ${typeof usual}`, value);
  if (isList(value) && (value.length === 0 || typeof value[0] === typeof (usual[0] ?? value[0]))) return value;
  return refuse(name, usual.length > 0 ? `a list of ${typeof usual[0]}s` : 'a list of numbers or of strings', value);
}

/** Settings are stored as JSON, which has no infinite numbers, so those are kept as text. */
export function storable(value: Value): Value {
  if (typeof value === 'object') return value.map(storable) as Value;
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
}

export function sameValue(a: Value, b: Value): boolean {
  return JSON.stringify(storable(a)) === JSON.stringify(storable(b));
}

/** A value for a table or a label. */
export function valueText(value: Value): string {
  if (typeof value !== 'object') return String(value);
  const word = (item: number | string): string => (/^[^\s,"'[\]]+$/.test(`${item}`) ? `${item}` : JSON.stringify(item));
  return `[${value.map(word).join(',')}]`;
}

/** A stored setting as the model takes it. Lists are copies, so one run cannot change another's. */
export function parametersOf(setting: Setting, defaults: Setting): Setting {
  const typed = (value: Value, usual: Value | undefined): Value => {
    if (typeof value !== 'object') return typeof usual === 'number' ? Number(value) : value;
    const sample = (isList(usual) ? usual[0] : undefined) ?? value.find((item) => typeof item === 'number');
    return value.map((item) => typed(item, sample)) as Value;
  };
  return Object.fromEntries(Object.entries(setting).map(([name, value]) => [name, typed(value, defaults[name])]));
}

/** Refuses a name that is not among a model's parameters, scenarios or data files. */
export function checkName(kind: string, known: object, name: string): void {
  if (Object.hasOwn(known, name)) return;
  throw new InputError(`the model has no ${kind} ${show(name)}; it has ${Object.keys(known).join(', ') || 'none'}`);
}
