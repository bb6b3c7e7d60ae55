import { sum } from 'simple-statistics';
import { finite, nonNegative, refuse } from '../input/checks.js';
import { hasValuesOf } from '../stats/same-values.js';

interface Observed {
  readonly values: readonly number[];
  readonly mean: number;
  /** How far the most extreme value lies from the mean. */
  readonly reach: number;
}

export const reachOf = (values: readonly number[], mean: number): number =>
  values.reduce((most, value) => Math.max(most, Math.abs(value - mean)), 0);

/** Every run may draw from the same long list, so the checked copy of such a list is kept. */
const LONG = 1000;
const checked = new WeakMap<readonly number[], Observed>();

function copyOf(name: string, values: readonly number[]): Observed {
  const known = checked.get(values);
  if (known && hasValuesOf(values, known.values)) return known;
  let total = 0;
  for (let nth = 0; nth < values.length; nth++)
    total += Number.isFinite(values[nth]) ? values[nth] : finite(`${name}: values[${nth}]`, values[nth]);
  const mean = total / values.length;
  const copy = { values: values.slice(), mean, reach: reachOf(values, mean) };
  if (values.length >= LONG) checked.set(values, copy);
  return copy;
}

/** A checked copy of some observations, scaled to their `mean` if that is given. If all are 0, each becomes that mean. */
export function observedValues(
  name: string,
  { values, mean }: { values: readonly number[]; mean?: number | undefined },
): Observed {
  if (!Array.isArray(values) || values.length === 0) refuse(`${name}: values`, 'an array of numbers', values);
  if (mean === undefined) return copyOf(name, values);
  const bad = values.findIndex((value) => !Number.isFinite(value) || value < 0);
  if (bad >= 0) nonNegative(`${name}: values[${bad}]`, values[bad]);
  const [wanted, own] = [nonNegative(`${name}: mean`, mean), sum(values as number[]) / values.length];
  const scaled = values.map((value) => (own > 0 ? (value * wanted) / own : wanted));
  return { values: scaled, mean, reach: reachOf(scaled, mean) };
}
