import { readFileSync } from 'node:fs';

const SLOT = '<script type="application/json" id="payload">';

/** The viewer as one HTML document, with a log inside it. */
export function viewerPage(payload: { log?: string | undefined; quitToken?: string }): string {
  const page = readFileSync(new URL('../../viewer/index.html', import.meta.url), 'utf8');
  const start = page.lastIndexOf(SLOT) + SLOT.length;
  // With every "<" escaped, no text in the log can close the script element.
  const json = JSON.stringify(payload).replaceAll('<', '\\u003c');
  return page.slice(0, start) + json + page.slice(page.indexOf('</script>', start));
}
