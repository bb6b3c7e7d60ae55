import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { textHash } from '../code/source.js';
import { fileError } from './file-error.js';
import { writeAtomic } from './write-atomic.js';

/** Lists the hashes of the files that were written, one on each line. */
const RECORD = '.generated';

const contentOf = (file: string): string | null => (existsSync(file) ? readFileSync(file, 'utf8') : null);

/** A folder of files that the user may edit. A file is replaced only if it is just as it was written. */
export class GeneratedFiles {
  private readonly hashes: string[] = [];

  /** Refuses at once if any of these files could not be written. `input` is a file that must be left alone in any case. */
  constructor(
    private readonly folder: string,
    names: readonly string[],
    private readonly input: string,
  ) {
    this.guarded(() => {
      const recorded = new Set(contentOf(join(folder, RECORD))?.split(/\s+/));
      for (const name of names) this.hashes.push(...this.check(name, (hash) => recorded.has(hash)));
    });
  }

  write(files: Readonly<Record<string, string>>): void {
    this.guarded(() => {
      for (const name of Object.keys(files)) this.check(name, (hash) => this.hashes.includes(hash));
      mkdirSync(this.folder, { recursive: true });
      // The record is written first, and keeps the old hashes, so that a crash leaves no file that looks edited.
      this.hashes.push(...Object.values(files).map(textHash));
      writeAtomic(join(this.folder, RECORD), `${[...new Set(this.hashes)].join('\n')}\n`);
      for (const [name, content] of Object.entries(files)) writeAtomic(join(this.folder, name), content);
    });
  }

  /** Gives the hash of the file, in a list, if it exists. */
  private check(name: string, isOurs: (hash: string) => boolean): string[] {
    const file = join(this.folder, name);
    const content = contentOf(file);
    if (content === null) return [];
    const hash = textHash(content);
    if (isOurs(hash) && realpathSync(file) !== realpathSync(this.input)) return [hash];
    const cause = isOurs(hash)
      ? 'it is the log that is being read'
      : 'it has been edited, or was not written by this command';
    throw new InputError(`${cause}, so it is left as it is; give --out another folder`, { file });
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      throw fileError(this.folder, 'write to', error);
    }
  }
}
