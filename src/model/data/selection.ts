import type { Span } from '../../calendar/step-function.js';
import { dayText } from '../../calendar/time-text.js';
import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { loose } from '../../input/loose.js';
import { clip, show } from '../../input/show.js';
import { groupBy } from '../../stats/groups.js';
import { isMissing } from './cells.js';
import { type Columns, Memo } from './columns.js';
import { isCode, numbersOf, whyNoNumber } from './numbers.js';
import { optionText } from './options.js';
import { clockTimes, type Fault, type TimeColumn } from './time-column.js';
import { totalRows } from './totals.js';

/** A value that `where` looks for. Null stands for a missing one. */
export type Wanted = string | number | boolean | null;

/** A value for each selected row, with NaN for a row that lacks it. */
export interface Values {
  readonly values: Float64Array;
  /** The error about the first such row; null if there is none. */
  readonly gap: InputError | null;
}

/** How some rows came to be chosen. */
interface Origin {
  /** The rows that they were chosen from. */
  readonly parent?: Selection;
  /** If they were chosen with `between`: its column and its dates. */
  readonly dates?: { readonly column: number; readonly span: Span };
  /** If they are a bootstrap sample: the rows that it was drawn from. */
  readonly drawnFrom?: Selection;
  /** If whole days were drawn: for each row, the milliseconds by which its timestamps are moved. */
  readonly shifts?: Float64Array;
}

/** The different cells of a column, the first row of each, and for each row, the index of its cell among them. */
interface Labels {
  readonly labels: readonly string[];
  readonly firstRows: readonly number[];
  readonly codes: Int32Array;
}

export function labelsOf(columns: Columns, column: number): Labels {
  return columns.shared('labels', column, () => {
    const [known, codes] = [new Map<string, number>(), new Int32Array(columns.table.lines.length)];
    const firstRows: number[] = [];
    columns.eachCell(column, (cell, row) => {
      const code = known.get(cell);
      codes[row] = code ?? firstRows.push(row) - 1;
      if (code === undefined) known.set(cell, codes[row]);
    });
    return { labels: [...known.keys()], firstRows, codes };
  });
}

