import { finite, onlyKeys, positive, refuse, whole } from '../input/checks.js';
import { clip, show } from '../input/show.js';
import { isList, type Value } from './parameters.js';

/** What a model's page lets its reader choose: numbers within bounds, or texts from a list. For a list, it holds for each item. */
export type ParameterRange =
  | {
      readonly min?: number | undefined;
      readonly max?: number | undefined;
      readonly step?: number | undefined;
      /** How many items a list of numbers may have. By default, as many as in the model's own lists. */
      readonly minItems?: number | undefined;
      readonly maxItems?: number | undefined;
    }
  | readonly string[];

export const isChoice = (range: ParameterRange): range is readonly string[] => Array.isArray(range);

/** Refuses a range that is badly made, or is not for the kind of a parameter's default. */
export function checkRange(place: string, range: unknown, usual: Value): ParameterRange {
  const [sample] = [usual].flat();
  if (typeof sample === 'boolean') refuse(place, 'left out, since a boolean has no range', range);
  if (typeof sample === 'string' || (sample === undefined && Array.isArray(range))) {
    const texts = isList(range) && typeof range[0] === 'string';
    return texts ? (range as string[]) : refuse(place, 'a list of the texts to choose from', range);
  }
  onlyKeys(place, range, ['min', 'max', 'step', ...(typeof usual === 'object' ? ['minItems', 'maxItems'] : [])]);
  const { min, max, step, minItems = 0, maxItems } = range as Record<string, unknown>;
  const low = min === undefined ? -Infinity : finite(`${place}: min`, min);
  if (max !== undefined && finite(`${place}: max`, max) <= low) refuse(`${place}: max`, `above min (${low})`, max);
  if (step !== undefined) positive(`${place}: step`, step);
  whole(`${place}: minItems`, minItems, 0);
  if (maxItems !== undefined) whole(`${place}: maxItems`, maxItems, Number(minItems));
  return range as ParameterRange;
}

/** Refuses a value that is not in its range. Steps count from `min`, or without one from 0. */
export function checkWithin(name: string, value: Value, range: ParameterRange): void {
  for (const item of [value].flat()) {
    if (isChoice(range)) {
      if (!range.includes(item as string)) refuse(name, `one of ${clip(range.map(show).join(', '), 200)}`, item);
      continue;
    }
    const { min, max, step } = range;
    const steps = step === undefined ? 0 : (Number(item) - (min ?? 0)) / step;
    const between = Math.abs(steps - Math.round(steps)) > 1e-6;
    if (typeof item === 'number' && item >= (min ?? item) && item <= (max ?? item) && !between) continue;
    const bounds = [min !== undefined && `from ${min}`, max !== undefined && `up to ${max}`];
    refuse(name, ['a number', ...bounds, step && `in steps of ${step}`].filter(Boolean).join(' '), item);
  }
}
