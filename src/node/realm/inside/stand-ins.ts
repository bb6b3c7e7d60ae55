import clone from '@ungap/structured-clone';
import { Buffer } from 'buffer/';
import EventEmitter from 'events/events.js';
import { CRYPTO, PRINTING } from '../../../wargame/contest/builtins.js';
import { format, inspect } from '../../../wargame/contest/printing.js';
import { assertions, deeplyEqual } from './assertions.js';
import type { Outside } from './door.js';
import type { Call } from './files.js';
import { fileModules } from './files.js';

type Module = Readonly<Record<string, unknown>>;

interface StandIns {
  readonly globals: Module;
  builtin(name: string): unknown;
  metaOf(filename: string): object;
  requireFrom(file: unknown): (name: string) => unknown;
}

/** Any other name on such a module is a function that says why it cannot be used. */
function refusing(name: string, offered: Module): Module {
  const get = (target: object, key: string | symbol): unknown => {
    if (typeof key === 'symbol' || key in target || ['then', '__esModule', 'toJSON'].includes(key))
      return Reflect.get(target, key);
    return function refused(): never {
      throw new Error(`a strategy cannot use ${key} of node:${name}; it can read files, and print with console.log`);
    };
  };
  return Object.setPrototypeOf({ ...offered }, new Proxy({}, { get }));
}

/** What a contestant has in place of Node: it can read files and print, and nothing else reaches outside its realm. */
export function standIns(outside: Outside, library: Readonly<Record<string, Module>>): StandIns {
  const { parse, stringify } = JSON;
  const call: Call = (name, ...args) => {
    const { value, error, code } = parse(outside.call(name, stringify(args)));
    if (error === undefined) return value;
    throw Object.assign(new Error(error), { code });
  };
  const { cwd, sep, platform, env } = call<{ cwd: string; sep: string; platform: string; env: object }>('system');
  const files = fileModules(call, sep);
  const print = (...values: unknown[]): void => outside.print(format(...values));
  const stream = { write: (text: unknown) => outside.print(String(text)) ?? true };
  const performance = { now: () => call<number>('now') };
  const hrtime = ([seconds, nanoseconds] = [0, 0]): number[] => {
    const since = Math.round(1e6 * performance.now()) - 1e9 * seconds - nanoseconds;
    return [Math.floor(since / 1e9), since % 1e9];
  };
  hrtime.bigint = (): bigint => BigInt(Math.round(1e6 * performance.now()));
  const createHash = (algorithm: string): object => {
    const parts = [''];
    const hash = {
      update: (data: string) => parts.push(Buffer.from(data).toString('latin1')) && hash,
      digest(encoding?: string): unknown {
        const digest = Buffer.from(call<string>('hash', algorithm, parts.join('')), 'hex');
        return encoding ? digest.toString(encoding) : digest;
      },
    };
    return hash;
  };
  const exit = (): never => {
    throw new Error('it called process.exit()');
  };
  const process = {
    env,
    platform,
    argv: [],
    versions: {},
    hrtime,
    cwd: () => cwd,
    stdout: stream,
    stderr: stream,
    exit,
  };
  const printing = PRINTING.map((name) => [name, print]);
  const console = Object.assign(globalThis.console, Object.fromEntries(printing));
  class TextDecoder {
    decode(bytes: Uint8Array): string {
      return Buffer.from(bytes)
        .toString()
        .replace(/^\uFEFF/, '');
    }
  }
  class TextEncoder {
    encode(text: string): Uint8Array {
      return Buffer.from(text);
    }
  }

  const builtin = (name: string): unknown =>
    name === 'events'
      ? EventEmitter
      : /^assert(\/strict)?$/.test(name)
        ? assertions()
        : refusing(name, modules[name] ?? {});
  const requireFrom =
    (file: unknown) =>
    (name: string): unknown => {
      if (Object.hasOwn(library, name)) return library[name];
      if (!/^[./]/.test(name)) return builtin(name.replace(/^node:/, ''));
      if (!name.endsWith('.json'))
        throw new Error(
          `a strategy can load ${name} only by an import whose name is written out, and not by createRequire`,
        );
      const own = /^file:/.test(String(file)) ? call('fileURLToPath', String(file)) : file;
      return parse(call('read', call('resolve', call('dirname', own), name), 'utf8'));
    };
  const modules: Readonly<Record<string, Module>> = {
    ...files,
    buffer: { Buffer },
    console,
    module: { createRequire: requireFrom },
    perf_hooks: { performance },
    process,
    crypto: { createHash },
    util: { isDeepStrictEqual: deeplyEqual, format, inspect, TextDecoder, TextEncoder },
  };
  /** A game has no real time, so a timer never fires. */
  const timers = ['setTimeout', 'setInterval', 'setImmediate', 'clearTimeout', 'clearInterval', 'clearImmediate'];
  return {
    globals: {
      ...Object.fromEntries(timers.map((name) => [name, () => 0])),
      ...{ Buffer, TextDecoder, TextEncoder, performance, process },
      URL: files.url.URL,
      crypto: CRYPTO,
      atob: (text: string) => Buffer.from(text, 'base64').toString('latin1'),
      btoa: (text: string) => Buffer.from(text, 'latin1').toString('base64'),
      global: globalThis,
      queueMicrotask: (task: () => void) => void Promise.resolve().then(task),
      structuredClone: (value: unknown) => clone(value),
    },
    builtin,
    metaOf: (filename) => ({
      url: call('pathToFileURL', filename),
      filename,
      dirname: call('dirname', filename),
      env,
    }),
    requireFrom,
  };
}
