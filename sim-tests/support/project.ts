import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, repoFile, workspace } from './cli.js';

/** A user's project, with the built package installed and the examples beside these files. */
export function project(files: Record<string, string>) {
  const space = workspace({
    'package.json': '{ "type": "module" }',
    'calls.csv': repoFile('examples/calls.csv'),
    ...files,
  });
  mkdirSync(space.path('node_modules'));
  symlinkSync(ROOT, space.path('node_modules/sandtable'), 'junction');
  symlinkSync(join(ROOT, 'examples'), space.path('examples'), 'junction');
  const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: space.dir, encoding: 'utf8' });
  const options = ['--strict', '--module', 'nodenext', '--target', 'es2022'];
  return {
    ...space,
    node,
    /** Compiles the files to JavaScript, and gives the compiler's complaints. */
    compile: () => node(join(ROOT, 'node_modules/typescript/bin/tsc'), ...options, ...Object.keys(files)).stdout,
  };
}
