import { InputError } from '../../../src/input/input-error.js';
import { INLINE_MAP } from '../../../src/input/source-map.js';
import { mapStacksWith } from '../../../src/input/user-location.js';
import { loadFailure, type UserModule, userModule } from '../../../src/input/user-module.js';
import { LIBRARY } from '../../../src/library.js';
import { type Origins, originsIn } from '../source-map.js';

// biome-ignore lint/security/noGlobalEval: a worker's whole job is to run the user's code
const globalEval = eval;

/**
 * Runs the bundle of a user's file, and gives its exports. The bundle can use the names in `given`. From now on,
 * errors name their lines in this bundle's sources. Throws an InputError if the file does not load.
 */
export async function runBundle(file: string, code: string, given: Record<string, unknown> = {}): Promise<UserModule> {
  const origins: Origins = originsIn(code);
  mapStacksWith((stack) =>
    stack.replace(/sandtable-bundle:(\d+):(\d+)/g, (_, line, column) => {
      const origin = origins(Number(line) - 1, Number(column) - 1);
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
    const program = globalEval(`(async function (${Object.keys(names)}) { ${body}})\n//# sourceURL=sandtable-bundle`);
    await program(...Object.values(names));
  } catch (thrown) {
    throw new InputError(loadFailure(thrown), { file });
  }
  return userModule(file, exports);
}
