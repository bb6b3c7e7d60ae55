import { join } from 'node:path';
import { built, PACKAGE_FOLDER } from '../installation.js';

const PERMISSION = process.allowedNodeEnvironmentFlags.has('--permission')
  ? '--permission'
  : '--experimental-permission';

/** Node's flags for a thread that can read only Sandtable's own code. It can write nothing, and start nothing. */
export const CONFINED = [
  PERMISSION,
  `--allow-fs-read=${built('*')}`,
  `--allow-fs-read=${join(PACKAGE_FOLDER, 'package.json')}`,
  '--no-warnings',
];

/**
 * How to start the process that holds entries' realms. Should an entry ever get out of its realm, it finds no
 * environment and no files, and cannot turn text into code. Only the main thread, which runs no entry, may start threads.
 */
export const CONFINED_PROCESS = {
  env: {},
  // From version 24, Node lets a thread read the working folder.
  cwd: built(),
  execArgv: [...CONFINED, '--allow-worker', '--disallow-code-generation-from-strings'],
};
