#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../input/input-error.js';
import { program } from './program.js';
import { tell } from './terminal.js';

// A reader such as `head` may close the pipe early; that is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    if (stream === process.stdout) process.exit();
  });
}

try {
  await program().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof InputError) {
    tell(`error: ${error.message}`);
    process.exitCode = 2;
  } else {
    throw error;
  }
}
