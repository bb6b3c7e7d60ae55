import type { Draft, Saved } from '../../src/experiment/checkpoint.js';
import type { Row, Stored } from '../../src/experiment/plan.js';
import { type ChunkHead, headOf } from '../../src/log/chunk.js';

/** A page keeps this much of its runs' tables, and as much of their series. */
export const MOST_SHEET_BYTES = 100 * 2 ** 20;

export type SheetKind = ChunkHead['kind'];

/** A page has no files, so a run carries its chunks itself. */
export interface Carried extends Stored {
  chunks: Uint8Array[];
  /** The kinds of which there was no room for all. */
  lost?: SheetKind[];
}

export const carriedBy = (row: Row): Carried | undefined => ('outcome' in row ? (row.stored as Carried) : undefined);

/** The runs that a page has made. A new scenario or baseline needs no run to be made twice. */
export class RunStore {
  private batches = new Map<string, Saved[]>();
  private bytes = { table: 0, series: 0 };

  /** Forgets the runs of all other tasks. */
  keepOnly(keys: readonly string[]): void {
    this.batches = new Map(keys.map((key) => [key, this.batches.get(key) ?? []]));
    this.bytes = { table: 0, series: 0 };
    for (const batch of [...this.batches.values()].flat()) this.admit(batch.read());
  }

  batchesOf(key: string): Saved[] {
    return this.batches.get(key) ?? [];
  }

  /** Takes from new runs the chunks for which there is no room. */
  admit(rows: Row[]): Row[] {
    for (const carried of rows.flatMap((row) => carriedBy(row) ?? [])) {
      carried.chunks = carried.chunks.filter((chunk) => {
        const { kind } = headOf(chunk);
        this.bytes[kind] += chunk.length;
        if (this.bytes[kind] > MOST_SHEET_BYTES) carried.lost = [...new Set(carried.lost).add(kind)];
        return !carried.lost?.includes(kind);
      });
    }
    return rows;
  }
}

/** A place for `writeSheets` to find the chunks that are `wanted`, and to leave its `files`. */
export function sheetStore(wanted: (head: ChunkHead) => boolean): {
  files: Map<string, string[]>;
  chunks(stored: Stored): Uint8Array[];
  draft(name: string): Draft;
} {
  const files = new Map<string, string[]>();
  return {
    files,
    chunks: (stored) => (stored as Carried).chunks.filter((chunk) => wanted(headOf(chunk))),
    draft(name) {
      const parts: string[] = [];
      return { append: (text) => parts.push(text), publish: () => files.set(name, parts) };
    },
  };
}
