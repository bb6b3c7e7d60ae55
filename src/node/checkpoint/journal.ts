import { closeSync, ftruncateSync, openSync, readSync, writeFileSync } from 'node:fs';
import type { Ledger, Saved } from '../../experiment/checkpoint.js';
import type { Row, Stored } from '../../experiment/plan.js';
import { areRows } from '../../experiment/rows.js';
import { fileError } from '../files/file-error.js';
import type { Manifest } from './manifest.js';

const NEWLINE = 10;

/** A line's fields. Format 2 has `culprit` for the `file` of a failure. */
function parsed(line: Buffer): { batch: number; task?: number; run?: number; count?: number; rows: Row[] } {
  const fields = JSON.parse(line.toString());
  const renamed = ({ culprit, ...row }: { culprit?: string }): object => (culprit ? { ...row, file: culprit } : row);
  return line.includes('"culprit"') ? { ...fields, rows: fields.rows.map(renamed) } : fields;
}

class SavedBatch implements Saved {
  constructor(
    readonly run: number,
    readonly count: number,
    private readonly descriptor: number,
    private readonly offset: number,
    private readonly length: number,
  ) {}

  read(): Row[] {
    const line = Buffer.allocUnsafe(this.length);
    readSync(this.descriptor, line, 0, line.length, this.offset);
    return parsed(line).rows;
  }
}

/**
 * Finished batches, one JSON line each, appended as they come. Only the place of each line is kept in memory.
 * A line that is torn or damaged, or whose runs' tables are, is passed over, and its runs are made again.
 */
export class JournalFile {
  private readonly descriptor: number;
  /** The saved batches of each task, by the task's place in the checkpoint's own plan. */
  private readonly found: SavedBatch[][];
  private size = 0;

  constructor(
    private readonly file: string,
    private readonly manifest: Manifest,
    private readonly intact: (stored: Stored) => boolean,
  ) {
    this.found = manifest.plan.tasks.map(() => []);
    try {
      closeSync(openSync(file, 'a'));
      this.descriptor = openSync(file, 'r+');
      this.scan();
      ftruncateSync(this.descriptor, this.size);
    } catch (error) {
      throw fileError(file, 'open', error);
    }
  }

  ledger(task: number): Ledger {
    const saved = (this.found[task] ?? []).sort((a, b) => a.run - b.run);
    return { saved, append: (run, rows) => this.append(task, run, rows) };
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private append(task: number, run: number, rows: readonly Row[]): SavedBatch {
    const line = Buffer.from(`${JSON.stringify({ task, run, count: rows.length, rows })}\n`);
    try {
      writeFileSync(this.file, line, { flag: 'a' });
    } catch (error) {
      throw fileError(this.file, 'write', error);
    }
    this.size += line.length;
    return new SavedBatch(run, rows.length, this.descriptor, this.size - line.length, line.length);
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
    const { numbered = Number.NaN, batchSize } = this.manifest;
    try {
      // Lines of format 1 give a number, which goes round the tasks, in place of a task and a run.
      const {
        batch,
        task = batch % numbered,
        run = Math.floor(batch / numbered) * batchSize,
        count,
        rows,
      } = parsed(line);
      if (!Number.isInteger(task) || !Number.isInteger(run) || run < 0 || !areRows(rows)) return;
      if (rows.length !== (count ?? this.usualCount(run))) return;
      if (rows.every((row) => 'error' in row || !row.stored || this.intact(row.stored)))
        this.found[task]?.push(new SavedBatch(run, rows.length, this.descriptor, this.size, line.length));
    } catch {
      // Not JSON: see the class comment.
    }
  }

  /** A line without a count is a batch of the plan with which the experiment began. */
  private usualCount(run: number): number {
    const { batchSize, firstRuns, plan } = this.manifest;
    return run % batchSize === 0 ? Math.min(batchSize, (firstRuns ?? plan.runs) - run) : -1;
  }
}
