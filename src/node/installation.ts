import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of this copy of the package. The build puts this code into dist/chunks/. */
export const PACKAGE_FOLDER = resolve(fileURLToPath(new URL('../..', import.meta.url)));
export const VERSION: string = JSON.parse(readFileSync(join(PACKAGE_FOLDER, 'package.json'), 'utf8')).version;

/** The path of a file that scripts/build.js makes, or of the folder that holds them all. */
export const built = (name = ''): string => join(PACKAGE_FOLDER, 'dist', name);
