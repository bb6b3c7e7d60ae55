import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { ARENA_GAME } from '../../experiment/kind-names.js';
import { atPlace, InputError } from '../../input/input-error.js';
import { grouped, messageOf } from '../../input/show.js';
import { isCheckpoint } from '../checkpoint/manifest.js';
import { type Bundle, bundle } from '../code/bundle.js';
import { isWithin, nameFrom } from '../code/paths.js';
import { isFolder } from '../code/reads.js';
import { realmLinker } from '../code/realm-linker.js';
import { isSourceFile, readSource, typeScriptOf } from '../code/source.js';
import { fileError } from '../files/file-error.js';
import { type Kind, kindNamed } from '../workers/kinds.js';
import { ProcessLane } from '../workers/process-lane.js';

const MAX_FILES = 5000;
const MAX_DEPTH = 6;
/** What editors, archives and tools leave in a folder. */
const CLUTTER = /^\.|^(node_modules|__MACOSX|dist)$|\.(d|test|spec|config)\.[cm]?[jt]s$/;
/** A folder whose name says that its files are not the ones to mark. */
const SET_ASIDE = /(^|\/)(old|backups?|archive)\//i;

/** A strategy's file, with its code or why it has none. */
export interface Submission {
  readonly path: string;
  /** The folder that its imports must stay in. */
  readonly folder: string;
  readonly code: Bundle | string;
}

export async function submissionAt(path: string, folder = dirname(path)): Promise<Submission> {
  return { path, folder, code: await bundle(path, realmLinker(folder)).catch(messageOf) };
}

