import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readText } from '../files/read-text.js';
import { readSource } from './user-module.js';

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"\n]*)['"]/g;
const MAX_IMPORT_BYTES = 64 * 2 ** 20;

function importedFile(from: string, specifier: string): string | undefined {
  const path = resolve(dirname(from), specifier);
  const endings = ['', '.js', '.mjs', '.cjs', '.ts', '.mts', '.json', '/index.js', '/index.ts'];
  const candidates = [...endings.map((ending) => path + ending), path.replace(/js$/, 'ts')];
  return candidates.find((candidate) => {
    try {
      return statSync(candidate).isFile();
    } catch {
      return false;
    }
  });
}

/**
 * Identifies a user's code by its content, with all that it imports by relative path. Line ends do not count,
 * so a checkout on Windows matches. Installed packages, and files that it reads as it runs, are not covered.
 */
export function sourceHash(file: string): string {
  const hash = createHash('sha256');
  const files = new Set([resolve(file)]);
  for (const path of files) {
    const text = path === resolve(file) ? readSource(file) : readText(path, 'an imported file', MAX_IMPORT_BYTES);
    hash.update(JSON.stringify(text.replaceAll('\r\n', '\n')));
    for (const [, specifier] of text.matchAll(RELATIVE_IMPORT)) {
      const imported = importedFile(path, specifier);
      if (imported !== undefined) files.add(imported);
    }
  }
  return hash.digest('hex');
}
