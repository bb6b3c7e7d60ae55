import { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import type { Draws } from '../../random/draws.js';
import { isDated, loose } from './cells.js';
import type { Columns } from './columns.js';
import { Selection } from './selection.js';
import { DAY, timestampsOf } from './timestamps.js';

/** The rows of a table in groups. If those are days, each has its number. */
interface Groups {
  readonly rows: readonly (readonly number[])[];
  readonly days: readonly number[] | null;
}

/** Rows with the same value in the column are a group, or for a column of dates, those of one day. Without a column, each row is. */
export function groupsOf(columns: Columns, name: string | undefined): Groups {
  return columns.memo.get(`groups ${name}`, () => {
    const { lines, file } = columns.table;
    const column = name === undefined ? null : columns.indexOf(name);
    const isByDay = column !== null && columns.sample(column, isDated) !== undefined;
    const keys =
      column === null
        ? [...lines.keys()]
        : isByDay
          ? Array.from(timestampsOf(columns, column, undefined).clock, (time) => Math.floor(time / DAY))
          : columns.cells(column).map(loose);
    const groups = new Map<number | string, number[]>();
    for (const [row, key] of keys.entries()) {
      if (column !== null && (key === '' || Number.isNaN(key)))
        throw columns.errorAt(column, row, 'does not say which group its row is in');
      if (!groups.get(key)?.push(row)) groups.set(key, [row]);
    }
    if (groups.size < 2)
      throw new InputError(
        `it cannot be resampled, since it has only one ${name === undefined ? 'row' : isByDay ? 'day' : `value of ${show(name)}`}`,
        { file },
      );
    return { rows: [...groups.values()], days: isByDay ? ([...groups.keys()] as number[]) : null };
  });
}

/**
 * A bootstrap sample of a table: as many groups as it has, drawn with replacement, in the order of the file.
 * Days take the dates of the file's days, one each, so that two copies of a day do not fall together.
 */
export function resampled(columns: Columns, name: string | undefined, random: Draws): Selection {
  const { rows, days } = groupsOf(columns, name);
  const drawn = [...Int32Array.from(rows, () => Math.floor(random.next() * rows.length)).sort()];
  const shifts = days && drawn.flatMap((group, slot) => rows[group].map(() => (days[slot] - days[group]) * DAY));
  return new Selection(columns, Int32Array.from(drawn.flatMap((group) => rows[group])), shifts);
}