function listing(folder: string): string[] {
  try {
    const paths = readdirSync(folder)
      .filter((name) => !CLUTTER.test(name))
      .sort()
      .map((name) => join(folder, name));
    return paths.filter((path) => !isCheckpoint(path) && typeScriptOf(path) === undefined);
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

/** The files at or below a path that are named like source files but for a further ending, such as `my-team.ts.txt`. */
function misnamedIn(path: string, depth = 0): string[] {
  if (!isFolder(path)) return /\.[cm]?[jt]s\.(?!map$)\w+$/i.test(path) ? [path] : [];
  return depth < MAX_DEPTH ? listing(path).flatMap((inner) => misnamedIn(inner, depth + 1)) : [];
}

/** The file or folder directly in a class folder that a path belongs to. */
const partOf = (classFolder: string, path: string): string =>
  join(classFolder, relative(classFolder, path).split(sep)[0]);

/** Every source file of a class folder, bundled. Its own folder is its student's, or for a loose file the class folder. */
export function filesOfClass(classFolder: string): Promise<Submission[]> {
  const ownFolder = (path: string): string =>
    partOf(classFolder, path) === path ? classFolder : partOf(classFolder, path);
  return Promise.all(sourcesIn(classFolder).map((path) => submissionAt(path, ownFolder(path))));
}

/** A file that exports a strategy, or was meant to. */
interface Candidate extends Submission {
  readonly text: string;
  /** Why it cannot play. Null if it can. */
  readonly error: string | null;
}

/** Only running a file tells whether it exports a strategy, so it is loaded in a worker. Undefined for a mere helper. */
async function examine(lane: ProcessLane, submission: Submission): Promise<Candidate | undefined> {
  const { path, code } = submission;
  const job = { kind: ARENA_GAME, probe: 'entry', setting: {}, seed: 0, count: 1, timeout: 1, printable: 0 };
  const reply =
    typeof code === 'string' ? { halt: code } : await lane.run({ ...job, files: [{ ...code, label: path }] });
  const error = 'rows' in reply ? null : 'halt' in reply ? reply.halt : reply.loadError;
  const text = await Promise.resolve(path)
    .then(readSource)
    .catch(() => 'class decide');
  const loads = error?.includes('exports no strategy');
  const wasMeant = /\bclass\b.*\bdecide\b/s.test(text) || (!loads && /\bexport\s+(default\s+)?class\b/.test(text));
  return error === null || wasMeant ? { ...submission, text, error } : undefined;
}

/** For a file that could not be bundled, its text has to tell. */
function imports({ path, code, text }: Candidate, other: string): boolean {
  if (path === other) return false;
  const name = nameFrom(dirname(path), other);
  return typeof code === 'string' ? text.includes(`./${name.replace(/\.\w+$/, '')}`) : name in code.sources;
}

/** One entry that cannot be marked, since any of these files could be the one that was meant. */
function undecided(files: readonly Candidate[]): Submission {
  const first = files.find(({ error }) => error !== null) ?? files[0];
  const choice = `the entry could be any of ${files.map(({ path }) => path).join(', ')}; keep only one, or name it in the command`;
  return {
    ...first,
    code: first.error === null ? atPlace(choice, { file: first.folder }) : `${first.error}. And ${choice}`,
  };
}

/**
 * Refuses an entry that imports a rival's file. All of the highest folder that holds the rival, and not the entry, is the
 * rival's. That covers loose files, and students whose folders share a parent.
 */
function withoutRivals(entry: Submission, entries: readonly Submission[]): Submission {
  const { path, code } = entry;
  if (typeof code === 'string') return entry;
  const territoryOf = (rival: string): string => (isWithin(dirname(rival), path) ? rival : territoryOf(dirname(rival)));
  const trespasses = ({ path: rival }: Submission): boolean => {
    const [territory, own] = [realpathSync(territoryOf(rival)), realpathSync(rival)];
    return code.files.some((file) => isWithin(territory, file) && (file !== own || own !== realpathSync(path)));
  };
  const rival = entries.find((other) => other !== entry && existsSync(other.path) && trespasses(other));
  return rival ? { ...entry, code: atPlace(`it imports from another entry, ${rival.path}`, { file: path }) } : entry;
}

interface Contents {
  readonly found: readonly Submission[];
  /** The files and folders that gave no entry, but could have been meant as one. */
  readonly passedOver: readonly string[];
}

/** The entries of a class folder: each loose strategy file, and the strategies in each student's folder. */
function choose(classFolder: string, candidates: readonly Candidate[]): Contents {
  // Only a student's own files can make a helper of one, or importing a rival would take it out of the contest.
  const isAbove = ({ path: upper }: Candidate, { path }: Candidate): boolean =>
    relative(classFolder, dirname(upper)) !== '' && isWithin(dirname(upper), path);
  const isHelper = (file: Candidate): boolean =>
    candidates.some(
      (other) =>
        imports(other, file.path) && !imports(file, other.path) && (isAbove(other, file) || file.error !== null),
    );
  const mains = candidates.filter((file) => !isHelper(file));
  const isAside = (file: Candidate): boolean =>
    mains.some((other) => isAbove(other, file) && SET_ASIDE.test(nameFrom(dirname(other.path), file.path)));
  const groups = new Map<Candidate, Candidate[]>();
  for (const file of mains.filter((one) => !isAside(one))) {
    const [top = file] = mains
      .filter((other) => isAbove(other, file))
      .sort((a, b) => dirname(a.path).length - dirname(b.path).length);
    groups.set(top, [...(groups.get(top) ?? []), file]);
  }
  // Strategies that lie side by side, and all play, are each marked. That takes no guess.
  const entries = [...groups].flatMap(([top, files]) =>
    files.length === 1 || files.every(({ path, error }) => error === null && dirname(path) === dirname(top.path))
      ? files
      : [undecided(files)],
  );
  const used = entries.flatMap(({ path, code }) => [
    path,
    ...(typeof code === 'string' ? [] : Object.keys(code.sources).map((name) => join(dirname(path), name))),
  ]);
  const served = new Set(used.map((path) => partOf(classFolder, path)));
  const unserved = listing(classFolder).filter((path) => !served.has(path) && !/\.(json|board)$/i.test(path));
  const misnamed = new Map(
    unserved.flatMap((part) =>
      misnamedIn(part)
        .slice(0, 1)
        .map((path) => [part, path]),
    ),
  );
  const unmarked = Array.from(misnamed.values(), (path) => ({
    path,
    folder: dirname(path),
    code: atPlace('its name must end in .ts or .js; take off the last ending, which an editor may have added', {
      file: path,
    }),
  }));
  return {
    found: [...entries.map((entry) => withoutRivals(entry, entries)), ...unmarked],
    passedOver: [...unserved.filter((part) => !misnamed.has(part)), ...mains.filter(isAside).map(({ path }) => path)],
  };
}

export async function submissionsIn(classFolders: readonly string[]): Promise<Contents[]> {
  const lane = new ProcessLane(kindNamed(ARENA_GAME) as Kind, () => {});
  const contents: Contents[] = [];
  try {
    for (const folder of classFolders) {
      const candidates: Candidate[] = [];
      for (const file of await filesOfClass(folder)) candidates.push(...[(await examine(lane, file)) ?? []].flat());
      contents.push(choose(folder, candidates));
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
  let parts = paths.map((path) => path.replace(/\.[cm]?[jt]s(\.\w+)?$/i, '').split(sep));
  while (parts.length > 0 && parts.every((one) => one.length > 1 && one[0] === parts[0][0]))
    parts = parts.map((one) => one.slice(1));
  return parts.map((own, nth) => {
    const starts = own.map((_, length) => own.slice(0, length + 1).join('/'));
    const free = (name: string, length: number): boolean =>
      !taken.has(name) && parts.every((other) => other === own || other.slice(0, length + 1).join('/') !== name);
    return starts.find(free) || paths[nth];
  });
}
