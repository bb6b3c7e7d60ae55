import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { INLINE_MAP, isAdded } from '../../src/input/source-map.js';

/** Finds where a place in a bundle came from: null if the bundler added it. Lines count from 1, and columns from 0. */
export type Origins = (line: number, column: number) => { file: string; line: number } | null;

// The studio's worker loses these globals before it needs them.
const [decoder, fromBase64] = [new TextDecoder(), atob.bind(globalThis)];

/** Reads the source map at the end of a bundle, when it is first asked. */
export function originsIn(code: string): Origins {
  let map: TraceMap | undefined;
  return (line, column) => {
    const packed = (): string => fromBase64(code.slice(code.lastIndexOf(INLINE_MAP) + INLINE_MAP.length));
    map ??= new TraceMap(decoder.decode(Uint8Array.from(packed(), (byte) => byte.charCodeAt(0))));
    const found = originalPositionFor(map, { line: Math.max(1, line), column });
    return found.source === null || isAdded(found.source)
      ? null
      : { file: decodeURIComponent(found.source), line: found.line };
  };
}
