import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isCheckpoint } from '../checkpoint/manifest.js';
import { handedLibrary } from './library.js';
import type { Linker } from './linker.js';
import { isWithin } from './paths.js';

/** The real `node_modules` folders in which the imports of a folder's files are looked for. */
function packageFolders(folder: string): string[] {
  const own = join(folder, 'node_modules');
  const here = existsSync(own) && basename(realpathSync(own)) === 'node_modules' ? [realpathSync(own)] : [];
  return dirname(folder) === folder ? here : [...here, ...packageFolders(dirname(folder))];
}

/**
 * For a contest's entry: one script with its packages in it. It can import only what is in `folder`, and installed
 * packages. esbuild resolves links, so it is the real place of a file that counts.
 */
export function realmLinker(folder: string): Linker {
  const allowed = existsSync(folder) ? [realpathSync(folder), ...packageFolders(realpathSync(folder))] : [];
  return {
    name: 'realm',
    options: { platform: 'browser', charset: 'utf8', define: { 'import.meta': '{}' } },
    library: handedLibrary,
    objection(file) {
      // A checkpoint has the seed in it.
      if (isCheckpoint(dirname(file))) return "a strategy cannot import from an experiment's folder";
      if (allowed.some((one) => isWithin(one, file))) return undefined;
      return `a strategy can use only installed packages and the files in its own folder, ${folder}; this one lies outside, or is a link that leads outside`;
    },
    lacks: (what) => `a strategy cannot import ${what}, since it runs without Node; to use data, import a JSON file`,
  };
}
