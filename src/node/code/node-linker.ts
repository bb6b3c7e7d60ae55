import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { OnLoadResult, Plugin } from 'esbuild';
import { LANGUAGE, loaderOf } from '../../input/language.js';
import { built } from '../installation.js';
import { transform } from './esbuild.js';
import { ENTRY_POINTS, exportsOf } from './library.js';
import type { Linker } from './linker.js';
import { readImport } from './source.js';

const SUPPORT = JSON.stringify(pathToFileURL(built('node/code/load.js')).href);
const PACKAGE = /^(.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+))[\\/]/;
const OWN_PLACE = /\bimport\s*\.\s*meta\b|\b__(dir|file)name\b|\brequire\s*\.\s*resolve\b/;

/** A file that asks where it is gets the answer for its own place, and not the bundle's. */
async function placed(file: string, text: string): Promise<OnLoadResult | undefined> {
  const loader = loaderOf(file);
  if (loader === 'json' || !OWN_PLACE.test(text)) return undefined;
  const { code } = await transform(text, {
    ...LANGUAGE,
    keepNames: false,
    loader,
    sourcefile: basename(file),
    banner: `const __meta = __metaOf(${JSON.stringify(file)});`,
    define: {
      'import.meta': '__meta',
      __dirname: '__meta.dirname',
      __filename: '__meta.filename',
      'require.resolve': '__meta.require.resolve',
    },
  }).catch(() => ({ code: null })); // The bundler will find the same mistake, and knows its place.
  return code === null ? undefined : { contents: code, loader: 'js' };
}

/**
 * Leaves installed packages for Node to load, since they may have native parts or files of their own. One that builds
 * on Sandtable is bundled, or it would find a second copy of the library.
 */
const packages: NonNullable<Linker['plugin']> = ({ depend }): Plugin => ({
  name: 'packages',
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData, namespace }) => {
      if (isBuiltin(path) || namespace === 'node') return { path, external: true };
      if (path.startsWith('file:')) return { path: fileURLToPath(path) };
      if (pluginData !== undefined) return undefined;
      const found = await resolve(path, { kind, resolveDir, importer, pluginData: packages });
      // A package that is only imported as the code runs may be missing, and fail only then.
      if (found.errors.length > 0 && kind !== 'import-statement') return { path, external: true };
      const [, root, name] = PACKAGE.exec(found.path) ?? [];
      if (root === undefined || /\.([cm]?tsx?|json)$/.test(found.path)) return undefined;
      const manifest = existsSync(join(root, 'package.json')) ? readImport(join(root, 'package.json')) : '';
      if (/"sandtable"\s*:/.test(manifest)) return undefined;
      depend(`the package ${name.replace('\\', '/')}`, manifest);
      depend(`the module ${path}`, readImport(found.path));
      return { path: kind === 'require-call' ? found.path : pathToFileURL(found.path).href, external: true };
    });
  },
});

/** For code that runs as an ordinary module of Node, on this very copy of the library. */
export const NODE_LINKER: Linker = {
  name: 'node',
  options: {
    platform: 'node',
    conditions: [],
    banner: {
      js: `import { metaOf as __metaOf, require } from ${SUPPORT}; let __own; const __deliver = (own) => { __own = own; }; export { __own as default };`,
    },
  },
  library: async (name) =>
    `export { ${(await exportsOf(name)).join(', ')} } from ${JSON.stringify(ENTRY_POINTS[name])};`,
  adapt: placed,
  review: async (code, hasPackages) => (await import('./dropped-generator.js')).droppedGenerators(code, hasPackages),
  plugin: packages,
};
