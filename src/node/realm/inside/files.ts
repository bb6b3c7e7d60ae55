import { Buffer } from 'buffer/';
import { PATH_FUNCTIONS } from './door.js';

/** Asks for a service, and throws its error as one of this realm. */
export type Call = <Result>(name: string, ...args: unknown[]) => Result;

type Encoding = string | { encoding?: string | null } | null | undefined;

/** Node's URL, path and reading of files, as far as a strategy needs them to find and read its own. */
export function fileModules(
  call: Call,
  sep: string,
): Record<'fs' | 'fs/promises' | 'path' | 'url', Record<string, unknown>> {
  class URL {
    declare readonly href: string;

    constructor(address: unknown, base?: unknown) {
      Object.assign(this, call('url', String(address), base === undefined ? null : String(base)));
    }

    toString(): string {
      return this.href;
    }
  }
  const fileURLToPath = (address: unknown): string => call('fileURLToPath', String(address));
  const pathOf = (file: unknown): string => (file instanceof URL ? fileURLToPath(file) : String(file));

  function readFileSync(file: unknown, options?: Encoding): string | Buffer {
    const encoding = typeof options === 'string' ? options : options?.encoding;
    const text = call<string>('read', pathOf(file), encoding ?? 'latin1');
    return encoding ? text : Buffer.from(text, 'latin1');
  }
  function statSync(file: unknown): object {
    const stats = call<{ size: number; file: boolean; folder: boolean }>('stat', pathOf(file));
    return { size: stats.size, isFile: () => stats.file, isDirectory: () => stats.folder };
  }
  function existsSync(file: unknown): boolean {
    try {
      return Boolean(statSync(file));
    } catch {
      return false;
    }
  }
  const readdirSync = (folder: unknown): string[] => call('list', pathOf(folder));
  const promises = {
    readFile: async (file: unknown, options?: Encoding) => readFileSync(file, options),
    readdir: async (folder: unknown) => readdirSync(folder),
    stat: async (file: unknown) => statSync(file),
  };
  const path = PATH_FUNCTIONS.map((name) => [name, (...args: unknown[]) => call(name, ...args)]);
  return {
    fs: { readFileSync, readdirSync, statSync, existsSync, promises },
    'fs/promises': promises,
    path: { sep, ...Object.fromEntries(path) },
    url: { URL, fileURLToPath, pathToFileURL: (file: string) => new URL(call('pathToFileURL', file)) },
  };
}
