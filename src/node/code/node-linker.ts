import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { joined } from '../joined.js';
import type { Linker } from './bundle.js';
import { ENTRY_POINTS } from './library.js';
import { misspeltExports } from './misspelt.js';
import { readImport } from './source.js';

const SUPPORT = JSON.stringify(joined('load'));
const PACKAGE = /^(.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+))[\\/]/;

/**
 * Leaves installed packages for Node to load, since they may have native parts or files of their own. One that builds
 * on Sandtable is bundled, or it would find a second copy of the library.
 */
function packages(depend: (name: string, text: string) => void): Plugin {
  return {
    name: 'packages',
    setup({ onResolve, resolve }) {
      onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData, namespace }) => {
        if (isBuiltin(path) || namespace === 'node') return { path, external: true };
        if (path.startsWith('file:')) return { path: fileURLToPath(path) };
        if (pluginData !== undefined) return undefined;
        const found = await resolve(path, { kind, resolveDir, importer, pluginData: packages });
        const [, root, name] = PACKAGE.exec(found.path) ?? [];
        if (root === undefined || /\.([cm]?tsx?|json)$/.test(found.path)) return undefined;
        const manifest = existsSync(join(root, 'package.json')) ? readImport(join(root, 'package.json')) : '';
        if (/"sandtable"\s*:/.test(manifest)) return undefined;
        depend(`the package ${name.replace('\\', '/')}`, manifest);
        depend(`the module ${path}`, readImport(found.path));
        return { path: kind === 'require-call' ? found.path : pathToFileURL(found.path).href, external: true };
      });
    },
  };
}

/** For code that runs as an ordinary module of Node, on this very copy of the library. */
export const NODE_LINKER: Linker = {
  name: 'node',
  options: {
    conditions: [],
    banner: {
      js: `import { metaOf as __metaOf, require } from ${SUPPORT}; let __own; const __deliver = (own) => { __own = own; }; export { __own as default };`,
    },
  },
  review: async (code, hasPackages) => (await import('./dropped-generator.js')).droppedGenerators(code, hasPackages),
  unbundled: (entry, files) =>
    `import { loadInPlace } from ${SUPPORT}; export default await loadInPlace(${JSON.stringify(entry)}, ${JSON.stringify(files)});`,
  async library(name, misspelt) {
    const names = Object.keys(await import(ENTRY_POINTS[name]));
    return [
      `export { ${names.join(', ')} } from ${JSON.stringify(ENTRY_POINTS[name])};`,
      ...misspeltExports(name, misspelt, names),
    ].join('\n');
  },
  plugin: packages,
};
