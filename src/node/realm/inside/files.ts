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
    const stats = call<{ size: number; mtimeMs: number; file: boolean; folder: boolean }>('stat', pathOf(file));
    return { size: stats.size, mtimeMs: stats.mtimeMs, isFile: () => stats.file, isDirectory: () => stats.folder };
  }
  function existsSync(file: unknown): boolean {
    try {
      return Boolean(statSync(file));
    } catch {
      return false;
    }
  }
  function readdirSync(folder: unknown, options?: { withFileTypes?: boolean; recursive?: boolean }): unknown[] {
    if (options?.recursive) throw new Error('a strategy can list only one folder at a time');
    const names = call<string[]>('list', pathOf(folder));
    return options?.withFileTypes
      ? names.map((name) => ({ name, ...statSync(call('join', pathOf(folder), name)) }))
      : names;
  }
  const promises = {
    readFile: async (file: unknown, options?: Encoding) => readFileSync(file, options),
    readdir: async (...given: Parameters<typeof readdirSync>) => readdirSync(...given),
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
