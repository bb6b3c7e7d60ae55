import { stringify } from '#csv-stringify';
import { type Value, valueText } from '../model/parameters.js';

export type CsvRow = readonly (Value | null | undefined)[];

/** Text that a spreadsheet would take for a formula gets a leading apostrophe. */
export function csv(rows: readonly CsvRow[]): string {
  return stringify(rows as unknown[][], {
    escape_formulas: true,
    cast: { boolean: String, object: (list) => valueText(list as unknown as Value) },
  });
}

/** Makes column names distinct, by adding `_` to a name that is taken. */
export function distinct(names: readonly string[]): string[] {
  const used = new Set<string>();
  return names.map((name) => {
    let free = name;
    while (used.has(free)) free += '_';
    used.add(free);
    return free;
  });
}

export const BYTE_ORDER_MARK = '\uFEFF';

/** Excel reads a CSV file as UTF-8 only if it begins with a byte order mark. A file of plain ASCII needs none. */
export const needsMark = (text: string): boolean => /[^\0-\x7f]/.test(text);

export const forExcel = (text: string): string => (needsMark(text) ? BYTE_ORDER_MARK + text : text);
