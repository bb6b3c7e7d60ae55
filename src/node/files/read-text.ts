import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { decodeText } from '../../input/decode-text.js';
import { InputError } from '../../input/input-error.js';
import { byteSize } from '../../input/show.js';
import { fileError } from './file-error.js';

export function readText(file: string, what: string, limit: number): string {
  return decodeText(readBytes(file, what, limit));
}

/** Reads a file or a pipe, refusing one of more than `limit` bytes without reading it all. */
export function readBytes(file: string, what: string, limit: number): Uint8Array {
  const tooLarge = new InputError(`${what} is at most ${byteSize(limit)}`, { file });
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const { size } = fstatSync(descriptor);
    if (size > limit) throw tooLarge;
    const chunks: Buffer[] = [];
    for (let total = 0; ; ) {
      const chunk = Buffer.allocUnsafe(total < size ? size : 65536);
      const count = readSync(descriptor, chunk);
      if (count === 0) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      total += count;
      if (total > limit) throw tooLarge;
      chunks.push(chunk.subarray(0, count));
    }
  } catch (error) {
    throw fileError(file, 'read', error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
