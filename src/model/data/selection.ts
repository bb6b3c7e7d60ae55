import { refuse } from '../../input/checks.js';
import type { InputError } from '../../input/input-error.js';
import { show } from '../../input/show.js';
import { isMissing, loose } from './cells.js';
import { type Columns, Memo } from './columns.js';
import { numbersOf, whyNoNumber } from './numbers.js';
import { optionText } from './options.js';
import { type RatesOptions, ratesOf } from './rates.js';
import { DAY, earliest, faultyColumn, latest, startOf, type Timestamps, timestampsOf } from './timestamps.js';
import { totalRows } from './totals.js';

/** A column of timestamps by its name, or a column of dates and one of times. */
export type TimeColumn = string | readonly [date: string, time: string];

/** A value that `where` looks for. Null stands for a missing one. */
export type Wanted = string | number | boolean | null;

/** A value for each selected row, with NaN for a row that lacks it. */
export interface Values {
  readonly values: Float64Array;
  /** The error about the first such row; null if there is none. */
  readonly gap: InputError | null;
}

/** Some rows of a table, and what has been worked out for them. Runs share it, so it hands out nothing to be changed. */
export class Selection {
  readonly memo = new Memo();

  constructor(
    readonly columns: Columns,
    /** The rows, by their indexes in the file. */
    readonly rows = Int32Array.from(columns.table.lines.keys()),
    /** For each of them, the milliseconds by which its timestamps are moved. */
    private readonly shifts: readonly number[] | null = null,
  ) {}

  filter(test: (row: number) => unknown): Selection {
    const { columns, rows, shifts } = this;
    if (shifts === null) return new Selection(columns, rows.filter(test));
    const kept = Array.from(rows, (row) => test(row));
    return new Selection(
      columns,
      rows.filter((_, nth) => kept[nth]),
      shifts.filter((_, nth) => kept[nth]),
    );
  }

  /** The rows whose cell in a column is one of these values. Letter case and spacing do not count. */
  matching(name: string, wanted: readonly Wanted[]): Selection {
    const column = this.columns.indexOf(name);
    for (const value of wanted)
      if (value !== null && !['string', 'number', 'boolean'].includes(typeof value))
        refuse(`where: ${name}`, 'a text, a number, a boolean or null, or a list of those', value);
    return this.memo.get(`where ${column} ${JSON.stringify(wanted)}`, () => {
      const cells = this.columns.cells(column);
      const texts = new Set(wanted.map((value) => loose(String(value ?? ''))));
      const asNumbers = wanted.some((value) => typeof value === 'number') && !cells.some((cell) => /^0\d+$/.test(cell));
      const numbers = asNumbers ? numbersOf(this.columns, column) : null;
      const verdicts = new Map<string, boolean>();
      return this.filter((row) => {
        const cell = cells[row];
        if (!verdicts.has(cell))
          verdicts.set(
            cell,
            texts.has(loose(cell)) ||
              (wanted.includes(null) && isMissing(cell)) ||
              (numbers !== null && wanted.includes(numbers[row])),
          );
        return verdicts.get(cell);
      });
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
      return this.gather(
        (row) => all[row],
        () => column,
        (cell) => whyNoNumber(columns, column, cell),
      );
    });
  }

  /** Timestamps in the model's unit, since the table's start. `isElapsed` allows for their offsets, where they have any. */
  times(name: TimeColumn, isElapsed = false): Values {
    return this.memo.get(`times ${isElapsed} ${JSON.stringify(name)}`, () => {
      const [column, stamps] = this.timestamps(name);
      const shift = (row: number): number => (isElapsed && stamps.offsets?.[row]) || 0;
      const { values, gap } = this.gather(
        (row) => stamps.clock[row] - shift(row),
        (row) => faultyColumn(this.columns, column, stamps, row),
        NO_TIMESTAMP,
      );
      const start = stamps.hasDates ? startOf(this.columns, stamps) : 0;
      return {
        values: this.inUnit(
          values.map((time, nth) => time - start + ((stamps.hasDates && this.shifts?.[nth]) || 0)),
          column,
        ),
        gap,
      };
    });
  }

