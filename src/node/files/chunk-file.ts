import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Stored } from '../../experiment/plan.js';
import { CHUNK_PREFIX, chunkLength } from '../../log/chunk.js';
import { fileError } from './file-error.js';

// Taken now, because a worker replaces these in order to watch what a model reads.
const { closeSync, mkdirSync, openSync, readSync, unlinkSync, writeSync } = fs;

const PIECE = 2 ** 20;

function readAt(descriptor: number, from: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  for (let got = 0; got < length; ) {
    const count = readSync(descriptor, bytes, got, length - got, from + got);
    if (count === 0) throw new Error('it is cut short');
    got += count;
  }
  return bytes;
}

/** A new file for the tables and series of runs, which only its maker writes to. */
export class ChunkFile {
  readonly name = randomUUID();
  private readonly descriptor: number;

  /** A `scratch` file has no name on the disk, so it is gone however its process ends. */
  constructor(
    private readonly folder: string,
    scratch = false,
  ) {
    try {
      mkdirSync(folder, { recursive: true });
      this.descriptor = openSync(join(folder, this.name), 'wx+');
      if (scratch) unlinkSync(join(folder, this.name));
    } catch (error) {
      throw fileError(folder, 'write to', error);
    }
  }

  write(bytes: Uint8Array, at: number): void {
    try {
      for (let sent = 0; sent < bytes.length; )
        sent += writeSync(this.descriptor, bytes, sent, bytes.length - sent, at + sent);
    } catch (error) {
      throw fileError(this.folder, 'write to', error);
    }
  }

  read(from: number, length: number): Uint8Array {
    return readAt(this.descriptor, from, length);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

function* stretches(
  folder: string,
  stored: Stored,
  lengthAt: (descriptor: number, at: number) => number,
): Generator<Buffer> {
  const path = join(folder, stored.file);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    for (let at = stored.from; at < stored.to; ) {
      const bytes = readAt(descriptor, at, Math.min(stored.to - at, lengthAt(descriptor, at)));
      at += bytes.length;
      yield bytes;
    }
  } catch (error) {
    throw fileError(path, 'read', error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** What a run has stored, in pieces of a size that is easy to pass around. */
export function piecesOf(folder: string, stored: Stored): Iterable<Buffer> {
  return stretches(folder, stored, () => PIECE);
}

export function chunksOf(folder: string, stored: Stored): Iterable<Uint8Array> {
  return stretches(folder, stored, (descriptor, at) => chunkLength(readAt(descriptor, at, CHUNK_PREFIX)));
}

/** Whether what a run has stored is all there, and unchanged. */
export function isIntact(folder: string, stored: Stored): boolean {
  let check = 0;
  try {
    for (const piece of piecesOf(folder, stored)) check = crc32(piece, check);
  } catch {
    return false;
  }
  return check === stored.check;
}
