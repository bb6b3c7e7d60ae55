import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathWord, shellCommand } from '../../experiment/replay-command.js';
import { plain } from '../../input/show.js';
import { writeStarter } from '../../node/files/write-starter.js';
import { PACKAGE_FOLDER } from '../../node/installation.js';
import { print } from '../terminal.js';

function typesResolve(file: string): boolean {
  try {
    return Boolean(createRequire(resolve(file)).resolve('sandtable/wargame'));
  } catch {
    return false;
  }
}

export function warNew(file: string): void {
  writeStarter(file);
  const path = pathWord(file);
  print(`Wrote ${plain(file)}. Watch it play, and then measure it:`);
  print(`  ${shellCommand(['sandtable', 'war', 'play', '--strategy', path, '--view'])}`);
  print(`  ${shellCommand(['sandtable', 'war', 'arena', path, 'rush', 'champion'])}`);
  if (typesResolve(file)) return;
  print('For types and completion in your editor, run this once:');
  print(
    `  ${shellCommand(['npm', 'install', '--ignore-scripts', '--prefix', pathWord(dirname(file)), PACKAGE_FOLDER])}`,
  );
}
