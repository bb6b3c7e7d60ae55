import clone from '@ungap/structured-clone';
import { Buffer } from 'buffer/';
import inspectObject from 'object-inspect';
import { PieceView } from '../../../wargame/piece-view.js';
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

/** A piece's figures are in getters, which only its JSON shows. */
function inspect(value: unknown): string {
  const plain = (one: unknown): unknown => (one instanceof PieceView ? one.toJSON() : one);
  return inspectObject(Array.isArray(value) ? value.map(plain) : plain(value), { depth: 4 });
}

function format(...values: unknown[]): string {
  const text = (value: unknown): string => (typeof value === 'string' ? value : inspect(value));
  const [first, ...rest] = values;
  if (typeof first !== 'string') return values.map(text).join(' ');
  const filled = first.replace(/%[sdifjoO]/g, (mark) => (rest.length > 0 ? text(rest.shift()) : mark));
  return [filled, ...rest.map(text)].join(' ');
}

function assertions(): unknown {
  const ok = (passed: unknown, message = 'an assertion failed'): void => {
    if (!passed) throw new Error(message);
  };
  const compare = (same: boolean, view: (value: unknown) => unknown) => (a: unknown, b: unknown, message?: string) =>
    ok((view(a) === view(b)) === same, message ?? `${inspect(a)} is ${same ? 'not ' : ''}${inspect(b)}`);
  const [equal, notEqual, deepEqual] = [
    compare(true, (one) => one),
    compare(false, (one) => one),
    compare(true, inspect),
  ];
  const fail = (message?: string): void => ok(false, message);
  const strict = { strictEqual: equal, notStrictEqual: notEqual, deepStrictEqual: deepEqual };
  return Object.assign(ok, { ok, fail, equal, notEqual, deepEqual, ...strict, strict: ok });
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
  const exit = (): never => {
    throw new Error('it called process.exit()');
  };
  const process = { env, platform, argv: [], versions: {}, cwd: () => cwd, stdout: stream, stderr: stream, exit };
  const printing = ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table', 'trace'].map((name) => [name, print]);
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
    /^assert(\/strict)?$/.test(name) ? assertions() : refusing(name, modules[name] ?? {});
  const requireFrom =
    (file: unknown) =>
    (name: string): unknown => {
      if (Object.hasOwn(library, name)) return library[name];
      if (!/^[./]/.test(name)) return builtin(name.replace(/^node:/, ''));
      if (!name.endsWith('.json'))
        throw new Error(`a strategy can load ${name} only by an import whose name is written out`);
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
    util: { format, inspect, TextDecoder, TextEncoder },
  };
  /** A game has no real time, so a timer never fires. */
  const timers = ['setTimeout', 'setInterval', 'setImmediate', 'clearTimeout', 'clearInterval', 'clearImmediate'];
  const getRandomValues = (array: Uint32Array): Uint32Array =>
    array.set(array.map(() => Math.random() * 2 ** 32)) ?? array;
  return {
    globals: {
      ...Object.fromEntries(timers.map((name) => [name, () => 0])),
      ...{ Buffer, TextDecoder, TextEncoder, performance, process },
      URL: files.url.URL,
      crypto: { getRandomValues },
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
