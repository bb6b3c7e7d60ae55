import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { InputError } from '../input/input-error.js';
import { checkWritable, writeAtomic } from '../node/files/write-atomic.js';
import { tell } from './terminal.js';

function headOf(file: string): string {
  const [descriptor, head] = [openSync(file, 'r'), Buffer.alloc(20)];
  try {
    return head.toString('latin1', 0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

/** Refuses, before any work is done, to write a page where it cannot be written, or over a file that is no page. */
export function checkPageFile(file: string): void {
  checkWritable(file);
  const existing = statSync(file, { throwIfNoEntry: false });
  if (!existing?.isFile() || existing.size === 0 || /\.html?$/i.test(file)) return;
  if (!/^<!doctype html/i.test(headOf(file)))
    throw new InputError('--export writes a web page, which would replace this file; give a name such as page.html', {
      file,
    });
}

/** Writes a page, and says how large it is and what its maker should know. */
export function exportPage(file: string, page: string, advice: string): void {
  writeAtomic(file, page);
  tell(`Wrote ${file} (${(Buffer.byteLength(page) / 2 ** 20).toFixed(1)} MB), which works offline. ${advice}`);
}
