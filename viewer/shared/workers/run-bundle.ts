import { InputError } from '../../../src/input/input-error.js';
import { type Origins, originsIn } from '../../../src/input/origins.js';
import { INLINE_MAP } from '../../../src/input/source-map.js';
import { mapStacksWith } from '../../../src/input/user-location.js';
import { loadFailure, type UserModule, userModule } from '../../../src/input/user-module.js';
import { LIBRARY } from '../../../src/library.js';

// biome-ignore lint/security/noGlobalEval: a worker's whole job is to run the user's code
const globalEval = eval;

/** The files that this worker has run, and the source map of each. A stack trace names a bundle by its index here. */
const [files, bundles]: [string[], Origins[]] = [[], []];

/**
 * Runs the bundle of a user's file, and gives its exports. The bundle can use the names in `given`. Errors name
 * their lines in the bundle's sources. Throws an InputError if the file does not load.
 */
export async function runBundle(file: string, code: string, given: Record<string, unknown> = {}): Promise<UserModule> {
  const origins = originsIn(code);
  if (!files.includes(file)) files.push(file);
  bundles[files.indexOf(file)] = origins;
  mapStacksWith((stack) =>
    stack.replace(/sandtable-bundle-(\d+):(\d+):(\d+)/g, (_, nth, line, column) => {
      const origin = bundles[nth](Number(line) - 2, Number(column) - 1);
      return origin === null ? 'node:bundle' : `/${origin.file}:${origin.line}:1`;
    }),
  );
  let exports: UserModule['exports'] = {};
  const names = {
    ...given,
    __library: (name: string, key: string): unknown => LIBRARY[name][key],
    __deliver(own: UserModule['exports']): void {
      exports = own;
    },
  };
  // The bundle begins on a line of its own, so that its columns are those of its source map.
  const body = `'use strict';\n${code.slice(0, code.lastIndexOf(INLINE_MAP))}\n`;
  try {
    const program = globalEval(
      `(async function (${Object.keys(names)}) { ${body}})\n//# sourceURL=sandtable-bundle-${files.indexOf(file)}`,
    );
    await program(...Object.values(names));
  } catch (thrown) {
    throw new InputError(loadFailure(thrown), { file });
  }
  return userModule(file, exports);
}
