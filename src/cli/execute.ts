import { CommanderError } from 'commander';
import { InputError } from '../input/input-error.js';
import { program } from './program.js';
import { tell } from './terminal.js';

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
