import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { nameFrom } from './paths.js';

/**
 * What a user's code has read: a hash for each file. A path that was given as relative is kept as `./path`, since it
 * depends on the working folder; any other is kept as seen from the code's own folder. A folder's listing ends in `/`,
 * and in `/` and two stars if it takes in the folders below.
 */
export type Reads = Readonly<Record<string, string>>;
export type Listing = '' | '/' | '/**';

/** In place of a hash: the code looked for the file, and it was not there. */
export const MISSING = 'missing';
/** The code only asked whether it was there. */
export const PRESENT = 'present';
/** The code read it and then changed it, or ran a program that did. So nothing can be said of other changes. */
export const REWRITTEN = 'rewritten';
/** Something else changed it while one worker was using it. */
export const CHANGING = 'changing';

/** File times lag the clock by a few milliseconds. */
const CLOCK_SLACK_MS = 10;

// Taken now, because a worker replaces these in order to watch them.
const { closeSync, openSync, readdirSync, readSync, statSync } = fs;

function readKey(folder: string, path: string, listing: Listing): string {
  return `${isAbsolute(path) ? nameFrom(folder, path) || `../${basename(folder)}` : `./${nameFrom('.', path) || '.'}`}${listing}`;
}

export function listingOf(key: string): Listing {
  return key.endsWith('/**') ? '/**' : key.endsWith('/') ? '/' : '';
}

export function pathOfKey(folder: string, key: string): string {
  return resolve(key.startsWith('./') ? '.' : folder, key.replace(/\/\*\*$/, ''));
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

export function isFolder(path: string): boolean {
  return stampOf(path) !== null && statSync(path).isDirectory();
}

/** The hash of a file's bytes or of a folder's names. Null for a pipe or a device, which reading would use up. */
export function contentHash(path: string, listing: Listing): string | null {
  const hash = createHash('sha256');
  let descriptor: number | undefined;
  try {
    const stats = statSync(path);
    if (stats.isDirectory())
      return hash.update(JSON.stringify(readdirSync(path, { recursive: listing === '/**' }).sort())).digest('hex');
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

interface Seen {
  readonly path: string;
  readonly stamp: string | null;
  readonly hash: string;
}

/** Takes note of the files that one user's code reads in one worker. */
export class ReadRecord {
  private readonly seen = new Map<string, Seen>();
  /** The code's own output is no input, even if it reads that back. */
  private readonly written = new Set<string>();
  private readonly writtenIn = new Set<string>();
  private readonly touched = new Set<string>();
  /** When the code last ran another program. */
  private program = { from: Infinity, to: Infinity };

  constructor(private readonly folder: string) {}

  read(given: string, listing: Listing = ''): void {
    const [path, key] = [resolve(given), readKey(this.folder, given, listing)];
    if (this.byProgram(path) && !listing) this.wrote(path);
    if (this.written.has(path) && !listing) return;
    if (listing && this.writtenIn.has(path)) this.seen.set(key, { path, stamp: null, hash: REWRITTEN });
    this.touched.add(key);
    this.refresh(key, path);
  }

  /** It asked whether something exists. */
  sought(given: string): void {
    const [path, key] = [resolve(given), readKey(this.folder, given, '')];
    if (this.seen.has(key) || this.written.has(path) || this.byProgram(path)) return;
    this.seen.set(key, { path, stamp: null, hash: stampOf(path) === null ? MISSING : PRESENT });
  }

  wrote(given: string): void {
    const path = resolve(given);
    if (this.written.has(path)) return;
    this.written.add(path);
    this.writtenIn.add(dirname(path));
    for (const [key, entry] of this.seen) {
      if (entry.path !== (listingOf(key) ? dirname(path) : path)) continue;
      if (entry.hash === MISSING || entry.hash === PRESENT) this.seen.delete(key);
      else this.seen.set(key, { ...entry, hash: REWRITTEN });
    }
  }

  ranProgram(from: number): void {
    this.program = { from: from - CLOCK_SLACK_MS, to: Date.now() + 1 };
    for (const [key, { path }] of this.seen) if (!listingOf(key) && this.byProgram(path)) this.wrote(path);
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

  private byProgram(path: string): boolean {
    const { from, to } = this.program;
    const changed = from < Infinity && stampOf(path) !== null ? statSync(path).ctimeMs : Number.NaN;
    return changed >= from && changed <= to;
  }

  private refresh(key: string, path: string): void {
    const [before, stamp] = [this.seen.get(key), stampOf(path)];
    if (before?.hash === REWRITTEN || (before?.stamp === stamp && before.hash !== PRESENT)) return;
    const hash = contentHash(path, listingOf(key));
    if (hash !== null)
      this.seen.set(key, { path, stamp, hash: before && !agreed(before.hash, hash) ? CHANGING : hash });
  }
}

/** What two reports of one file come to, or undefined if they contradict each other. */
export function agreed(first: string, second: string): string | undefined {
  if (first === REWRITTEN || second === REWRITTEN) return REWRITTEN;
  if (first === CHANGING || second === CHANGING) return undefined;
  if (first === PRESENT && second !== MISSING) return second;
  return first === second || (second === PRESENT && first !== MISSING) ? first : undefined;
}
