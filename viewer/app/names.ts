// A reader can rename a scenario at any time. So a study's results use placeholders (stand-ins) for the names, and the
// real names are filled in only for display.

const STAND_IN = /\uE000(\d+)\uE001/g;

/**
 * The placeholder for a scenario's name. It uses Unicode private-use characters, so it cannot clash with a model's
 * text.
 */
export const standInFor = (nth: number): string => `\uE000${nth}\uE001`;

/**
 * A copy of some plain data, with each stand-in replaced by its name. Functions are left out, so that it can be stored.
 */
export function withNames<Data>(data: Data, names: readonly string[]): Data {
  const copy = (value: unknown): unknown => {
    if (typeof value === 'string') return value.replace(STAND_IN, (standIn, nth) => names[nth] ?? standIn);
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value).filter(([, part]) => typeof part !== 'function');
    return Object.fromEntries(entries.map(([name, part]) => [name, copy(part)]));
  };
  return copy(data) as Data;
}
