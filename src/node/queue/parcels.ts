import { randomUUID } from 'node:crypto';
import type { Row, Stored } from '../../experiment/plan.js';
import { ChunkFile, isIntact, piecesOf } from '../files/chunk-file.js';
import type { Link } from './link.js';
import { parcelKey } from './protocol.js';

const storedIn = (rows: readonly Row[]): Stored[] => rows.flatMap((row) => ('outcome' in row && row.stored) || []);

/** Puts the tables and series of a batch into Redis, a piece at a time. Gives the parcel's name, if there are any. */
export async function sendParcel(
  link: Link,
  experiment: string,
  folder: string,
  rows: readonly Row[],
): Promise<string | undefined> {
  const [all, parcel] = [storedIn(rows), randomUUID()];
  let [pieces, size]: [Buffer[], number] = [[], 0];
  for (const stored of all) {
    for (const piece of piecesOf(folder, stored)) {
      if (size >= 2 ** 19) {
        await link.commands.rpush(parcelKey(experiment, parcel), Buffer.concat(pieces));
        [pieces, size] = [[], 0];
      }
      pieces.push(piece);
      size += piece.length;
    }
  }
  if (size > 0) await link.commands.rpush(parcelKey(experiment, parcel), Buffer.concat(pieces));
  return all.length > 0 ? parcel : undefined;
}

/** Takes parcels out of Redis, and into a file of the checkpoint. */
export class ParcelStore {
  private file: ChunkFile | undefined;
  private size = 0;
  private closed = false;

  constructor(
    private readonly link: Link,
    private readonly experiment: string,
    private readonly folder: string,
  ) {}

  /** The rows, with the new places of their tables. Null if a part was lost on the way. */
  async receive(parcel: string, rows: readonly Row[]): Promise<Row[] | null> {
    if (this.closed) return null;
    this.file ??= new ChunkFile(this.folder);
    const { file } = this;
    let at = this.size;
    // The room is taken first, since several parcels can be on their way.
    const placed = rows.map((row) => {
      if (!('outcome' in row) || !row.stored) return row;
      const from = this.size;
      this.size += row.stored.to - row.stored.from;
      return { ...row, stored: { ...row.stored, file: file.name, from, to: this.size } };
    });
    for (const end = this.size; at < end; ) {
      const piece = await this.link.commands.lpopBuffer(parcelKey(this.experiment, parcel)).catch(() => null);
      if (piece === null || at + piece.length > end || this.closed) return null;
      file.write(piece, at);
      at += piece.length;
    }
    return storedIn(placed).every((stored) => isIntact(this.folder, stored)) ? placed : null;
  }

  close(): void {
    this.closed = true;
    this.file?.close();
  }
}
