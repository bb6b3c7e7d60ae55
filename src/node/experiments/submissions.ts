import { readdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { grouped, messageOf } from '../../input/show.js';
import { isCheckpoint } from '../checkpoint/manifest.js';
import type { Bundle } from '../code/bundle.js';
import { bundle } from '../code/bundle.js';
import { isFolder } from '../code/reads.js';
import { isSourceFile, readSource } from '../code/source.js';
import { fileError } from '../files/file-error.js';
import { REALM_LINKER } from '../realm/linker.js';

const MAX_FILES = 5000;
const MAX_DEPTH = 6;
/** What editors, archives and tools leave in a folder. */
const CLUTTER = /^\.|^(node_modules|__MACOSX|dist)$|\.(d|test|spec|config)\.[cm]?[jt]s$/;

/** A strategy's file, with its code or why it has none. */
export interface Submission {
  readonly path: string;
  readonly code: Bundle | string;
}

export async function submissionAt(path: string): Promise<Submission> {
  return { path, code: await bundle(path, REALM_LINKER).catch(messageOf) };
}

function listing(folder: string): string[] {
  try {
    const paths = readdirSync(folder)
      .filter((name) => !CLUTTER.test(name))
      .sort()
      .map((name) => join(folder, name));
    return paths.filter((path) => !isCheckpoint(path));
  } catch (error) {
    throw fileError(folder, 'read', error);
  }
}

function sourcesIn(folder: string, found: string[] = [], depth = 0): string[] {
  for (const path of listing(folder)) {
    if (!isFolder(path) && isSourceFile(path)) found.push(path);
    else if (isFolder(path) && depth < MAX_DEPTH) sourcesIn(path, found, depth + 1);
    if (found.length > MAX_FILES)
      throw new InputError(`it has over ${grouped(MAX_FILES)} source files`, { file: folder });
  }
  return found;
}

const hasStrategy = ({ path, code }: Submission): boolean =>
  typeof code === 'string'
    ? mentions(path, /\bdecide\b/)
    : /\bdecide\b|__library\("sandtable\/wargame", "strategies"/.test(code.code);

function mentions(path: string, pattern: RegExp): boolean {
  try {
    return pattern.test(readSource(path));
  } catch {
    return true; // What cannot be read is listed, with the reason.
  }
}

/**
 * The submissions in a folder: each strategy file in it, and the one in each folder below it. A file that only serves
 * another is none. `passedOver` has whatever else is there and gave no entry.
 */
export async function submissionsIn(folder: string): Promise<{ found: Submission[]; passedOver: string[] }> {
  const files = await Promise.all(sourcesIn(folder).map(submissionAt));
  const partOf = (path: string): string => join(folder, relative(folder, path).split(sep)[0]);
  const importers = new Map<string, string[]>();
  for (const { path, code } of files) {
    for (const name of typeof code === 'string' ? [] : Object.keys(code.sources)) {
      const imported = join(dirname(path), name);
      importers.set(imported, [...(importers.get(imported) ?? []), path]);
    }
  }
  // Only a student's own files can make a helper of one, or importing a rival would take it out of the contest.
  const isHelper = ({ path }: Submission): boolean =>
    (importers.get(path) ?? []).some((importer) => {
      if (importers.get(importer)?.includes(path)) return false;
      return dirname(path) === join(folder, '.')
        ? !mentions(path, /export\s+default.*\bdecide\b/s)
        : partOf(importer) === partOf(path);
    });
  const roots = files.filter((file) => !isHelper(file));
  const found = roots.filter(hasStrategy);
  const served = new Set([...found, ...files.filter(isHelper)].map(({ path }) => partOf(path)));
  const passedOver = listing(folder).filter(
    (path) => !served.has(path) && (isFolder(path) || !/\.(json|md|board|txt|csv)$/i.test(path)),
  );
  return { found, passedOver };
}

/** Names for files by what tells them apart: `class/ann/team.ts` and `class/bo/team.ts` are `ann` and `bo`. */
export function shortNames(paths: readonly string[], taken: ReadonlySet<string>): string[] {
  let parts = paths.map((path) => path.replace(/\.[cm]?[jt]s$/i, '').split(sep));
  while (parts.length > 0 && parts.every((one) => one.length > 1 && one[0] === parts[0][0]))
    parts = parts.map((one) => one.slice(1));
  return parts.map((own, nth) => {
    const starts = own.map((_, length) => own.slice(0, length + 1).join('/'));
    const free = (name: string, length: number): boolean =>
      !taken.has(name) && parts.every((other) => other === own || other.slice(0, length + 1).join('/') !== name);
    return starts.find(free) || paths[nth];
  });
}
