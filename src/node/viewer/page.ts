import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { EventLog } from '../../log/event-log.js';
import { packLog } from '../../log/packed.js';
import { built } from '../installation.js';

export const SLOT = '<script type="application/json" id="payload">';

/** One of the built pages as one HTML document, with its content inside. Only a page that is served has a token. */
export function pageWith(
  name: 'index' | 'app' | 'data/app' | 'studio' | 'bare/studio',
  content: unknown,
  quitToken?: string,
  compiler?: string,
): string {
  const page = readFileSync(built(`viewer/${name}.html`), 'utf8');
  const start = page.lastIndexOf(SLOT) + SLOT.length;
  // In base 64, no text in the content can close the script element.
  const packed = content === undefined ? content : gzipSync(JSON.stringify(content), { level: 4 }).toString('base64');
  return (
    page.slice(0, start) +
    JSON.stringify({ packed, quitToken, compiler }) +
    page.slice(page.indexOf('</script>', start))
  );
}

/** The viewer. The log inside it must be sound: to open quickly, the page does not check it again. */
export function viewerPage({ log, quitToken }: { log?: EventLog | undefined; quitToken?: string }): string {
  return pageWith('index', log && packLog(log), quitToken);
}
