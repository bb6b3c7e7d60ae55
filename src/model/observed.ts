import { onlyKeys, refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import type { TimeColumn } from './data/time-column.js';
import { checkName } from './parameters.js';

/** Says that one of a model's tables is a log like one of its data files. */
export interface Observed {
  /** The data file, by its name in the model. */
  readonly data: string;
  /** For each of the table's columns of times, the file's column. List them in the order in which things happen. */
  readonly times: Readonly<Record<string, TimeColumn>>;
  /** For a log with several rows to a case: the file's column that names the case. The table's is called `case`. */
  readonly case?: string | undefined;
  /** The file's column that names each row's activity. The table's is called `activity`. */
  readonly activity?: string | undefined;
}

const isName = (value: unknown): boolean => typeof value === 'string' && value !== '';

/** Checks the entry of `observed` for the table `name`. `files` has the model's data files. */
export function checkObserved(name: string, observed: Observed, files: Readonly<Record<string, unknown>>): void {
  const place = `The observed table ${show(name)}`;
  onlyKeys(place, observed, ['data', 'times', 'case', 'activity']);
  if (!isName(observed.data)) refuse(`${place}: data`, "the name of one of the model's data files", observed.data);
  checkName('data file', files, observed.data);
  const { times } = observed;
  const columns = typeof times === 'object' && !Array.isArray(times) ? Object.values(times ?? {}) : [];
  if (columns.length === 0 || !columns.flat().every(isName))
    refuse(`${place}: times`, "the file's column for each of the table's, such as { came: 'Arrived' }", times);
  const keys = [observed.case, observed.activity];
  if (!keys.every(isName) && keys.some((key) => key !== undefined))
    throw new InputError(`${place} needs the names of two columns for case and activity, or neither`);
}
