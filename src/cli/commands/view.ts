import { readAnyLog } from '../../catalogue.js';
import { MAX_LOG_BYTES } from '../../log/event-log.js';
import { OutputFile } from '../../node/files/output-file.js';
import { readText } from '../../node/files/read-text.js';
import { viewerPage } from '../../node/viewer/page.js';
import { serveViewer } from '../../node/viewer/server.js';
import { exportPage, PAGE } from '../export-page.js';
import { tell } from '../terminal.js';

export async function view(file: string | undefined, flags: { export?: string }): Promise<void> {
  const output = OutputFile.optional(flags.export, PAGE, [file]);
  const log = file === undefined ? undefined : readAnyLog(readText(file, 'a log', MAX_LOG_BYTES), file);
  if (output === undefined) return serveViewer(log, tell);
  exportPage(output, viewerPage({ log }));
}
