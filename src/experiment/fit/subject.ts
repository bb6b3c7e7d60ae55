import { isDated } from '../../calendar/dates.js';
import { withoutStrays } from '../../calendar/strays.js';
import { InputError } from '../../input/input-error.js';
import { clip, counted, show } from '../../input/show.js';
import { isFigure } from '../../model/data/cells.js';
import type { Columns } from '../../model/data/columns.js';
import { durationsOf } from '../../model/data/durations.js';
import { firstTimeIn } from '../../model/data/numbers.js';
import { present, type Selection } from '../../model/data/selection.js';
import { clockTimes, indexesOf, type TimeColumn } from '../../model/data/time-column.js';

/** A filter for the rows whose cell in `column` is one of `values`. */
export type Condition = readonly [column: string, values: readonly string[]];

/** What to fit: a column, the time between two columns, or the gaps between the times of one. */
export interface Question {
  readonly column?: string | undefined;
  readonly from?: string | undefined;
  readonly to?: string | undefined;
  readonly gaps?: string | undefined;
  readonly where?: readonly Condition[] | undefined;
  /** With `--by`: the group's name, which its random stream is named after. */
  readonly group?: string | undefined;
  /** The rows whose true value is greater than the one that was recorded. */
  readonly censored?: readonly Condition[] | undefined;
}

/** The values that a question asks about. */
export interface Subject {
  readonly name: string;
  /** The name of the random stream in the suggested code. Each group has its own, so that groups draw independently. */
  readonly stream: string;
  /** Both lists are sorted. */
  readonly values: number[];
  readonly censored: number[];
  readonly isTime: boolean;
  /** Whether each value is the difference of two timestamps. */
  readonly isDifference: boolean;
  /** The code that gives the same values in a model whose table is called `data`. Null if none does. */
  readonly code: string | null;
  readonly warnings: readonly string[];
}

/** A text as a JavaScript string literal. */
export function literal(text: string): string {
  return /^[\p{L}\p{N} _.:()/%-]*$/u.test(text) ? `'${text}'` : JSON.stringify(text);
}

export const streamName = (name: string, { group }: Question): string =>
  group === undefined ? name : `${name}: ${group}`;

/** The column that a flag names. `day,time` names a column of dates and one of times. */
export function timeColumn(columns: Columns, flag: string): TimeColumn {
  const parts = columns.named(flag).length > 0 ? [flag] : flag.split(',', 2);
  const [first, second] = parts.map((name) => columns.table.names[columns.indexOf(name)]);
  return second === undefined ? first : [first, second];
}

export const columnCode = (column: TimeColumn): string =>
  typeof column === 'string' ? literal(column) : `[${column.map(literal).join(', ')}]`;

/** The code for the rows that meet some conditions, in a model whose table is called `data`. */
export function tableCode(where: readonly Condition[] = []): string {
  const tests = where.map(([column, values]) => {
    const [key, list] = [
      /^(?!__proto__$)[a-z_]\w*$/i.test(column) ? column : `[${literal(column)}]`,
      values.map(literal).join(', '),
    ];
    return `.where({ ${key}: ${values.length > 1 ? `[${list}]` : list} })`;
  });
  return `data${tests.join('')}`;
}

/** The rows that meet every condition. */
export const rowsMeeting = (selection: Selection, conditions: readonly Condition[] = []): Selection =>
  conditions.reduce((rest, [name, values]) => rest.matching(name, values), selection);

function onlyColumn(columns: Columns): string {
  const { file, names } = columns.table;
  const numeric = names.filter((_, nth) => columns.sample(nth, isFigure));
  if (numeric.length === 1 || names.length === 1) return numeric[0] ?? names[0];
  const dated = names.some((_, nth) => columns.sample(nth, isDated))
    ? '. For timestamps, give --from and --to, or --gaps'
    : '';
  if (numeric.length === 0) throw new InputError(`it has no column of numbers${dated}`, { file });
  throw new InputError(
    `it has several columns of numbers; choose one with --column: ${clip(numeric.map(show).join(', '), 300)}${dated}`,
    { file },
  );
}

const sorted = (values: Float64Array): number[] => [...present(values).sort()];

/** The times between arrivals, in milliseconds, with their offsets from UTC allowed for. */
function gapsOf(selection: Selection, name: TimeColumn): Float64Array {
  const { offsets } = clockTimes(selection.columns, name);
  const instants = selection.instants(name).values.map((time, nth) => time - (offsets?.[selection.rows[nth]] || 0));
  const times = withoutStrays(present(instants).sort());
  return times.subarray(1).map((time, nth) => time - times[nth]);
}

/**
 * Reads the values that a question asks about. `selection` has the rows that meet the question's `where`. If given,
 * `worked` has those rows' durations in working time, which replace the elapsed times.
 */
export function subjectOf(selection: Selection, question: Question, worked?: Float64Array): Subject {
  const { columns, rows } = selection;
  const { from, to, gaps, where, censored = [] } = question;
  const named = (flag: string): TimeColumn => timeColumn(columns, flag);
  const source = named(gaps ?? to ?? question.column ?? onlyColumn(columns));
  const column = String(source);
  const called = (name: string): Pick<Subject, 'name' | 'stream'> => ({ name, stream: streamName(name, question) });
  const { values: read, gap } =
    gaps !== undefined
      ? selection.instants(source)
      : from !== undefined
        ? durationsOf(selection, named(from), source)
        : selection.numbers(column);
  const isDifference = (gaps ?? from) !== undefined;
  const unit = isDifference ? columns.millisecondsInUnit(indexesOf(columns, source)[0], 0) : 1;
  const values = worked ?? read.map((value) => value / unit);
  const first = columns.table.lines[rows[values.findIndex(Number.isNaN)]];
  const warnings = gap
    ? [
        `The fits leave out ${counted(values.length - present(values).length, 'row')} without a value, the first on line ${first}.`,
      ]
    : [];
  if (gaps !== undefined) {
    return {
      ...called(`gaps of ${column}`),
      values: sorted(gapsOf(selection, source).map((length) => length / unit)),
      censored: [],
      isTime: true,
      isDifference: true,
      code: null,
      warnings,
    };
  }
  const cut = new Set(censored.length > 0 ? rowsMeeting(selection, censored).rows : []);
  const call =
    from === undefined ? `numbers(${literal(column)}` : `durations(${columnCode(named(from))}, ${columnCode(source)}`;
  const options = [gap && "missing: 'skip'", worked && 'during: open'].filter(Boolean);
  return {
    ...called(from === undefined ? column : `${named(from)} to ${column}`),
    values: sorted(values.filter((_, nth) => !cut.has(rows[nth]))),
    censored: sorted(values.filter((_, nth) => cut.has(rows[nth]))),
    isTime: from !== undefined || firstTimeIn(columns, columns.indexOf(column)) >= 0,
    isDifference,
    code:
      cut.size > 0 ? null : `${tableCode(where)}.${call}${options.length > 0 ? `, { ${options.join(', ')} }` : ''})`,
    warnings,
  };
}
