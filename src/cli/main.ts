#!/usr/bin/env node
import { fileError } from '../node/files/file-error.js';
import { execute } from './execute.js';
import { tell } from './terminal.js';

// The command goes on whatever becomes of its output, since it may still have files to write.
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

await execute(process.argv.slice(2));
