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
}

/** A whole number moves by a whole number, and by at least 1. A move stays within the parameter's range, and does not cross 0. */
function moved(value: number, share: number, range: ParameterRange | undefined): number {
  const {
    min = value >= 0 ? 0 : -Infinity,
    max = value < 0 ? 0 : Infinity,
    step,
  } = range && !isChoice(range) ? range : {};
  const unit = step ?? (Number.isInteger(value) ? 1 : 0);
  const distance = Math.abs(value * share);
  const to = value + Math.sign(share) * (unit > 0 ? unit * Math.max(1, Math.round(distance / unit)) : distance);
  return Math.max(Math.min(min, value), Math.min(Math.max(max, value), Number(to.toPrecision(12))));
}

function inputOf(name: string, value: Value, variation: Variation, range: ParameterRange | undefined): Input {
  const items = [value].flat();
  if (items.length === 0 || !items.every((item) => typeof item === 'number' || /Infinity$/.test(`${item}`)))
    throw new InputError(`${name} is no number, so it cannot be varied; to try its other values, use compare`);
  const parts: unknown[] = typeof variation === 'string' ? variation.split('..') : [variation].flat();
  const [low, high] = parts.map((part) => (typeof part === 'string' ? parseNumber(part) : (part as number)));
  if (parts.length === 2 && typeof value !== 'object' && Number.isFinite(low + high) && low < high)
    return { name, low, high };
  if (parts.length > 1 || !String(variation).trim().endsWith('%') || !(low > 0 && low <= 1))
    refuse(
      `How to vary ${name}`,
      `a share up to 100%, such as 10%${typeof value === 'object' ? '' : ', or a low and a high value, such as 3..9'}`,
      variation,
    );
  const by = (share: number): Value =>
    typeof value === 'object'
      ? value.map((item) => (typeof item === 'number' ? moved(item, share, range) : item))
      : typeof value === 'number'
        ? moved(value, share, range)
        : value;
  const input = { name, low: by(-low), high: by(low) };
  if (sameValue(input.low, input.high))
    throw new InputError(`${name} cannot move by ${variation}; give a low and a high value`);
  return input;
}

/** The inputs that `vary` names, or without any, every parameter that is a finite number. */
export function inputsOf(
  { parameters, ranges = {} }: Outline,
  baseline: Setting,
  vary: Readonly<Record<string, Variation>> = {},
): Input[] {
  if (typeof vary !== 'object' || vary === null || Array.isArray(vary))
    refuse('vary', "an object such as { agents: '20%' }", vary);
  for (const name of Object.keys(vary)) checkName('parameter', parameters, name);
  const usual = Object.keys(baseline).flatMap((name) =>
    Number.isFinite(baseline[name]) ? [[name, USUAL_STEP] as const] : [],
  );
  const chosen = Object.keys(vary).length > 0 ? Object.entries(vary) : usual;
  if (chosen.length > MOST_INPUTS)
    throw new InputError(
      `that makes ${chosen.length} inputs, and the limit is ${MOST_INPUTS}; choose some with --vary`,
    );
  return chosen.map(([name, variation]) =>
    inputOf(name, baseline[name], variation, Object.hasOwn(ranges, name) ? ranges[name] : undefined),
  );
}
