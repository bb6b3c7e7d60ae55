import { createRequire, register } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../input/input-error.js';
import type { UserModule } from '../../input/user-module.js';
import { loadFailure, userModule } from '../../input/user-module.js';
import { named, withSources } from './frames.js';
import { ENTRY_POINTS, libraryModules } from './library.js';
import { readImport, readSource } from './source.js';

/** Bundles import this, for the packages that they `require`. */
export const require = createRequire(import.meta.url);

/** What a file of a bundle gets for `import.meta`. */
export function metaOf(filename: string): object {
  const url = pathToFileURL(filename).href;
  const resolve = (name: string): string =>
    name.startsWith('.') ? new URL(name, url).href : pathToFileURL(createRequire(url).resolve(name)).href;
  return { url, filename, dirname: dirname(filename), env: process.env, resolve };
}

/**
 * Loads a file that cannot be bundled, such as one that works out what to import as it runs. Its files are then read
 * like data, so a change to one stops the experiment.
 */
export async function loadInPlace(entry: string, files: readonly string[]): Promise<unknown> {
  // Node's own loader reads unseen.
  for (const file of files) readImport(file);
  // jiti leaves JavaScript helpers to Node, which has to be told of this copy of the library too.
  const hook = `const own = ${JSON.stringify(ENTRY_POINTS)};
    export const resolve = (name, context, next) => next(Object.hasOwn(own, name) ? own[name] : name, context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
  const [{ createJiti }, virtualModules] = await Promise.all([import('jiti'), libraryModules()]);
  const jiti = createJiti(entry, { virtualModules, interopDefault: false, fsCache: false });
  const exports = await jiti.evalModule(readSource(entry), { filename: entry, async: true, forceTranspile: true });
  return typeof exports === 'function' ? { default: exports } : (exports ?? {});
}

/** Runs the code of a bundle that was linked for Node, and gives its file's exports. Messages call it `name`. */
export async function loadBundle(code: string, folder: string, name: string): Promise<UserModule> {
  Error.prepareStackTrace = (error, frames): string =>
    withSources([Error.prototype.toString.call(error), ...frames].join('\n    at '));
  // The text of a bundled function can call this, and a model may evaluate that text again.
  Object.defineProperty(globalThis, '__name', { value: (target: unknown) => target, configurable: true });
  try {
    const { default: own } = await import(
      `data:text/javascript;base64,${Buffer.from(named(code, folder)).toString('base64')}`
    );
    return userModule(name, own);
  } catch (thrown) {
    throw new InputError(loadFailure(thrown).replace(/data:text\S*/, name), { file: name });
  }
}
