import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path, { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { InputError } from '../../input/input-error.js';
import { byteSize } from '../../input/show.js';
import { isCheckpoint } from '../checkpoint/manifest.js';
import type { ReadRecord } from '../code/reads.js';
import { PATH_FUNCTIONS } from './inside/door.js';

const MAX_FILE_BYTES = 64 * 2 ** 20;

/** The seed is on the command line and in the checkpoint, so those are the places that a contestant may not read. */
export function checkReadable(file: string): void {
  const real = realpathSync(file);
  if (/^\/(proc|sys|dev)(\/|$)/.test(real) || isCheckpoint(dirname(real)))
    throw new InputError("a strategy may not read the system's state or an experiment's folder", { file });
}

/** All that a contestant's realm can have done outside it. Arguments and results are plain data. */
export function services(record: ReadRecord): Readonly<Record<string, (...args: string[]) => unknown>> {
  return {
    ...Object.fromEntries(PATH_FUNCTIONS.map((name) => [name, path[name] as (...args: string[]) => unknown])),
    read(file, encoding) {
      if (!existsSync(file)) record.read(file);
      checkReadable(file);
      const stats = statSync(file);
      if (!stats.isFile() || stats.size > MAX_FILE_BYTES)
        throw new InputError(`a strategy can read only plain files of up to ${byteSize(MAX_FILE_BYTES)}`, { file });
      record.read(file);
      return readFileSync(file, encoding as BufferEncoding);
    },
    list(folder) {
      checkReadable(folder);
      record.read(folder, '/');
      return readdirSync(folder).sort();
    },
    stat(file) {
      record.sought(file);
      checkReadable(file);
      const stats = statSync(file);
      return { size: stats.size, mtimeMs: stats.mtimeMs, file: stats.isFile(), folder: stats.isDirectory() };
    },
    url(address, base) {
      const { href, protocol, pathname, search, hash } = new URL(address, base ?? undefined);
      return { href, protocol, pathname, search, hash };
    },
    fileURLToPath: (address) => fileURLToPath(address),
    pathToFileURL: (file) => pathToFileURL(file).href,
    system: () => ({
      cwd: process.cwd(),
      sep: path.sep,
      platform: process.platform,
      // npm puts the command line of a script in its own variables.
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name))),
    }),
    hash: (algorithm, bytes) => createHash(algorithm).update(bytes, 'latin1').digest('hex'),
    now: () => performance.now(),
  };
}
