const FRAME = /(?:\(|\bat (?:async )?|@)([^(@].*?):(\d+):\d+\)?$/;

function plain(path: string): string {
  const slashed = path.replaceAll('\\', '/');
  return slashed.startsWith('file:') ? decodeURIComponent(slashed).replace(/^file:\/\/(\/(?=\w:))?/, '') : slashed;
}

const HERE = String(import.meta.url);
/** The folder of the library's code, which is the one above this file's. In a page or a realm, the library is one script. */
const LIBRARY = HERE.startsWith('file:') ? plain(HERE).replace(/[^/]*\/[^/]*$/, '') : HERE;

let withSources = (stack: string): string => stack;

/** For a page's worker: sets the function that puts the user's own files and lines into a stack, in place of a bundle's. */
export function mapStacksWith(map: typeof withSources): void {
  withSources = map;
}

function stackOf(thrown: unknown): string {
  try {
    return thrown instanceof Error ? withSources(String(thrown.stack)) : '';
  } catch {
    return ''; // Reading it runs code, which the user may have broken.
  }
}

/** The innermost place in an error's stack that is in the user's own code, as `file.ts:12`. */
export function userLocation(thrown: unknown): string | null {
  for (const line of stackOf(thrown).split('\n')) {
    const frame = /^\s+at |^\S*@/.test(line) ? FRAME.exec(line) : null;
    if (!frame) continue;
    const path = plain(frame[1]);
    if (path.includes(LIBRARY) || /(^|[(/])node:|\bdata:text|<anonymous>|\/node_modules\//.test(path)) continue;
    return `${path.slice(path.lastIndexOf('/') + 1)}:${frame[2]}`;
  }
  return null;
}
