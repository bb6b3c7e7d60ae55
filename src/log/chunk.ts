import { refuse } from '../input/checks.js';
import { show } from '../input/show.js';

/**
 * Rows of a table or a series, packed to about 9 bytes a number and 1 a repeated text. A chunk is the lengths of its
 * head and its body (4 bytes each), the head as JSON, and the body. There a row is the number of its list of columns,
 * and for each a tag and what that calls for. Numbers are little-endian. Checkpoints store chunks.
 */
export interface ChunkHead {
  readonly kind: 'table' | 'series';
  readonly name: string;
  readonly columns: readonly (readonly string[])[];
  readonly texts: readonly string[];
}

/** What a cell of a `Table` can hold. */
export type TableValue = number | string | boolean | null;

/** Takes a chunk of rows, and gives a way to get it back. */
export type Archive = (chunk: Uint8Array) => () => Uint8Array;

export const CHUNK_PREFIX = 8;
const CHUNK_BYTES = 2 ** 17;
const [NULL, FALSE, TRUE, DOUBLE, INTEGER, LATE_TEXT, FIRST_TEXT] = [0, 1, 2, 3, 4, 5, 6];

/** Collects the rows of one chunk after another. */
export class ChunkWriter {
  private body = new DataView(new ArrayBuffer(1024));
  private size = 0;
  private textSize = 0;
  private readonly columns: string[][] = [];
  private readonly texts = new Map<string, number>();

  constructor(
    readonly kind: ChunkHead['kind'],
    private readonly name: string,
  ) {}

  get full(): boolean {
    return this.size + this.textSize >= CHUNK_BYTES || this.columns.length === 256;
  }

  /** Throws for a value that is no cell, and then adds nothing. Undefined and NaN become null. */
  add(row: Readonly<Record<string, unknown>>): void {
    const names = Object.keys(row);
    const body = this.room(1 + 9 * names.length);
    let at = this.size + 1;
    for (const name of names) {
      const value = row[name];
      if (typeof value === 'string') at = this.addText(value, at);
      else if (typeof value === 'boolean') body.setUint8(at++, value ? TRUE : FALSE);
      else if (value === null || value === undefined || Number.isNaN(value)) body.setUint8(at++, NULL);
      else if (typeof value !== 'number')
        refuse(`The value of ${show(name)} in ${show(this.name)}`, 'a number, a text, a boolean or null', value);
      else if ((value | 0) === value) {
        body.setUint8(at, INTEGER);
        body.setInt32(at + 1, value, true);
        at += 5;
      } else {
        body.setUint8(at, DOUBLE);
        body.setFloat64(at + 1, value, true);
        at += 9;
      }
    }
    body.setUint8(this.size, this.numberOf(names));
    this.size = at;
  }

  /** The rows since the last `clear`, as a chunk. */
  bytes(): Uint8Array {
    const { kind, name, columns, size } = this;
    const head = new TextEncoder().encode(JSON.stringify({ kind, name, columns, texts: [...this.texts.keys()] }));
    const bytes = new Uint8Array(CHUNK_PREFIX + head.length + size);
    const prefix = new DataView(bytes.buffer);
    prefix.setUint32(0, head.length, true);
    prefix.setUint32(4, size, true);
    bytes.set(head, CHUNK_PREFIX);
    bytes.set(new Uint8Array(this.body.buffer, 0, size), CHUNK_PREFIX + head.length);
    return bytes;
  }

  clear(): void {
    this.size = 0;
    this.textSize = 0;
    this.columns.length = 0;
    this.texts.clear();
  }

  private room(bytes: number): DataView {
    if (this.size + bytes > this.body.byteLength) {
      const wider = new Uint8Array(2 * (this.size + bytes));
      wider.set(new Uint8Array(this.body.buffer));
      this.body = new DataView(wider.buffer);
    }
    return this.body;
  }

  private addText(text: string, at: number): number {
    let number = this.texts.get(text);
    if (number === undefined) {
      number = this.texts.size;
      this.texts.set(text, number);
      this.textSize += text.length;
    }
    const early = FIRST_TEXT + number < 256;
    this.body.setUint8(at, early ? FIRST_TEXT + number : LATE_TEXT);
    if (!early) this.body.setUint32(at + 1, number, true);
    return at + (early ? 1 : 5);
  }

  private numberOf(names: string[]): number {
    const same = (other: string[]): boolean =>
      other.length === names.length && other.every((name, nth) => name === names[nth]);
    const known = this.columns.findIndex(same);
    return known >= 0 ? known : this.columns.push(names) - 1;
  }
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The length of a whole chunk, from its prefix. */
export function chunkLength(prefix: Uint8Array): number {
  return CHUNK_PREFIX + viewOf(prefix).getUint32(0, true) + viewOf(prefix).getUint32(4, true);
}

export function headOf(chunk: Uint8Array): ChunkHead {
  const head = chunk.subarray(CHUNK_PREFIX, CHUNK_PREFIX + viewOf(chunk).getUint32(0, true));
  return JSON.parse(new TextDecoder().decode(head));
}

/** Calls `take` for each row, with the number of its list of columns. It must not keep `cells`, which is reused. */
export function readRows(
  chunk: Uint8Array,
  head: ChunkHead,
  take: (cells: TableValue[], columns: number) => void,
): void {
  const view = viewOf(chunk);
  const cells: TableValue[] = [];
  for (let at = CHUNK_PREFIX + view.getUint32(0, true); at < chunk.length; ) {
    const columns = chunk[at++];
    cells.length = head.columns[columns].length;
    for (let nth = 0; nth < cells.length; nth++) {
      const tag = chunk[at++];
      if (tag >= FIRST_TEXT) cells[nth] = head.texts[tag - FIRST_TEXT];
      else if (tag <= TRUE) cells[nth] = tag === NULL ? null : tag === TRUE;
      else {
        if (tag === DOUBLE) cells[nth] = view.getFloat64(at, true);
        else cells[nth] = tag === INTEGER ? view.getInt32(at, true) : head.texts[view.getUint32(at, true)];
        at += tag === DOUBLE ? 8 : 4;
      }
    }
    take(cells, columns);
  }
}
