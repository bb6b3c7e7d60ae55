import { basename, extname, resolve } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { messageOf, show } from '../../input/show.js';
import { userLocation } from '../../input/user-location.js';
import type { UserModule } from '../../input/user-module.js';
import { readText } from '../files/read-text.js';

const MAX_SOURCE_BYTES = 2 ** 20;
const SOURCE = /^\.[cm]?[jt]s$/i;

/** As with any import, a file is run once in each worker. */
const imported = new Map<string, Promise<UserModule>>();

/** Names that module loaders probe for, which must read as absent. */
const PROBED = new Set(['then', 'default', '__esModule', 'toJSON']);

/**
 * A module whose unknown names throw, where jiti would make a misspelt import `undefined`.
 * The proxy is only the prototype, so real names stay as fast as any property.
 */
function strict(name: string, module: object): object {
  const unknown = new Proxy(
    {},
    {
      get(target: object, key: string | symbol): unknown {
        if (typeof key === 'symbol' || PROBED.has(key) || key in target) return Reflect.get(target, key);
        throw new Error(`${name} has no export ${show(key)}; it has ${Object.keys(module).join(', ')}`);
      },
    },
  );
  return Object.setPrototypeOf({ ...module }, unknown);
}

export function isSourceFile(file: string): boolean {
  return SOURCE.test(extname(file));
}

export function readSource(file: string): string {
  const source = readText(file, 'a source file', MAX_SOURCE_BYTES);
  if (!isSourceFile(file)) throw new InputError('the name must end in .ts, .js, .mts, .mjs, .cts or .cjs', { file });
  return source;
}

function loadError(file: string, name: string, thrown: unknown): InputError {
  const message = messageOf(thrown);
  const syntax = /^\w*Error: (.*?)\s*\n\s*(.*):(\d+):(\d+)\s*$/s.exec(message);
  if (syntax) {
    const [, cause, where, line, column] = syntax;
    const place = { file: resolve(where) === resolve(file) ? name : basename(where), line: +line, column: +column + 1 };
    return new InputError(`syntax error: ${cause.split('\n')[0].trim()}`, place);
  }
  const location = userLocation(thrown);
  return new InputError(`cannot load it: ${message.split('\n')[0]}${location ? ` (${location})` : ''}`, { file: name });
}

/**
 * Runs a user's TypeScript or JavaScript file and gives its exports. The file can be in any folder:
 * its imports of `sandtable` get this very copy of the library. Messages call it `name`.
 */
export function importUserModule(file: string, name: string): Promise<UserModule> {
  const key = JSON.stringify([file, name]);
  const exports = imported.get(key) ?? evaluate(file, name);
  imported.set(key, exports);
  return exports;
}

async function evaluate(file: string, name: string): Promise<UserModule> {
  const source = readSource(file);
  const [{ createJiti }, modules] = await Promise.all([import('jiti'), libraryModules()]);
  const jiti = createJiti(resolve(file), {
    virtualModules: Object.fromEntries(Object.entries(modules).map(([id, module]) => [id, strict(id, module)])),
    interopDefault: false,
    moduleCache: true,
    fsCache: false,
  });
  try {
    const options = { filename: resolve(file), async: true, forceTranspile: true };
    return { name, exports: ((await jiti.evalModule(source, options)) ?? {}) as UserModule['exports'] };
  } catch (thrown) {
    throw loadError(file, name, thrown);
  }
}

/** The package's entry points, by the name that users import. */
export async function libraryModules(): Promise<Record<string, object>> {
  return {
    sandtable: await import('../../index.js'),
    'sandtable/wargame': await import('../../wargame/index.js'),
    'sandtable/zombies': await import('../../zombies/index.js'),
    'sandtable/experiment': await import('../index.js'),
  };
}
