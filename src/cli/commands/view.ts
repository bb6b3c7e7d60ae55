import { readText } from '../../files/read-text.js';
import { checkDistinct, checkWritable, writeAtomic } from '../../files/write-atomic.js';
import { MAX_LOG_BYTES } from '../../log/event-log.js';
import { readAnyLog } from '../../logs.js';
import { tell } from '../terminal.js';
import { viewerPage } from '../viewer-page.js';
import { serveViewer } from '../viewer-server.js';

export async function view(file: string | undefined, flags: { export?: string }): Promise<void> {
  if (flags.export !== undefined) checkWritable(flags.export);
  checkDistinct(flags.export, file);
  const log = file === undefined ? undefined : readText(file, 'a log', MAX_LOG_BYTES);
  if (log !== undefined) readAnyLog(log, file);
  if (flags.export === undefined) return serveViewer(log);
  writeAtomic(flags.export, viewerPage({ log }));
  tell(`Wrote ${flags.export}`);
}
