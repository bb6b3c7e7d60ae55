import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { EventLog } from '../../log/event-log.js';
import { packLog } from '../../log/packed.js';

const SLOT = '<script type="application/json" id="payload">';

/** The viewer as one HTML document. The log inside it must be sound: to open quickly, the page does not check it again. */
export function viewerPage({ log, quitToken }: { log?: EventLog | undefined; quitToken?: string }): string {
  const page = readFileSync(new URL('../../viewer/index.html', import.meta.url), 'utf8');
  const start = page.lastIndexOf(SLOT) + SLOT.length;
  // In base 64, no text in the log can close the script element.
  const json = JSON.stringify({
    log: log && gzipSync(JSON.stringify(packLog(log)), { level: 4 }).toString('base64'),
    quitToken,
  });
  return page.slice(0, start) + json + page.slice(page.indexOf('</script>', start));
}
