import type { FileKind, OutputFile } from '../node/files/output-file.js';
import { SLOT } from '../node/viewer/page.js';
import { tell } from './terminal.js';

export const PAGE: FileKind = {
  name: 'a page that Sandtable exported',
  matches: (text) => /^<!doctype html/i.test(text) && text.includes(SLOT),
};

/** Writes a page, and says how large it is and what its maker should know. */
export function exportPage(file: OutputFile, page: string, advice = ''): void {
  file.write(page);
  tell(
    `Wrote ${file.path} (${(Buffer.byteLength(page) / 2 ** 20).toFixed(1)} MB), which works offline. ${advice}`.trim(),
  );
}
