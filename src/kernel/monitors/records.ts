import { InputError } from '../../input/input-error.js';
import { byteSize, grouped, show } from '../../input/show.js';
import { type Archive, type ChunkHead, ChunkWriter, headOf, readRows, type TableValue } from '../../log/chunk.js';

/** For all the tables and series of one simulation. */
const MAX_ROWS = 20_000_000;
const MAX_POINTS = 1_000_000;
const MAX_BYTES = 2 ** 30;
const MAX_SHEETS = 1000;

/** The tables and series of one simulation. */
export class Records {
  /** An experiment's worker replaces this, to keep them on disk. */
  archive: Archive = (chunk) => () => chunk;
  private readonly sheets = new Map<string, Sheet>();
  private readonly fills: (() => void)[] = [];
  private rows = 0;
  private points = 0;
  private bytes = 0;

  get hasSheets(): boolean {
    return this.sheets.size > 0;
  }

  table(name: string): Sheet | undefined {
    return this.sheets.get(`table ${name}`);
  }

  /** `fill` is for a sheet whose rows are known only at the end of the run. */
  open(kind: ChunkHead['kind'], name: string, fill?: (sheet: Sheet) => void): Sheet {
    const key = `${kind} ${name}`;
    if (this.sheets.has(key))
      throw new InputError(`there is already a ${kind} named ${show(name)}; give each its own name`);
    if (this.sheets.size >= MAX_SHEETS)
      throw new InputError(`a run can have at most ${grouped(MAX_SHEETS)} tables and series`);
    const sheet = new Sheet(this, new ChunkWriter(kind, name));
    this.sheets.set(key, sheet);
    if (fill) this.fills.push(() => fill(sheet));
    return sheet;
  }

  /** Throws if there is no room for one more row. */
  admit(kind: ChunkHead['kind']): void {
    if (kind === 'series' && this.points++ >= MAX_POINTS)
      throw new InputError(`the series of a run hold at most ${grouped(MAX_POINTS)} points; give track a longer every`);
    if (this.rows++ < MAX_ROWS && this.bytes < MAX_BYTES) return;
    throw new InputError(
      `the tables and series of a run hold at most ${grouped(MAX_ROWS)} rows and ${byteSize(MAX_BYTES)}; record fewer, or use a Tally`,
    );
  }

  store(chunk: Uint8Array): () => Uint8Array {
    this.bytes += chunk.length;
    return this.archive(chunk);
  }

  /** Hands the archive all that it does not have yet. */
  flush(): void {
    for (const fill of this.fills.splice(0)) fill();
    for (const sheet of this.sheets.values()) sheet.seal();
  }
}

/** The rows of one table or series. */
export class Sheet {
  private readonly sealed: (() => Uint8Array)[] = [];

  constructor(
    private readonly records: Records,
    private readonly writer: ChunkWriter,
  ) {}

  add(row: Readonly<Record<string, unknown>>): void {
    this.records.admit(this.writer.kind);
    this.writer.add(row);
    if (this.writer.full) this.seal();
  }

  seal(): void {
    this.sealed.push(this.records.store(this.writer.bytes()));
    this.writer.clear();
  }

  rows(): Record<string, TableValue>[] {
    const rows: Record<string, TableValue>[] = [];
    for (const read of [...this.sealed, () => this.writer.bytes()]) {
      const chunk = read();
      const head = headOf(chunk);
      const blanks = head.columns.map((names) =>
        Object.fromEntries(names.map((name): [string, TableValue] => [name, null])),
      );
      readRows(chunk, head, (cells, columns) => {
        const row = { ...blanks[columns] };
        for (let nth = 0; nth < cells.length; nth++) row[head.columns[columns][nth]] = cells[nth];
        rows.push(row);
      });
    }
    return rows;
  }
}
