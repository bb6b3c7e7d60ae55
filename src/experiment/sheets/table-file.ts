import { InputError } from '../../input/input-error.js';
import { grouped, show } from '../../input/show.js';
import { type ChunkHead, readRows, type TableValue } from '../../log/chunk.js';
import type { Draft } from '../checkpoint.js';
import { type CsvRow, csv, distinct } from '../csv.js';

const MAX_COLUMNS = 1000;

/** A text as a CSV field. Most texts need no quotes, and skip the CSV library, which is slow to call. */
const field = (text: string): string => (/^\w[\w .:-]*$/.test(text) ? text : csv([[text, '']]).slice(0, -2));

/** The CSV file of one `Table`, over all the runs. Call `survey` with every chunk's head before adding any rows. */
export class TableFile {
  private readonly columns = new Map<string, number>();

  constructor(private readonly draft: Draft) {}

  survey({ name, columns }: ChunkHead): void {
    for (const column of columns.flat()) if (!this.columns.has(column)) this.columns.set(column, this.columns.size);
    if (this.columns.size > MAX_COLUMNS)
      throw new InputError(`the table ${show(name)} has over ${grouped(MAX_COLUMNS)} columns, which is the limit`);
  }

  begin(parameters: readonly string[]): void {
    const [run, ...others] = distinct(['run', ...parameters, ...this.columns.keys()]);
    this.draft.append(csv([others.toSpliced(parameters.length, 0, run)]));
  }

  /** Appends a chunk's rows. `lead` has the cells that start each row: the setting's values and the run's number. */
  add(lead: CsvRow, chunk: Uint8Array, head: ChunkHead): void {
    const start = csv([lead]).slice(0, -1);
    const fields = new Map(head.texts.map((text) => [text, field(text)]));
    const places = head.columns.map((names) => [...this.columns.keys()].map((column) => names.indexOf(column)));
    const text = (cell: TableValue | undefined): string =>
      typeof cell === 'string' ? (fields.get(cell) as string) : `${cell ?? ''}`;
    let lines = '';
    readRows(chunk, head, (cells, columns) => {
      lines += start;
      for (const place of places[columns]) lines += place < 0 ? ',' : `,${text(cells[place])}`;
      lines += '\n';
      if (lines.length < 2 ** 16) return;
      this.draft.append(lines);
      lines = '';
    });
    this.draft.append(lines);
  }
}
