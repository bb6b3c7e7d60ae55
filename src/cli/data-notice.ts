import type { DataFile } from '../model/data/data-file.js';
import { layoutNotice } from '../model/data/raw-table.js';
import { tell } from './terminal.js';

/** No row of a data file is left out in silence. */
export function tellOfTitles(files: readonly DataFile[]): void {
  for (const { content } of files) {
    const notice = typeof content === 'string' ? null : layoutNotice(content);
    if (notice !== null) tell(notice);
  }
}
