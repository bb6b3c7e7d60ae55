import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { starter } from '../../wargame/starter.js';
import { fileError } from './file-error.js';
import { writeAtomic } from './write-atomic.js';

/** Writes a first strategy to a new file. */
export function writeStarter(file: string): void {
  if (!/\.m?[jt]s$/.test(file)) throw new InputError('the name must end in .ts or .js', { file });
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, '', { flag: 'wx' }); // Takes the name, or fails if anything has it.
  } catch (error) {
    throw fileError(file, 'create', error);
  }
  writeAtomic(file, starter(file.endsWith('ts')));
}
