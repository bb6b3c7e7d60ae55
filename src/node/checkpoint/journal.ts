import { closeSync, ftruncateSync, openSync, readSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Batches } from '../../experiment/batches.js';
import type { Journal } from '../../experiment/checkpoint.js';
import type { Row, Stored } from '../../experiment/plan.js';
import { areRows } from '../../experiment/rows.js';
import { chunksOf, isIntact } from '../files/chunk-file.js';
import { fileError } from '../files/file-error.js';
import { FILES } from './manifest.js';

const NEWLINE = 10;

/**
 * Finished batches, one JSON line each, appended as they come. Only the place of each line is kept in memory.
 * A line that is torn or damaged, or whose runs' tables are, is passed over, and its batch is run again, with the same result.
 */
export class JournalFile implements Journal {
  private readonly descriptor: number;
  private readonly offsets: Float64Array;
  /** 0 for a batch that is not there. */
  private readonly lengths: Uint32Array;
  private readonly tasks: ReadonlyMap<number, number>;
  private size = 0;
  saved = 0;

  constructor(
    private readonly file: string,
    private readonly batches: Batches,
    /** Each task's number in the file, which is its place in the checkpoint's own plan. */
    private readonly places: readonly number[],
    /** Lines of format 1 give a number, which goes round this many tasks, in place of a task and a run. */
    private readonly numbered = Number.NaN,
  ) {
    this.tasks = new Map(places.map((place, task) => [place, task]));
    this.offsets = new Float64Array(batches.count);
    this.lengths = new Uint32Array(batches.count);
    try {
      closeSync(openSync(file, 'a'));
      this.descriptor = openSync(file, 'r+');
      this.scan();
      ftruncateSync(this.descriptor, this.size);
    } catch (error) {
      throw fileError(file, 'open', error);
    }
  }

  read(id: number): Row[] | undefined {
    if (this.lengths[id] === 0) return undefined;
    const line = Buffer.allocUnsafe(this.lengths[id]);
    readSync(this.descriptor, line, 0, line.length, this.offsets[id]);
    return JSON.parse(line.toString()).rows;
  }

  append(id: number, rows: readonly Row[]): void {
    const { task, run } = this.batches.place(id);
    const line = Buffer.from(`${JSON.stringify({ task: this.places[task], run, rows })}\n`);
    try {
      writeFileSync(this.file, line, { flag: 'a' });
    } catch (error) {
      throw fileError(this.file, 'write', error);
    }
    this.offsets[id] = this.size;
    this.lengths[id] = line.length;
    this.size += line.length;
  }

  chunks(stored: Stored): Iterable<Uint8Array> {
    return chunksOf(this.chunkFolder, stored);
  }

  private get chunkFolder(): string {
    return join(dirname(this.file), FILES.chunks);
  }

  close(): void {
    closeSync(this.descriptor);
  }

  /** Indexes every whole line, and leaves `size` after the last. */
  private scan(): void {
    let parts: Buffer[] = [];
    for (;;) {
      const chunk = Buffer.allocUnsafe(2 ** 20);
      let rest = chunk.subarray(0, readSync(this.descriptor, chunk));
      if (rest.length === 0) return;
      for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
        const line = Buffer.concat([...parts, rest.subarray(0, end + 1)]);
        this.index(line);
        this.size += line.length;
        parts = [];
        rest = rest.subarray(end + 1);
      }
      parts.push(rest);
    }
  }

  private index(line: Buffer): void {
    const { batches, numbered } = this;
    try {
      const {
        batch,
        task = batch % numbered,
        run = Math.floor(batch / numbered) * batches.size,
        rows,
      } = JSON.parse(line.toString());
      const id = batches.numberOf(this.tasks.get(task) ?? -1, run);
      if (id === undefined || this.lengths[id] !== 0 || !areRows(rows, batches.at(id).count)) return;
      if (rows.some((row) => 'outcome' in row && row.stored && !isIntact(this.chunkFolder, row.stored))) return;
      this.offsets[id] = this.size;
      this.lengths[id] = line.length;
      this.saved += rows.length;
    } catch {
      // Not JSON: see the class comment.
    }
  }
}