function allRows(count: number): Int32Array {
  const rows = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** Some rows of a table, and what has been worked out for them. Runs share it, so it hands out nothing to be changed. */
export class Selection {
  readonly memo = new Memo();
  readonly parent: Origin['parent'];
  readonly dates: Origin['dates'];
  /** The rows as the file has them: these, or those that these were drawn from. */
  readonly unsampled: Selection;
  private readonly shifts: Origin['shifts'];

  constructor(
    readonly columns: Columns,
    /** The rows, by their indexes in the file. */
    readonly rows = allRows(columns.table.lines.length),
    origin: Origin = {},
  ) {
    this.parent = origin.parent;
    this.dates = origin.dates;
    this.shifts = origin.shifts;
    this.unsampled = origin.drawnFrom ?? this;
  }

  filter(test: (row: number) => unknown): Selection {
    const kept = new Int32Array(this.rows.length);
    let count = 0;
    for (let nth = 0; nth < kept.length; nth++) if (test(this.rows[nth])) kept[count++] = this.rows[nth];
    return new Selection(this.columns, kept.slice(0, count), { parent: this });
  }

  /** The rows whose cell in a column is one of these values. Letter case and spacing do not count. Refuses a value that no row of the file has. */
  matching(name: string, wanted: readonly Wanted[]): Selection {
    const column = this.columns.indexOf(name);
    for (const value of wanted)
      if (value !== null && !['string', 'number', 'boolean'].includes(typeof value))
        refuse(`where: ${name}`, 'a text, a number, a boolean or null, or a list of those', value);
    return this.memo.get(`where ${column} ${JSON.stringify(wanted)}`, () => {
      const { labels, firstRows, codes } = labelsOf(this.columns, column);
      const asNumbers = wanted.some((value) => typeof value === 'number') && !labels.some(isCode);
      const numbers = asNumbers ? numbersOf(this.columns, column) : null;
      const spellings = this.columns.memo.get(`spellings ${column}`, () =>
        groupBy([...labels.keys()], (code) => loose(labels[code])),
      );
      const matches = wanted.flatMap((value) => {
        const codesWhere = (test: (code: number) => boolean): number[] => [...labels.keys()].filter(test);
        if (value === null) return codesWhere((code) => isMissing(labels[code]));
        const own = [
          ...(spellings.get(loose(String(value))) ?? []),
          ...(typeof value === 'number' && numbers ? codesWhere((code) => numbers[firstRows[code]] === value) : []),
        ];
        if (own.length > 0 || value === '') return own;
        const others = clip(labels.slice(0, 50).map(show).join(', '), 300) || 'no rows';
        const problem = `no row has ${show(value)} in the column ${show(this.columns.table.names[column])}; it has ${others}; if there may be none, give where a function of a row`;
        throw new InputError(problem, { file: this.columns.table.file });
      });
      const kept = new Set(matches);
      return this.filter((row) => kept.has(codes[row]));
    });
  }

  /** The rows whose timestamp lies in a span, which is in milliseconds from 1970. */
  between(name: TimeColumn, span: Span): Selection {
    return this.memo.get(`between ${JSON.stringify(name)} ${span}`, () => {
      const { columns } = this;
      const { column, days, sorted } = clockTimes(columns, name);
      const { file, names } = columns.table;
      if (days !== 'dates') {
        throw new InputError(`between needs dates, and ${show(names[column])} has only times of day`, { file });
      }
      if (
        sorted.length > 0 &&
        (span[1] <= sorted[0] || span[0] > sorted[sorted.length - 1]) &&
        span.every(Number.isFinite)
      ) {
        const dates = `from ${dayText(sorted[0])} to ${dayText(sorted[sorted.length - 1])}`;
        throw new InputError(`between asks for dates that lie outside the file, which goes ${dates}`, { file });
      }
      const { values } = this.instants(name);
      const rows = this.rows.filter((_, nth) => values[nth] >= span[0] && values[nth] < span[1]);
      return new Selection(columns, rows, { parent: this, dates: { column, span } });
    });
  }

  /** The objection to a column's numbers, if one of these rows seems to sum up others. */
  totalIn(column: number): InputError | null {
    const row = this.memo.get('total', () => {
      const totals = new Set(totalRows(this.columns));
      return totals.size === 0 ? undefined : this.rows.find((one) => totals.has(one));
    });
    const advice = `remove its row or leave it out with where, or if it is data, give ${optionText('totals', false)}`;
    return row === undefined
      ? null
      : this.columns.errorAt(column, row, `is in a row that seems to sum up others; ${advice}`);
  }

  numbers(name: string): Values {
    const { columns } = this;
    const column = columns.indexOf(name);
    return this.memo.get(`numbers ${column}`, () => {
      const all = numbersOf(columns, column);
      const total = this.totalIn(column);
      if (total) throw total;
      const faultIn = (row: number): Fault => {
        const cell = columns.cells(column)[row];
        return [column, whyNoNumber(columns, column, cell), isMissing(cell)];
      };
      return this.gather((row) => all[row], faultIn);
    });
  }

  /** A column's timestamps, in milliseconds by the clock as it is written. */
  instants(name: TimeColumn): Values {
    return this.memo.get(`instants ${JSON.stringify(name)}`, () => {
      const { clock, days, faultIn } = clockTimes(this.columns, name);
      const { values, gap } = this.gather((row) => clock[row], faultIn);
      const shifts = days === 'dates' ? this.shifts : undefined;
      return { values: shifts ? values.map((time, nth) => time + shifts[nth]) : values, gap };
    });
  }

  /** `instants`, for timestamps that must have dates. */
  dated(name: TimeColumn): Float64Array {
    const { days, sorted } = clockTimes(this.columns, name);
    if (days === 'dates' || sorted.length === 0) return this.instants(name).values;
    throw new InputError(
      `a log needs timestamps with dates, and ${show(name)} has none; if another column has them, a model can name both, as in ['date', 'time']`,
      { file: this.columns.table.file },
    );
  }

  /** The cells of a column that says which `what` each row of the file is of. Every row must fill it. */
  keys(name: string, what: string): readonly string[] {
    const { columns } = this;
    const column = columns.indexOf(name);
    const empty = columns.cells(column).findIndex(isMissing);
    if (empty >= 0) throw columns.errorAt(column, empty, `does not say which ${what} its row is of`);
    return columns.cells(column);
  }

  /** The value of each row. Where that is NaN, the row's fault must be no more than a missing value. */
  gather(valueIn: (row: number) => number, faultIn: (row: number) => Fault): Values {
    const { columns, rows } = this;
    const values = new Float64Array(rows.length);
    let gap: InputError | null = null;
    for (let nth = 0; nth < rows.length; nth++) {
      const row = rows[nth];
      values[nth] = valueIn(row);
      if (!Number.isNaN(values[nth])) continue;
      const [column, problem, isMissing] = faultIn(row);
      if (!isMissing) throw columns.errorAt(column, row, problem);
      gap ??= columns.errorAt(
        column,
        row,
        `${columns.cells(column)[row] === '' ? 'is empty' : problem}; to leave out such cells, pass { missing: 'skip' }`,
      );
    }
    return { values, gap };
  }
}

/** The values that are not NaN. */
export const present = (values: Float64Array): Float64Array => values.filter((value) => !Number.isNaN(value));
