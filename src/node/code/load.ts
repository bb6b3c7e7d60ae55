import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../input/input-error.js';
import { loadFailure, type UserModule, userModule } from '../../input/user-module.js';
import { named, withSources } from './frames.js';

/** Bundles import this, for the packages that they `require`. */
export const require = createRequire(import.meta.url);

/** What a file of a bundle gets for `import.meta`. */
export function metaOf(filename: string): object {
  const url = pathToFileURL(filename).href;
  const resolve = (name: string): string =>
    name.startsWith('.') ? new URL(name, url).href : pathToFileURL(createRequire(url).resolve(name)).href;
  return { url, filename, dirname: dirname(filename), resolve, require: createRequire(url) };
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
