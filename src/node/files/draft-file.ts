import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Draft } from '../../experiment/checkpoint.js';
import { fileError } from './file-error.js';

/** It keeps no descriptor, so any number can be under way. Its folder must be locked: the draft has a fixed name. */
export class DraftFile implements Draft {
  private readonly temporary: string;
  private begun = false;

  constructor(private readonly file: string) {
    this.temporary = join(dirname(file), `.${basename(file)}.tmp`);
  }

  append(text: string): void {
    this.attempt(() => writeFileSync(this.temporary, text, { flag: this.begun ? 'a' : 'w' }));
    this.begun = true;
  }

  publish(): void {
    this.attempt(() => {
      writeFileSync(this.temporary, '', { flag: 'a', flush: true });
      renameSync(this.temporary, this.file);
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
