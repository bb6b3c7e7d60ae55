import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { decodeText } from '../../input/decode-text.js';
import { InputError } from '../../input/input-error.js';
import { fileError } from './file-error.js';
import { checkWritable, writeAtomic } from './write-atomic.js';

/** Enough of a file to tell its kind. A page begins with a few megabytes of script. */
const HEAD_BYTES = 16 * 2 ** 20;

export interface FileKind {
  /** The kind's name with its article: "an event log". */
  readonly name: string;
  /** Whether a file that begins with this text is of the kind. It may throw for one that is not. */
  matches(text: string): unknown;
}

/** The same for every name of one file. */
function identity(file: string): string {
  try {
    const { dev, ino } = statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return resolve(file);
  }
}

function headOf(file: string, size: number): string {
  const [descriptor, head] = [openSync(file, 'r'), Buffer.alloc(Math.min(size, HEAD_BYTES))];
  try {
    return decodeText(head.subarray(0, readSync(descriptor, head)));
  } finally {
    closeSync(descriptor);
  }
}

function isOfKind(text: string, kind: FileKind): boolean {
  try {
    return text.trim() === '' || Boolean(kind.matches(text));
  } catch {
    return false;
  }
}

/** A file that a command writes. It replaces only a file of its own kind, and never one of the command's other files. */
export class OutputFile {
  /** Refuses a bad name at once, before any work is done. */
  constructor(
    readonly path: string,
    private readonly kind: FileKind,
    others: readonly (string | undefined)[] = [],
  ) {
    checkWritable(path);
    this.checkDistinct(others);
    this.checkKind();
  }

  /** Undefined if the flag that names it was not given. */
  static optional(path: string | undefined, kind: FileKind, others?: (string | undefined)[]): OutputFile | undefined {
    return path === undefined ? undefined : new OutputFile(path, kind, others);
  }

  checkDistinct(others: readonly (string | undefined)[]): void {
    if (others.some((other) => other !== undefined && identity(other) === identity(this.path)))
      this.refuse('this command also uses that file for something else');
  }

  write(content: string | Iterable<string>): void {
    this.checkKind();
    writeAtomic(this.path, content);
  }

  private checkKind(): void {
    try {
      const existing = statSync(this.path, { throwIfNoEntry: false });
      if (existing?.isFile() && !isOfKind(headOf(this.path, existing.size), this.kind))
        this.refuse(`this file is not ${this.kind.name}, and it would be replaced`);
    } catch (error) {
      throw fileError(this.path, 'read', error);
    }
  }

  private refuse(cause: string): never {
    throw new InputError(`${cause}; give the output another name`, { file: this.path });
  }
}
