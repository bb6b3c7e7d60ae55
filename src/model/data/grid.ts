import { InputError } from '../../input/input-error.js';
import { clip, show } from '../../input/show.js';

/** The cells of a CSV or TSV file, below its header. */
export interface Grid {
  readonly file: string;
  readonly delimiter: string;
  readonly names: readonly string[];
  /** A list of cells for each name. */
  readonly columns: readonly (readonly string[])[];
  /** The line of each row. */
  readonly lines: readonly number[];
}

export function cellError(
  { file, names, columns, lines }: Grid,
  column: number,
  row: number,
  problem: string,
): InputError {
  const cell = columns[column][row];
  const subject = `${cell === '' ? 'the cell' : show(cell)} in the column ${show(names[column])}`;
  return new InputError(`${subject} ${problem}`, { file, line: lines[row], column: column + 1 });
}

/** A name without regard to letter case and spacing. */
export const loose = (name: string): string => name.normalize().trim().replace(/\s+/g, ' ').toLowerCase();

/** The index of a column, by its name. */
export function columnOf({ file, names }: Grid, wanted: string): number {
  const where = (test: (name: string) => boolean): number[] => names.flatMap((name, nth) => (test(name) ? [nth] : []));
  const exact = where((name) => name === wanted);
  const found = exact.length > 0 ? exact : where((name) => loose(name) === loose(String(wanted)));
  if (found.length === 1) return found[0];
  if (found.length > 1)
    throw new InputError(`columns ${found[0] + 1} and ${found[1] + 1} are both named ${show(wanted)}; rename one`, {
      file,
    });
  throw new InputError(`it has no column ${show(wanted)}; it has ${clip(names.map(show).join(', '), 300)}`, { file });
}
