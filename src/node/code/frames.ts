import { SourceMap, type SourceMapping } from 'node:module';
import { resolve } from 'node:path';
import querystring from 'node:querystring';
import { INLINE_MAP, isAdded } from '../../input/source-map.js';

const FRAME = /(sandtable-bundle-\d+):(\d+):(\d+)/g;

/** Each is decoded when an error first needs it. */
const maps = new Map<string, { folder: string; map: SourceMap | string }>();

const mapIn = (code: string): string => code.slice(code.lastIndexOf(INLINE_MAP) + INLINE_MAP.length);
const decoded = (map: string): SourceMap => new SourceMap(JSON.parse(Buffer.from(map, 'base64').toString()));

/** A place in a user's file. Its line and column count from 1. */
export interface Origin {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

function originIn(map: SourceMap, folder: string, line: number, column: number): Origin | null {
  const found: Partial<SourceMapping> = map.findEntry(line, column);
  const { originalSource = '<stdin>', originalLine = 0, originalColumn = 0 } = found;
  if (isAdded(originalSource)) return null;
  return {
    file: resolve(folder, querystring.unescape(originalSource)),
    line: originalLine + 1,
    column: originalColumn + 1,
  };
}

/** Where a place in a bundle, counted from 0, came from. Null for code that the bundler added. */
export function originOf(code: string, folder: string, line: number, column: number): Origin | null {
  return originIn(decoded(mapIn(code)), folder, line, column);
}

/** Gives a bundle's code the name by which `withSources` knows its frames. */
export function named(code: string, folder: string): string {
  if (!code.includes(INLINE_MAP)) return code;
  const name = `sandtable-bundle-${maps.size + 1}`;
  maps.set(name, { folder, map: mapIn(code) });
  return `${code}\n//# sourceURL=${name}\n`;
}

/** A stack trace with each place in a bundle replaced by its place in the user's own files. */
export function withSources(stack: string): string {
  return stack.replace(FRAME, (frame, name: string, line: string, column: string) => {
    const known = maps.get(name);
    if (!known) return frame;
    if (typeof known.map === 'string') known.map = decoded(known.map);
    const origin = originIn(known.map, known.folder, Number(line) - 1, Number(column) - 1);
    return origin === null ? 'node:bundle' : `${origin.file}:${origin.line}:${origin.column}`;
  });
}
