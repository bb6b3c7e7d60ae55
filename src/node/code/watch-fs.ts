import programs from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { fileURLToPath } from 'node:url';
import { built } from '../installation.js';
import { isFolder, type ReadRecord, stampOf } from './reads.js';

type Use = (record: ReadRecord, path: string, rest: readonly unknown[]) => void;

const LIBRARY = built();
/** The state of the machine, and code that Node loads: installed packages are identified in the bundle. */
const NO_DATA = /^\/(proc|sys)\/|[\\/]node_modules[\\/].*(\.[cm]?js|\.map|package\.json)$/;

const read: Use = (record, path) => record.read(path);
const write: Use = (record, path) => record.wrote(path);
const seek: Use = (record, path) => record.sought(path);
/** A file's size and times follow its content. */
const inspect: Use = (record, path) => (isFolder(path) ? seek : read)(record, path, []);
const list: Use = (record, path, [options]) => record.read(path, Object(options).recursive ? '/**' : '/');
const copy: Use = (record, path, [to]) => {
  record.read(path, isFolder(path) ? '/**' : '');
  const target = pathIn(to);
  if (target !== undefined) record.wrote(target);
};

/** Each name stands for its three forms: with a callback, `Sync`, and in `fs.promises`. */
const USES: Readonly<Record<string, Use>> = {
  readFile: read,
  createReadStream: read,
  openAsBlob: read,
  open(record, path, [flags = 'r']) {
    const { O_WRONLY, O_RDWR, O_TRUNC } = fs.constants;
    const text = typeof flags === 'string' ? flags : 'r';
    const bits = typeof flags === 'number' ? flags : 0;
    if (/^r|a.*\+/.test(text) && (bits & (O_WRONLY | O_TRUNC)) === 0) record.read(path);
    if (/[wa+]/.test(text) || (bits & (O_WRONLY | O_RDWR)) !== 0) record.wrote(path);
  },
  readdir: list,
  opendir: list,
  exists: seek,
  access: seek,
  stat: inspect,
  lstat: inspect,
  writeFile: write,
  appendFile: write,
  createWriteStream: write,
  mkdir: (record, path) => stampOf(path) === null && record.wrote(path),
  rm: write,
  unlink: write,
  rename: copy,
  copyFile: copy,
  cp: copy,
};

function pathIn(given: unknown): string | undefined {
  if (given instanceof URL) return given.protocol === 'file:' ? fileURLToPath(given) : undefined;
  return typeof given === 'string' || given instanceof Buffer ? String(given) : undefined;
}

/** Replaces a function by one that calls `around` with the call to make. */
function wrap(owner: object, key: string, around: (args: unknown[], call: () => unknown) => unknown): void {
  const original: unknown = Reflect.get(owner, key);
  if (typeof original !== 'function') return;
  const apply = (target: typeof original, self: unknown, args: unknown[]): unknown =>
    around(args, () => Reflect.apply(target, self, args));
  Reflect.set(owner, key, new Proxy(original, { apply }));
}

/** From now on, tells the `current` record of every file that this thread uses through node:fs. */
export function watchFiles(current: () => ReadRecord | undefined): void {
  // Node's functions call one another, and so does the record. Only the user's own call counts.
  let inside = false;
  for (const [name, use] of Object.entries(USES)) {
    const around = ([given, ...rest]: unknown[], call: () => unknown): unknown => {
      if (inside) return call();
      inside = true;
      try {
        const [record, path] = [current(), pathIn(given)];
        if (record && path && !path.startsWith(LIBRARY) && !NO_DATA.test(path)) use(record, path, rest);
        return call();
      } finally {
        inside = false;
      }
    };
    wrap(fs, name, around);
    wrap(fs, `${name}Sync`, around);
    wrap(fs.promises, name, around);
  }
  for (const name of ['execSync', 'execFileSync', 'spawnSync']) {
    wrap(programs, name, (_args, call) => {
      const from = Date.now();
      try {
        return call();
      } finally {
        current()?.ranProgram(from);
      }
    });
  }
  syncBuiltinESMExports();
}
