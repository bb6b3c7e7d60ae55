import { tmpdir } from 'node:os';
import { crc32 } from 'node:zlib';
import type { Stored } from '../../experiment/plan.js';
import { messageOf } from '../../input/show.js';
import type { Archive } from '../../log/chunk.js';
import { ChunkFile } from '../files/chunk-file.js';

/** Rows that nobody wants after their run stay in memory up to this size. */
const IN_MEMORY = 2 ** 24;

/** Where one worker puts its runs' tables and series, so that their size is no matter of memory. */
export class Spool {
  /** Why it could not write, if it could not. A model may have caught the error. */
  trouble: string | null = null;
  private folder: string | undefined;
  private file: ChunkFile | undefined;
  /** The stretch of the file that the present run has written. */
  private from = 0;
  private to = 0;
  private check = 0;
  private held = 0;

  get keeps(): boolean {
    return this.folder !== undefined;
  }

  /** From now on, the runs' rows are kept in this folder; without one, only until each run's end. */
  keepIn(folder: string | undefined): void {
    if (folder === this.folder) return;
    this.file?.close();
    [this.folder, this.file, this.from, this.to] = [folder, undefined, 0, 0];
  }

  readonly archive: Archive = (chunk) => {
    this.held += chunk.length;
    return this.keeps || this.held > IN_MEMORY ? this.write(chunk) : () => chunk;
  };

  /** Gives the place of the run's rows, if it has any and they are kept. Otherwise the next run writes over them. */
  endRun(succeeded: boolean): Stored | undefined {
    const { file, from, to, check } = this;
    const kept = succeeded && this.keeps && file !== undefined && to > from;
    if (kept) this.from = to;
    else this.to = from;
    this.check = 0;
    this.held = 0;
    return kept ? { file: file.name, from, to, check } : undefined;
  }

  discard(): void {
    this.endRun(false);
  }

  private write(chunk: Uint8Array): () => Uint8Array {
    const [at, { length }] = [this.to, chunk];
    try {
      this.file ??= new ChunkFile(this.folder ?? tmpdir(), !this.keeps);
      this.file.write(chunk, at);
    } catch (error) {
      this.trouble = messageOf(error);
      throw error;
    }
    const { file } = this;
    this.to += length;
    this.check = crc32(chunk, this.check);
    return () => file.read(at, length);
  }
}
