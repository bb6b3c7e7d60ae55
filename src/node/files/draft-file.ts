import { closeSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Draft } from '../../experiment/checkpoint.js';
import { BYTE_ORDER_MARK, needsMark } from '../../experiment/csv.js';
import { fileError } from './file-error.js';
import { writeAtomic } from './write-atomic.js';

function* withMark(file: string): Generator<string | Uint8Array> {
  yield BYTE_ORDER_MARK;
  const [descriptor, piece] = [openSync(file, 'r'), Buffer.alloc(2 ** 20)];
  try {
    for (let count = readSync(descriptor, piece); count > 0; count = readSync(descriptor, piece))
      yield piece.subarray(0, count);
  } finally {
    closeSync(descriptor);
  }
}

/** A CSV file that is written bit by bit. It keeps no descriptor, so any number can be under way. Its folder must be locked: the draft has a fixed name. */
export class DraftFile implements Draft {
  private readonly temporary: string;
  private begun = false;
  private isAscii = true;

  constructor(private readonly file: string) {
    this.temporary = join(dirname(file), `.${basename(file)}.tmp`);
  }

  append(text: string): void {
    this.attempt(() => writeFileSync(this.temporary, text, { flag: this.begun ? 'a' : 'w' }));
    this.begun = true;
    this.isAscii &&= !needsMark(text);
  }

  publish(): void {
    this.attempt(() => {
      writeFileSync(this.temporary, '', { flag: 'a', flush: true });
      if (this.isAscii) renameSync(this.temporary, this.file);
      else writeAtomic(this.file, withMark(this.temporary));
    });
  }

  discard(): void {
    rmSync(this.temporary, { force: true });
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      throw fileError(this.file, 'write', error);
    }
  }
}
