import type { Draft, Saved } from '../../src/experiment/checkpoint.js';
import type { Row, Stored } from '../../src/experiment/plan.js';
import { type ChunkHead, headOf } from '../../src/log/chunk.js';

/** The most bytes that a page keeps of its runs' tables, and separately of their series. */
export const MOST_SHEET_BYTES = 100 * 2 ** 20;

export type SheetKind = ChunkHead['kind'];

/** A page has no files, so each run's row carries its own chunks: the binary blocks of its tables and series. */
export interface Carried extends Stored {
  chunks: Uint8Array[];
  /** The kinds of sheet (table or series) that lost chunks for lack of room. */
  lost?: SheetKind[];
}

export const carriedBy = (row: Row): Carried | undefined => ('outcome' in row ? (row.stored as Carried) : undefined);

/** A cache of the runs that a page has made, so that a new scenario or baseline repeats no run. */
export class RunStore {
  private batches = new Map<string, Saved[]>();
  private bytes = { table: 0, series: 0 };

  /** Forgets the runs of every task whose key is not in `keys`. */
  keepOnly(keys: readonly string[]): void {
    this.batches = new Map(keys.map((key) => [key, this.batches.get(key) ?? []]));
    this.bytes = { table: 0, series: 0 };
    for (const batch of [...this.batches.values()].flat()) this.admit(batch.read());
  }

  batchesOf(key: string): Saved[] {
    return this.batches.get(key) ?? [];
  }

  /** Counts new runs' chunks against the memory limit, and drops those that do not fit. */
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

/**
 * An in-memory store for `writeSheets`. It supplies the chunks that are `wanted`, and collects the output in `files`.
 */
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
