import { chance, nonNegative, onlyKeys, positive, refuse, whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { parseNumber } from '../input/parse-chance.js';
import { show } from '../input/show.js';
import type { PieceKind, Terrain } from './strategy.js';

export const MOST_OF_A_KIND = 20;
const LONGEST_RANGE = 63;

/** The time to leave a cell: drawn evenly from `min` to `max`, or the absolute value of a normal draw. */
export type CrossingTime =
  { readonly min: number; readonly max: number } | { readonly mean: number; readonly sd: number };

/** All the numbers of a war game. Both teams have the same. */
export interface WarRules {
  readonly army: { readonly soldiers: number; readonly tanks: number };
  /** The distances, in cells along a row or a column, at which each kind can fire. */
  readonly ranges: Readonly<Record<PieceKind, { readonly min: number; readonly max: number }>>;
  /** By shooter and then by target: the chance of a hit at each distance, from the shooter's least on. The last holds further out too. */
  readonly odds: Readonly<Record<PieceKind, Readonly<Record<PieceKind, readonly number[]>>>>;
  /** How long each kind reloads after a shot. */
  readonly reloading: Readonly<Record<PieceKind, number>>;
  /** By terrain and then by kind. Tanks never enter water, whatever their time there. */
  readonly crossing: Readonly<Record<Terrain, Readonly<Record<PieceKind, CrossingTime>>>>;
  /** An enemy is hidden unless it is within this many steps of a living friend. Null means that nothing is hidden. */
  readonly sight: number | null;
}

/** A value for both kinds of piece, or for either. */
export type ByKind<Value> = Value | { readonly [Kind in PieceKind]?: Value };

/** What differs from the classic rules, as a rules file gives it. A chance can also be a text such as `1/3` or `20%`. */
export interface RuleChanges {
  readonly army?: Partial<WarRules['army']>;
  /** A number alone is the greatest distance. */
  readonly ranges?: ByKind<number | { readonly min?: number; readonly max?: number }>;
  readonly odds?: ByKind<ByKind<number | string | readonly (number | string)[]>>;
  readonly reloading?: ByKind<number>;
  /** A number alone is a fixed time. */
  readonly crossing?: { readonly [Ground in Terrain]?: ByKind<number | CrossingTime> };
  readonly sight?: number | null;
}

export const KINDS = ['soldier', 'tank'] as const;

const both = <Value>(value: Value): Record<PieceKind, Value> => ({ soldier: value, tank: value });

function frozen<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) for (const part of Object.values(value)) frozen(part);
  return Object.freeze(value);
}

export const CLASSIC_RULES: WarRules = frozen({
  army: { soldiers: 5, tanks: 3 },
  ranges: { soldier: { min: 0, max: 1 }, tank: { min: 1, max: 2 } },
  odds: { soldier: { soldier: [1 / 2, 1 / 3], tank: [0] }, tank: { soldier: [1 / 5], tank: [1 / 3] } },
  reloading: both(1),
  crossing: {
    base: both({ min: 1, max: 1 }),
    grass: { soldier: { min: 1, max: 5 }, tank: { min: 1, max: 3 } },
    water: both({ min: 10, max: 15 }),
    hills: both({ mean: 10, sd: 10 }),
    swamp: both({ mean: 5, sd: 10 }),
  },
  sight: null,
});

/** Checks the value of one field, and gives it. `usual` is its classic value. */
type Check<Value> = (field: string, given: unknown, usual: Value) => Value;

/** An object with the fields of its classic value, any of which can be left out. */
function group<Value>(checkOf: (name: string) => Check<Value>): Check<Readonly<Record<string, Value>>> {
  return (field, given, usual) => {
    onlyKeys(field || 'rules', given, Object.keys(usual));
    const fields = Object.entries(usual).map(([name, classic]) => {
      const own = (given as Record<string, unknown>)[name];
      return [name, own === undefined ? classic : checkOf(name)(field ? `${field}.${name}` : name, own, classic)];
    });
    return Object.fromEntries(fields);
  };
}

function byKind<Value>(check: Check<Value>): Check<Readonly<Record<string, Value>>> {
  const isShared = (given: unknown): boolean =>
    typeof given !== 'object' ||
    given === null ||
    Array.isArray(given) ||
    ['min', 'max', 'mean', 'sd'].some((key) => key in given);
  return (field, given, usual) =>
    isShared(given)
      ? { soldier: check(field, given, usual.soldier), tank: check(field, given, usual.tank) }
      : group(() => check)(field, given, usual);
}

const range: Check<WarRules['ranges']['tank']> = (field, given, usual) => {
  const distance: Check<number> = (name, value) => whole(name, value, 0, LONGEST_RANGE);
  const { min, max } = group(() => distance)(field, typeof given === 'number' ? { max: given } : given, usual);
  return min <= max ? { min, max } : refuse(`${field}.max`, `at least its min, ${min}`, max);
};

const odds: Check<readonly number[]> = (field, given) => {
  const list: unknown[] = [given].flat();
  if (list.length === 0) refuse(field, 'a chance, or a list of chances', given);
  return list.map((one) => {
    const [top, bottom = 1, more] = typeof one === 'string' ? one.split('/').map(parseNumber) : [Number.NaN];
    return chance(field, Number.isNaN(top / bottom) || more !== undefined ? one : top / bottom);
  });
};

const crossingTime: Check<CrossingTime> = (field, given) => {
  if (typeof given !== 'object' || given === null) return { min: positive(field, given), max: given as number };
  const { min, max, mean, sd } = given as Record<string, unknown>;
  onlyKeys(field, given, 'mean' in given || 'sd' in given ? ['mean', 'sd'] : ['min', 'max']);
  if ('mean' in given || 'sd' in given)
    return { mean: nonNegative(`${field}.mean`, mean), sd: positive(`${field}.sd`, sd) };
  const bounds = { min: nonNegative(`${field}.min`, min), max: positive(`${field}.max`, max) };
  return bounds.min <= bounds.max ? bounds : refuse(`${field}.max`, `at least its min, ${min}`, max);
};

const CHECKS = {
  army: group(() => (field, count) => whole(field, count, 0, MOST_OF_A_KIND)),
  ranges: byKind(range),
  odds: byKind(byKind(odds)),
  reloading: byKind(positive),
  crossing: group(() => byKind(crossingTime)),
  sight: (field: string, steps: unknown) => (steps === null || steps === Infinity ? null : whole(field, steps, 0)),
} as unknown as Record<string, Check<unknown>>;

/** The classic rules with some changes. Throws an InputError that names the field. */
export function rulesWith(changes: unknown): WarRules {
  const rules = group((name) => CHECKS[name])('', changes, { ...CLASSIC_RULES }) as unknown as WarRules;
  if (rules.army.soldiers + rules.army.tanks === 0) throw new InputError('army has no pieces');
  const { soldier, tank } = rules.crossing.water;
  const given = (changes as RuleChanges).crossing?.water;
  if (typeof given === 'object' && 'tank' in given && show(tank) !== show(soldier))
    throw new InputError('crossing.water.tank cannot be set, since tanks never enter water');
  return frozen({ ...rules, crossing: { ...rules.crossing, water: both(soldier) } });
}
