import { isBuiltin } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { Linker } from '../code/bundle.js';
import { ENTRY_POINTS } from '../code/library.js';
import { misspeltExports } from '../code/misspelt.js';
import { checkReadable } from './services.js';

/** For a contestant: one script with its packages in it, which gets all else from the realm's `require`. */
export const REALM_LINKER: Linker = {
  name: 'realm',
  options: { conditions: [], charset: 'utf8', supported: { 'dynamic-import': false } },
  admit: checkReadable,
  async library(name, misspelt) {
    const names = Object.keys(await import(ENTRY_POINTS[name]));
    const exports = names.map(
      (one) => `export const ${one} = /* @__PURE__ */ __library(${JSON.stringify(name)}, '${one}');`,
    );
    return [...exports, ...misspeltExports(name, misspelt, names)].join('\n');
  },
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
