import { SaxesParser } from 'saxes';
import { InputError } from '../../input/input-error.js';
import type { DataOptions } from './options.js';
import { type FileRow, type RawTable, rawTable } from './raw-table.js';

const ATTRIBUTES = ['string', 'date', 'int', 'float', 'boolean', 'id'];

/** Reads an event log in XES as a table with a row for each event. An attribute of its trace is in the column `case:KEY`. */
export function readXes(text: string, file: string, options: DataOptions): RawTable {
  const columns = new Map([['case:concept:name', 0]]);
  const rows: FileRow[] = [];
  const [parser, path]: [SaxesParser, string[]] = [new SaxesParser(), []];
  let [trace, events, traces]: [string[], { cells: string[]; line: number }[], number] = [[], [], 0];
  const put = (cells: string[], name: string, value = ''): void => {
    if (!columns.has(name)) columns.set(name, columns.size);
    cells[columns.get(name) as number] = value.trim();
  };
  parser.on('error', ({ message }) => {
    throw new InputError(`it is not sound XML: ${message.replace(/^[\d:]+ /, '')}`, { file, line: parser.line });
  });
  parser.on('opentag', ({ name, attributes }) => {
    const { key, value } = attributes as Record<string, string | undefined>;
    const depth = path.push(name);
    if (depth === 1 && name !== 'log')
      throw new InputError('it is XML, but no event log in XES; save it as CSV or .xlsx', { file });
    if (path[1] !== 'trace') return;
    if (depth === 2) [trace, events] = [[`trace ${++traces}`], []];
    else if (depth === 3 && name === 'event') events.push({ cells: [], line: parser.line });
    else if (key === undefined || !ATTRIBUTES.includes(name)) return;
    else if (depth === 3) put(trace, `case:${key}`, value);
    else if (depth === 4 && path[2] === 'event') put(events[events.length - 1].cells, key, value);
  });
  parser.on('closetag', () => {
    if (path.pop() !== 'trace' || path.length !== 1) return;
    for (const { cells, line } of events) rows.push({ cells: Object.assign(cells, trace), length: cells.length, line });
  });
  parser.write(text).close();
  const header = { cells: [...columns.keys()], length: columns.size, line: 0 };
  return rawTable({ file, options, delimiter: '' }, (take) => rows.every(take), [], header);
}
