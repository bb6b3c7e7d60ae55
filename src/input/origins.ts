import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { INLINE_MAP } from './source-map.js';

/** A place in a user's file. Its line and column count from 1. */
export interface Origin {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Finds where a place in compiled code, counted from 0, came from. Null if the bundler added that code. */
export type Origins = (line: number, column: number) => Origin | null;

// The studio's worker loses these globals before it needs them.
const [decoder, fromBase64] = [new TextDecoder(), atob.bind(globalThis)];

/** Reads a source map, given as JSON, when it is first needed. */
export function originsBy(json: () => string): Origins {
  let map: TraceMap | undefined;
  return (line, column) => {
    map ??= new TraceMap(json());
    const found = originalPositionFor(map, { line: Math.max(0, line) + 1, column: Math.max(0, column) });
    if (found.source === null || /^(<stdin>|node:)/.test(found.source)) return null;
    return {
      file: found.source.replace(/(%[\da-f]{2})+/gi, decodeURIComponent),
      line: found.line,
      column: found.column + 1,
    };
  };
}

/** Reads the source map at the end of a bundle. */
export const originsIn = (code: string): Origins =>
  originsBy(() => {
    const packed = fromBase64(code.slice(code.lastIndexOf(INLINE_MAP) + INLINE_MAP.length));
    return decoder.decode(Uint8Array.from(packed, (byte) => byte.charCodeAt(0)));
  });
