import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError } from '../../input/input-error.js';
import { MAX_SOURCE_BYTES } from '../../input/user-module.js';
import { readText } from '../files/read-text.js';

const MAX_IMPORT_BYTES = 64 * 2 ** 20;
const SOURCE = /^\.[cm]?[jt]s$/i;

export function isSourceFile(file: string): boolean {
  return SOURCE.test(extname(file));
}

/** The text of a model's or a strategy's own file. */
export function readSource(file: string): string {
  const source = readText(file, 'a source file', MAX_SOURCE_BYTES);
  if (!isSourceFile(file)) throw new InputError('the name must end in .ts, .js, .mts, .mjs, .cts or .cjs', { file });
  return source;
}

export function readImport(file: string): string {
  return readText(file, 'an imported file', MAX_IMPORT_BYTES);
}

/** Line ends do not count, so a checkout on Windows matches. */
export function textHash(text: string): string {
  return createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex');
}

/** The TypeScript file that a JavaScript file is the compilation of, if that lies beside it. */
export function typeScriptOf(file: string): string | undefined {
  const source = file.replace(/\.([cm]?)js$/, '.$1ts');
  return source !== file && existsSync(source) ? source : undefined;
}