  durations(from: TimeColumn, to: TimeColumn): Values {
    return this.memo.get(`durations ${JSON.stringify([from, to])}`, () => {
      const { columns } = this;
      const [[first, begins], [second, ends]] = [this.timestamps(from), this.timestamps(to)];
      const [other, sharesDate] = [
        show(columns.table.names[first]),
        !ends.hasDates || (ends.dateColumn ?? -1) === begins.dateColumn,
      ];
      const durationOf = (row: number): number => {
        const [before, after] = [begins.offsets?.[row] ?? Number.NaN, ends.offsets?.[row] ?? Number.NaN];
        const passed = ends.clock[row] - begins.clock[row] - (after - before || 0);
        if (Number.isNaN(passed)) return passed;
        if (begins.hasDates !== ends.hasDates)
          throw columns.errorAt(second, row, `and the time in ${other} must both have a date, or neither`);
        if (Number.isNaN(before) !== Number.isNaN(after))
          throw columns.errorAt(second, row, `and the time in ${other} must both have an offset, or neither`);
        if (passed >= 0) return passed;
        // 23:50 to 00:10 under one date has passed midnight. 10:05 to 10:00 is a mistake.
        if (sharesDate && passed <= -DAY / 2) return passed + DAY;
        throw columns.errorAt(
          second,
          row,
          `is before the time in ${other}; correct its row, or leave it out with where`,
        );
      };
      const faulty = (row: number): number => {
        const lacking = [faultyColumn(columns, first, begins, row), faultyColumn(columns, second, ends, row)];
        return Number.isNaN(begins.clock[row]) &&
          (Number.isFinite(ends.clock[row]) ||
            !isMissing(columns.cells(lacking[0])[row]) ||
            isMissing(columns.cells(lacking[1])[row]))
          ? lacking[0]
          : lacking[1];
      };
      const { values, gap } = this.gather(durationOf, faulty, NO_TIMESTAMP);
      return { values: this.inUnit(values, second), gap };
    });
  }

  /** The span in which a column of the whole file was observed, in whole days, or whole cycles if those are shorter. */
  observed(name: TimeColumn, repeat = Infinity): number[] {
    const [column, stamps] = this.timestamps(name);
    const unit = this.columns.millisecondsInUnit(column, 0);
    const [start, step] = [stamps.hasDates ? startOf(this.columns, stamps) : 0, Math.min(DAY, repeat * unit)];
    const origin = step === DAY ? 0 : start;
    const [first, last] = this.columns.memo.get(`span ${JSON.stringify(name)}`, () => [
      earliest(stamps.clock),
      latest(stamps.clock),
    ]);
    const ends = [Math.floor((first - origin) / step), Math.floor((last - origin) / step) + 1];
    return ends.map((steps) => (origin + steps * step - start) / unit);
  }

  /** The pairs of a timetable of arrival rates. A row without a timestamp is no arrival. */
  rates(name: TimeColumn, options: RatesOptions): [number, number][] {
    return this.memo.get(`rates ${JSON.stringify([name, options])}`, () => {
      const times = present(this.times(name).values);
      const span = times.length > 0 ? this.observed(name, options.repeat) : [0, 0];
      // Without a cycle, the timetable begins at time 0, and earlier arrivals have no place in it.
      return ratesOf(options.repeat === undefined ? times.filter((time) => time >= 0) : times, span, options);
    });
  }

  /** The timestamps of a whole column, with its index. */
  timestamps(name: TimeColumn): [column: number, Timestamps] {
    if (Array.isArray(name) && name.length !== 2)
      refuse('a column of timestamps', 'a name, or a list of two names: that of the dates and that of the times', name);
    const [column, dateColumn] = [name]
      .flat()
      .map((one) => this.columns.indexOf(one))
      .reverse();
    return [column, timestampsOf(this.columns, column, dateColumn)];
  }

  private inUnit(milliseconds: Float64Array, column: number): Float64Array {
    const unit = milliseconds.length > 0 ? this.columns.millisecondsInUnit(column, this.rows[0]) : 1;
    return milliseconds.map((time) => time / unit);
  }

  /** The value of each row. Where that is NaN, the cell in the `faulty` column must be a missing one. */
  private gather(
    valueIn: (row: number) => number,
    faulty: (row: number) => number,
    problem: (cell: string) => string,
  ): Values {
    const { columns, rows } = this;
    const values = new Float64Array(rows.length);
    let gap: InputError | null = null;
    for (let nth = 0; nth < rows.length; nth++) {
      values[nth] = valueIn(rows[nth]);
      if (!Number.isNaN(values[nth])) continue;
      const [row, column] = [rows[nth], faulty(rows[nth])];
      const cell = columns.cells(column)[row];
      if (!isMissing(cell)) throw columns.errorAt(column, row, problem(cell));
      gap ??= columns.errorAt(
        column,
        row,
        `${cell === '' ? 'is empty' : problem(cell)}; to leave out such cells, pass { missing: 'skip' }`,
      );
    }
    return { values, gap };
  }
}

const NO_TIMESTAMP = (cell: string): string =>
  /^[0-5]\d:\d\d[.,]\d$/.test(cell)
    ? 'is a timestamp that Excel has cut to its minutes and seconds; use the .xlsx file itself'
    : 'is not a date or a time that exists, such as 2031-03-04 08:05';

/** The values that are not NaN. */
export const present = (values: Float64Array): Float64Array => values.filter((value) => !Number.isNaN(value));
