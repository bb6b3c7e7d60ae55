import { SourceMap, type SourceMapping } from 'node:module';
import { resolve } from 'node:path';
import querystring from 'node:querystring';
import { INLINE_MAP, isAdded } from '../../input/source-map.js';

const FRAME = /(sandtable-bundle-\d+):(\d+):(\d+)/g;

/** Each is decoded when an error first needs it. */
const maps = new Map<string, { folder: string; map: SourceMap | string }>();

/** Gives a bundle's code the name by which `withSources` knows its frames. */
export function named(code: string, folder: string): string {
  if (!code.includes(INLINE_MAP)) return code;
  const name = `sandtable-bundle-${maps.size + 1}`;
  maps.set(name, { folder, map: code.slice(code.lastIndexOf(INLINE_MAP) + INLINE_MAP.length) });
  return `${code}\n//# sourceURL=${name}\n`;
}

/** A stack trace with each place in a bundle replaced by its place in the user's own files. */
export function withSources(stack: string): string {
  return stack.replace(FRAME, (frame, name: string, line: string, column: string) => {
    const known = maps.get(name);
    if (!known) return frame;
    if (typeof known.map === 'string')
      known.map = new SourceMap(JSON.parse(Buffer.from(known.map, 'base64').toString()));
    const found: Partial<SourceMapping> = known.map.findEntry(Number(line) - 1, Number(column) - 1);
    const { originalSource = '<stdin>', originalLine = 0, originalColumn = 0 } = found;
    if (isAdded(originalSource)) return 'node:bundle';
    return `${resolve(known.folder, querystring.unescape(originalSource))}:${originalLine + 1}:${originalColumn + 1}`;
  });
}
