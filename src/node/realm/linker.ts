import { isBuiltin } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Linker } from '../code/bundle.js';
import { handedLibrary } from '../code/library.js';
import { checkReadable } from './services.js';

/** For a contestant: one script with its packages in it, which gets all else from the realm's `require`. */
export const REALM_LINKER: Linker = {
  name: 'realm',
  options: { conditions: [], charset: 'utf8', supported: { 'dynamic-import': false } },
  admit: checkReadable,
  library: handedLibrary,
  plugin: () => ({
    name: 'builtins',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^[^./]/ }, ({ path }) => {
        if (isBuiltin(path)) return { path: path.replace(/^node:/, ''), namespace: 'node' };
        return path.startsWith('file:') ? { path: fileURLToPath(path) } : undefined;
      });
      onLoad({ filter: /./, namespace: 'node' }, ({ path }) => ({
        contents: `module.exports = __builtin(${JSON.stringify(path)});`,
      }));
    },
  }),
};
