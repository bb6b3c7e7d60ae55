import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { parseNumber } from '../../input/parse-chance.js';
import type { Outline } from '../../model/model.js';
import { checkName, type Setting, sameValue, type Value } from '../../model/parameters.js';
import { isChoice, type ParameterRange } from '../../model/ranges.js';

const USUAL_STEP = '10%';
const MOST_INPUTS = 100;

/** How far to move an input: by a share each way, such as `'10%'`, or to two values, as `'3..9'` or `[3, 9]`. */
export type Variation = string | readonly [low: number, high: number];

/** A parameter, and the two values at which it is tried. */
export interface Input {
  readonly name: string;
  readonly low: Value;
  readonly high: Value;
  /** Set if rounding to a whole step moved the input well beyond the usual 10%: the move, as a share of its value. */
  readonly stretch?: number;
}

const rounded = (value: number): number => Number(value.toPrecision(12));
const boundsOf = (range: ParameterRange | undefined): Exclude<ParameterRange, readonly string[]> =>
  range && !isChoice(range) ? range : {};

/**
 * The limits for a parameter without a range. A number keeps its sign, a count stays at 1 or more, and a fraction stays
 * at 1 or less in case it is a probability.
 */
function usualLimits(value: number): [min: number, max: number] {
  if (value < 0) return [-Infinity, 0];
  return Number.isInteger(value) ? [1, Infinity] : [0, value < 1 ? 1 : Infinity];
}

/**
 * The move that is made by default. A whole number moves by a whole number, and a move stays within the parameter's
 * range.
 */
function usualMove(value: number, share: number, range: ParameterRange | undefined): number {
  const [least, most] = usualLimits(value);
  const { min = least, max = most, step } = boundsOf(range);
  const unit = step ?? (Number.isInteger(value) ? 1 : 0);
  const distance = Math.abs(value * share);
  const to = value + Math.sign(share) * (unit > 0 ? unit * Math.max(1, Math.round(distance / unit)) : distance);
  return Math.max(Math.min(min, value), Math.min(Math.max(max, value), rounded(to)));
}

/** Moves a value by exactly the share that the user gave. Throws if the parameter's range does not allow the result. */
function exactMove(name: string, value: number, share: number, range: ParameterRange | undefined): number {
  const to = rounded(value + Math.abs(value) * share);
  const { min = -Infinity, max = Infinity, step } = boundsOf(range);
  const steps = step === undefined ? 0 : (to - value) / step;
  if (to >= Math.min(min, value) && to <= Math.max(max, value) && Math.abs(steps - Math.round(steps)) < 1e-6) return to;
  throw new InputError(
    `moving ${name} by ${rounded(Math.abs(100 * share))}% gives ${to}, which its range does not allow; give a low and a high value, as in --vary ${name}=${usualMove(value, -Math.abs(share), range)}..${usualMove(value, Math.abs(share), range)}`,
  );
}

function inputOf(name: string, value: Value, chosen: Variation | undefined, range: ParameterRange | undefined): Input {
  const variation = chosen ?? USUAL_STEP;
  const items = [value].flat();
  if (items.length === 0 || !items.every((item) => typeof item === 'number' || /Infinity$/.test(`${item}`)))
    throw new InputError(`${name} is no number, so it cannot be varied; to try its other values, use compare`);
  const parts: unknown[] = typeof variation === 'string' ? variation.split('..') : [variation].flat();
  const [low, high] = parts.map((part) => (typeof part === 'string' ? parseNumber(part) : (part as number)));
  if (parts.length === 2 && typeof value !== 'object' && Number.isFinite(low + high)) {
    if (low < high) return { name, low, high };
    throw new InputError(`to vary ${name}, give the low value first: ${low} is not below ${high}`);
  }
  if (parts.length > 1 || !String(variation).trim().endsWith('%') || !(low > 0 && low <= 1))
    refuse(
      `How to vary ${name}`,
      `a share up to 100%, such as 10%${typeof value === 'object' ? '' : ', or a low and a high value, such as 3..9'}`,
      variation,
    );
  const move = <Item>(item: Item, share: number): Item | number =>
    typeof item !== 'number'
      ? item
      : chosen === undefined
        ? usualMove(item, share, range)
        : exactMove(name, item, share, range);
  const by = (share: number): Value =>
    typeof value === 'object' ? value.map((item) => move(item, share)) : move(value, share);
  const [down, up] = [by(-low), by(low)];
  const stretch = Math.max(Number(up) - Number(value), Number(value) - Number(down)) / Math.abs(Number(value));
  const input = { name, low: down, high: up, ...(chosen === undefined && stretch > 1.25 * low && { stretch }) };
  if (sameValue(input.low, input.high))
    throw new InputError(`${name} cannot move by ${variation}; give a low and a high value`);
  return input;
}

const own = <Item>(items: Readonly<Record<string, Item>>, name: string): Item | undefined =>
  Object.hasOwn(items, name) ? items[name] : undefined;

/** The inputs that `vary` names, or without any, every parameter that is a finite number. */
export function inputsOf(
  { parameters, ranges = {} }: Outline,
  baseline: Setting,
  vary: Readonly<Record<string, Variation>> = {},
): Input[] {
  if (typeof vary !== 'object' || vary === null || Array.isArray(vary))
    refuse('vary', "an object such as { agents: '20%' }", vary);
  for (const name of Object.keys(vary)) checkName('parameter', parameters, name);
  const usual = Object.keys(baseline).filter((name) => Number.isFinite(baseline[name]));
  const chosen = Object.keys(vary).length > 0 ? Object.keys(vary) : usual;
  if (chosen.length > MOST_INPUTS)
    throw new InputError(
      `that makes ${chosen.length} inputs, and the limit is ${MOST_INPUTS}; choose some with --vary`,
    );
  return chosen.map((name) => inputOf(name, baseline[name], own(vary, name), own(ranges, name)));
}
