import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { nameFrom } from './source.js';

/**
 * What a user's code has read: a hash for each file. A path that was given as relative is kept as `./path`, since it
 * depends on the working folder; any other is kept as seen from the code's own folder. A folder's listing ends in `/`.
 */
export type Reads = Readonly<Record<string, string>>;

/** In place of a hash: the code looked for the file, and it was not there. */
export const MISSING = 'missing';
/** In place of a hash: the file changed while one worker was using it. */
export const CHANGING = 'changing';

// Taken now, because a worker replaces these in order to watch them.
const { closeSync, openSync, readdirSync, readSync, statSync } = fs;

export function readKey(folder: string, path: string, listing: boolean): string {
  const key = isAbsolute(path) ? nameFrom(folder, path) || '.' : `./${nameFrom('.', path)}`;
  return listing ? `${key === '.' ? `../${basename(folder)}` : key}/` : key;
}

export function pathOfKey(folder: string, key: string): string {
  return key.startsWith('./') ? resolve(key) : resolve(folder, key);
}

/** Changes whenever the file does, and costs little. Null if there is none. */
export function stampOf(path: string): string | null {
  try {
    const { size, ino, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [size, ino, mtimeNs, ctimeNs].join();
  } catch {
    return null;
  }
}

/** The hash of a file's bytes or of a folder's names. Null for a pipe or a device, which reading would use up. */
export function contentHash(path: string): string | null {
  const hash = createHash('sha256');
  let descriptor: number | undefined;
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) return hash.update(JSON.stringify(readdirSync(path).sort())).digest('hex');
    if (!stats.isFile()) return null;
    descriptor = openSync(path, 'r');
    const chunk = Buffer.allocUnsafe(Math.min(2 ** 20, stats.size + 1));
    for (let count = readSync(descriptor, chunk); count > 0; count = readSync(descriptor, chunk))
      hash.update(chunk.subarray(0, count));
    return hash.digest('hex');
  } catch {
    return MISSING;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Takes note of the files that one user's code reads in one worker. */
export class ReadRecord {
  private readonly seen = new Map<string, { path: string; stamp: string | null; hash: string }>();
  /** The code's own output is no input, even if it reads that back. */
  private readonly written = new Set<string>();
  private readonly touched = new Set<string>();

  constructor(private readonly folder: string) {}

  read(given: string, listing = false): void {
    const [path, key] = [resolve(given), readKey(this.folder, given, listing)];
    if (this.written.has(path) || (listing && [...this.written].some((file) => dirname(file) === path))) return;
    this.touched.add(key);
    this.refresh(key, path);
  }

  /** Asking whether a file exists counts only if it does not: otherwise reading it does. */
  sought(given: string): void {
    if (stampOf(given) === null) this.read(given);
  }

  wrote(given: string): void {
    const path = resolve(given);
    if (this.written.has(path)) return;
    this.written.add(path);
    for (const [key, entry] of this.seen)
      if (entry.path === path || entry.path === dirname(path)) this.seen.delete(key);
  }

  /** All that has been read so far, since what was loaded for one batch serves the later ones too. */
  report(): Reads {
    for (const key of this.touched) {
      const entry = this.seen.get(key);
      if (entry && entry.hash !== MISSING) this.refresh(key, entry.path);
    }
    this.touched.clear();
    return Object.fromEntries([...this.seen].map(([key, { hash }]) => [key, hash]));
  }

  private refresh(key: string, path: string): void {
    const [before, stamp] = [this.seen.get(key), stampOf(path)];
    if (before?.stamp === stamp) return;
    const hash = contentHash(path);
    if (hash !== null) this.seen.set(key, { path, stamp, hash: before && before.hash !== hash ? CHANGING : hash });
  }
}
