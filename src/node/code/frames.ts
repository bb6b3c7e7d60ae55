import { resolve } from 'node:path';
import { type Origin, type Origins, originsIn } from '../../input/origins.js';
import { INLINE_MAP } from '../../input/source-map.js';

const FRAME = /(sandtable-bundle-\d+):(\d+):(\d+)/g;

const bundles = new Map<string, Origins>();

/** Finds where the places in a bundle came from, with the whole path of each file. */
export function originsOf(code: string, folder: string): Origins {
  const origins = originsIn(code);
  return (line, column): Origin | null => {
    const origin = origins(line, column);
    return origin && { ...origin, file: resolve(folder, origin.file) };
  };
}

/** Gives a bundle's code the name by which `withSources` knows its frames. */
export function named(code: string, folder: string): string {
  if (!code.includes(INLINE_MAP)) return code;
  const name = `sandtable-bundle-${bundles.size + 1}`;
  bundles.set(name, originsOf(code, folder));
  return `${code}\n//# sourceURL=${name}\n`;
}

/** A stack trace with each place in a bundle replaced by its place in the user's own files. */
export function withSources(stack: string): string {
  return stack.replace(FRAME, (frame, name: string, line: string, column: string) => {
    const origins = bundles.get(name);
    if (!origins) return frame;
    const origin = origins(Number(line) - 1, Number(column) - 1);
    return origin === null ? 'node:bundle' : `${origin.file}:${origin.line}:${origin.column}`;
  });
}
