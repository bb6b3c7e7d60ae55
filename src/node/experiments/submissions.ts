import { readdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import type { Kind } from '../../catalogue.js';
import { kindNamed } from '../../catalogue.js';
import { InputError } from '../../input/input-error.js';
import { grouped, messageOf } from '../../input/show.js';
import { ARENA_GAME } from '../../wargame/contest/arena-game.js';
import { isCheckpoint } from '../checkpoint/manifest.js';
import type { Bundle } from '../code/bundle.js';
import { bundle } from '../code/bundle.js';
import { isFolder } from '../code/reads.js';
import { isSourceFile, nameFrom, readSource } from '../code/source.js';
import { fileError } from '../files/file-error.js';
import { REALM_LINKER } from '../realm/linker.js';
import { ProcessLane } from '../workers/process-lane.js';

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

export function sourcesIn(folder: string, found: string[] = [], depth = 0): string[] {
  for (const path of listing(folder)) {
    if (!isFolder(path) && isSourceFile(path)) found.push(path);
    else if (isFolder(path) && depth < MAX_DEPTH) sourcesIn(path, found, depth + 1);
    if (found.length > MAX_FILES)
      throw new InputError(`it has over ${grouped(MAX_FILES)} source files`, { file: folder });
  }
  return found;
}

/** A source file, and what became of loading it. */
interface Examined extends Submission {
  readonly text: string;
  /** `plays`: it exports a strategy. `broken`: it has a class, and does not load. `other`: anything else. */
  readonly verdict: 'plays' | 'broken' | 'other';
}

/** Only running a file tells whether it exports a strategy, so each is loaded in a worker. */
async function examine(lane: ProcessLane, paths: readonly string[]): Promise<Examined[]> {
  const examined: Examined[] = [];
  for (const { path, code } of await Promise.all(paths.map(submissionAt))) {
    const job = { kind: ARENA_GAME, probe: 'entry', setting: {}, seed: 0, count: 1, timeout: 1 };
    const reply = typeof code === 'string' ? undefined : await lane.run({ ...job, files: [{ ...code, label: path }] });
    const text = await Promise.resolve(path)
      .then(readSource)
      .catch(() => 'export class');
    const loads = reply !== undefined && 'loadError' in reply && /exports no strategy/.test(reply.loadError);
    const broken = !loads && /\bclass\b/.test(text) && /\bexports?\b/.test(text);
    examined.push({ path, code, text, verdict: reply && 'rows' in reply ? 'plays' : broken ? 'broken' : 'other' });
  }
  return examined;
}

const within = (folder: string, path: string): boolean => !relative(folder, path).startsWith('..');

/** For a file that could not be bundled, its text has to tell. */
function imports({ path, code, text }: Examined, other: string): boolean {
  if (path === other) return false;
  const name = nameFrom(dirname(path), other);
  return typeof code === 'string' ? text.includes(`./${name.replace(/\.\w+$/, '')}`) : name in code.sources;
}

/**
 * The submissions in a folder: each strategy file in it, and the strategies of the folders below it, less those that
 * only serve another or lie below another. `passedOver` has the rest that could have been meant as one.
 */
function choose(folder: string, files: readonly Examined[]): Contents {
  const candidates = files.filter(({ verdict }) => verdict !== 'other');
  // Only a student's own files can make a helper of one, or importing a rival would take it out of the contest.
  const owns = ({ path: owner }: Examined, { path }: Examined): boolean =>
    relative(folder, dirname(owner)) !== '' && within(dirname(owner), path);
  const isHelper = (file: Examined): boolean =>
    candidates.some((other) => imports(other, file.path) && !imports(file, other.path) && owns(other, file));
  const mains = candidates.filter((file) => !isHelper(file));
  const isAside = (file: Examined): boolean =>
    mains.some(
      (other) =>
        owns(other, file) &&
        (dirname(other.path) !== dirname(file.path) || (file.verdict === 'broken' && other.verdict === 'plays')),
    );
  const partOf = (path: string): string => join(folder, relative(folder, path).split(sep)[0]);
  const entered = mains.filter((file) => !isAside(file));
  const used = files.filter((file) => files.some((other) => imports(other, file.path)));
  const served = new Set([...entered, ...used].map(({ path }) => partOf(path)));
  // With nothing else to its name, a class that was not exported is listed, with that error.
  const attempts = files.filter(({ path, text }) => !served.has(partOf(path)) && /\bclass\b.*\bdecide\b/s.test(text));
  for (const { path } of attempts) served.add(partOf(path));
  const unserved = listing(folder).filter((path) => !served.has(path) && !/\.(json|board)$/i.test(path));
  return {
    found: [...entered, ...attempts],
    passedOver: [...unserved, ...mains.filter(isAside).map(({ path }) => path)],
  };
}

interface Contents {
  readonly found: readonly Submission[];
  readonly passedOver: readonly string[];
}

export async function submissionsIn(folders: readonly string[]): Promise<Contents[]> {
  const lane = new ProcessLane(kindNamed(ARENA_GAME) as Kind, () => {});
  const contents: Contents[] = [];
  try {
    for (const folder of folders) {
      const files = await examine(lane, sourcesIn(folder));
      contents.push(choose(folder, files));
    }
  } finally {
    await lane.close();
  }
  return contents;
}

/** The folders that gave more than one entry side by side. */
export function crowded(found: readonly Submission[], roots: readonly string[]): string[] {
  const folders = found
    .map(({ path }) => dirname(path))
    .filter((one) => roots.every((root) => relative(root, one) !== ''));
  return [...new Set(folders.filter((one, nth) => folders.indexOf(one) !== nth))];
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
