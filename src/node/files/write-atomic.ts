import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { fileError } from './file-error.js';

/** Refuses, before any work is done, a file that could not be written afterwards. */
export function checkWritable(file: string): void {
  try {
    if (file === '') throw new InputError('the name of the file to write is empty');
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[\\/]$/.test(file))
      throw new InputError('cannot write it: it is a folder', { file });
    fs.accessSync(existing ? file : dirname(file), fs.constants.W_OK);
  } catch (error) {
    throw fileError(file, 'write', error);
  }
}

function writeAll(file: string, flag: string, content: string | Iterable<string | Uint8Array>, mode?: number): void {
  const descriptor = fs.openSync(file, flag, mode);
  try {
    for (const chunk of typeof content === 'string' ? [content] : content) fs.writeFileSync(descriptor, chunk);
    if (flag === 'wx') fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Writes a file whole or not at all: beside it first, then renamed over it. A link is followed, not replaced. */
export function writeAtomic(file: string, content: string | Iterable<string | Uint8Array>): void {
  let temporary: string | undefined;
  try {
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) {
      writeAll(file, 'w', content); // A pipe or a device cannot be replaced.
      return;
    }
    const target = existing ? fs.realpathSync(file) : file;
    temporary = join(dirname(target), `.${basename(target).slice(0, 100)}.${randomBytes(4).toString('hex')}.tmp`);
    writeAll(temporary, 'wx', content, existing?.mode);
    fs.renameSync(temporary, target);
  } catch (error) {
    if (temporary !== undefined && fs.existsSync(temporary)) fs.rmSync(temporary);
    throw fileError(file, 'write', error);
  }
}
