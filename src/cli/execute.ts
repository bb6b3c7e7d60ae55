import { CommanderError } from 'commander';
import { InputError } from '../input/input-error.js';
import { fileError } from '../node/files/file-error.js';
import { program } from './program.js';
import { tell } from './terminal.js';

/** Lets the command go on whatever becomes of its output, since it may still have files to write. */
export function guardOutput(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', () => {});
  process.stdout.once('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early; that is no failure.
    if (error.code === 'EPIPE') return;
    tell(`error: ${fileError('the standard output', 'write to', error).message}`);
    process.once('exit', () => {
      process.exitCode = 2;
    });
  });
}

/** Runs the command that these words name. Bad input gets one line of error, and the exit code 2. */
export async function execute(words: readonly string[]): Promise<void> {
  try {
    await program().parseAsync(words, { from: 'user' });
  } catch (error) {
    if (error instanceof InputError) tell(`error: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
