import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { ReadRecord } from './reads.js';

type Use = (record: ReadRecord, path: string, rest: readonly unknown[]) => void;

const WRITING = fs.constants.O_WRONLY | fs.constants.O_CREAT | fs.constants.O_TRUNC;
const LIBRARY = fileURLToPath(new URL('../..', import.meta.url));
/** The state of the machine, and code that Node loads: installed packages are identified in the bundle. */
const NO_DATA = /^\/(proc|sys|dev)\/|[\\/]node_modules[\\/].*(\.[cm]?js|\.map|package\.json)$/;

const read: Use = (record, path) => record.read(path);
const write: Use = (record, path) => record.wrote(path);
const seek: Use = (record, path) => record.sought(path);
const move: Use = (record, _path, [to]) => typeof to === 'string' && record.wrote(to);

/** Each name stands for its three forms: with a callback, `Sync`, and in `fs.promises`. */
const USES: Readonly<Record<string, Use>> = {
  readFile: read,
  createReadStream: read,
  openAsBlob: read,
  open(record, path, [flags]) {
    const writing = typeof flags === 'number' ? flags & WRITING : typeof flags === 'string' && /[wa]/.test(flags);
    (writing ? write : read)(record, path, []);
  },
  readdir: (record, path) => record.read(path, true),
  opendir: (record, path) => record.read(path, true),
  exists: seek,
  access: seek,
  stat: seek,
  writeFile: write,
  appendFile: write,
  createWriteStream: write,
  mkdir: write,
  rename: move,
  copyFile: move,
};

/** From now on, tells the `current` record of every file that this thread uses through node:fs. */
export function watchFiles(current: () => ReadRecord | undefined): void {
  for (const [name, use] of Object.entries(USES)) {
    const notice = ([given, ...rest]: readonly unknown[]): void => {
      const record = current();
      const isPath = typeof given === 'string' || given instanceof Buffer;
      const path = given instanceof URL && given.protocol === 'file:' ? fileURLToPath(given) : isPath && String(given);
      if (record && path && !path.startsWith(LIBRARY) && !NO_DATA.test(path)) use(record, path, rest);
    };
    for (const [owner, key] of [
      [fs, name],
      [fs, `${name}Sync`],
      [fs.promises, name],
    ] as const) {
      const original: unknown = Reflect.get(owner, key);
      if (typeof original !== 'function') continue;
      const apply = (target: typeof original, self: unknown, args: unknown[]): unknown => {
        notice(args);
        return Reflect.apply(target, self, args);
      };
      Reflect.set(owner, key, new Proxy(original, { apply }));
    }
  }
  syncBuiltinESMExports();
}
