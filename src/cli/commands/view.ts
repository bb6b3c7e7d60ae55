import { readAnyLog } from '../../catalogue.js';
import { MAX_LOG_BYTES } from '../../log/event-log.js';
import { readText } from '../../node/files/read-text.js';
import { checkDistinct, writeAtomic } from '../../node/files/write-atomic.js';
import { viewerPage } from '../../node/viewer/page.js';
import { serveViewer } from '../../node/viewer/server.js';
import { checkPageFile } from '../export-page.js';
import { tell } from '../terminal.js';

export async function view(file: string | undefined, flags: { export?: string }): Promise<void> {
  checkDistinct(flags.export, file);
  if (flags.export !== undefined) checkPageFile(flags.export);
  const log = file === undefined ? undefined : readAnyLog(readText(file, 'a log', MAX_LOG_BYTES), file);
  if (flags.export === undefined) return serveViewer(log, tell);
  writeAtomic(flags.export, viewerPage({ log }));
  tell(`Wrote ${flags.export}`);
}
