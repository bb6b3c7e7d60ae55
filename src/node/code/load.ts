import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { createJiti, Jiti } from 'jiti';
import { InputError } from '../../input/input-error.js';
import type { UserModule } from '../../input/user-module.js';
import { loadFailure, userModule } from '../../input/user-module.js';
import { named, withSources } from './frames.js';
import { ENTRY_POINTS } from './library.js';

/** Bundles import this, for the packages that they `require`. */
export const require = createRequire(import.meta.url);

/** What a file of a bundle gets for `import.meta`, and for imports whose names are only known as it runs. */
export function metaOf(filename: string): object {
  let jiti: Jiti | undefined;
  const loader = (): Jiti => {
    const virtualModules = Object.fromEntries(
      Object.entries(ENTRY_POINTS).map(([name, url]) => [name, require(fileURLToPath(url))]),
    );
    const options = { virtualModules, interopDefault: false, fsCache: false };
    return (require('jiti').createJiti as typeof createJiti)(filename, options);
  };
  const lazy = (): Jiti => {
    jiti ??= loader();
    return jiti;
  };
  const load = (name: string): unknown => lazy()(String(name));
  return {
    url: pathToFileURL(filename).href,
    filename,
    dirname: dirname(filename),
    env: process.env,
    resolve: (name: string) =>
      name.startsWith('.') ? new URL(name, pathToFileURL(filename)).href : lazy().esmResolve(name),
    require: Object.assign(load, { resolve: createRequire(filename).resolve }),
  };
}

/** Runs the code of a bundle that was linked for Node, and gives its file's exports. Messages call it `name`. */
export async function loadBundle(code: string, folder: string, name: string): Promise<UserModule> {
  Error.prepareStackTrace = (error, frames): string =>
    withSources([Error.prototype.toString.call(error), ...frames].join('\n    at '));
  try {
    const { default: own } = await import(
      `data:text/javascript;base64,${Buffer.from(named(code, folder)).toString('base64')}`
    );
    return userModule(name, own);
  } catch (thrown) {
    throw new InputError(loadFailure(thrown).replace(/data:text\S*/, name), { file: name });
  }
}
