import { writeAtomic } from '../node/files/write-atomic.js';
import { tell } from './terminal.js';

/** Writes a page, and says how large it is and what its maker should know. */
export function exportPage(file: string, page: string, advice: string): void {
  writeAtomic(file, page);
  tell(`Wrote ${file} (${(Buffer.byteLength(page) / 2 ** 20).toFixed(1)} MB), which works offline. ${advice}`);
}
