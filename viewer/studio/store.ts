import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import type { SetWork } from '../../src/wargame/contest/studio-content.js';
import { Shelf } from '../shared/shelf.js';

const text = v.optional(v.string());
const number = v.optional(v.pipe(v.number(), v.safeInteger()));
/** Later versions of the studio read what this one has stored, so a field never changes its meaning. */
const WORK = v.object({
  /** For a studio that edits a file. Any other keeps its code as drafts, among the versions. */
  code: text,
  /** What the code is based on: the text of the file, or else what the page began with. */
  base: v.optional(v.nullable(v.string())),
  board: text,
  /** The boards that Undo brings back. The latest is last. */
  earlierBoards: v.optional(v.array(v.string())),
  /** The key of the assignment that those boards were painted for. Every other assignment has a store of its own for boards. */
  assignment: text,
  /** In format 1: the code that was scored last, and the other code that was scored before that. */
  scored: text,
  before: text,
  gameSeed: number,
  seed: number,
  games: number,
});

export type Work = v.InferOutput<typeof WORK>;

/** Tells one assignment from another, by its boards, rules and opponent. */
export function assignmentKey({ boards, rules, against }: SetWork): string {
  const parts = [boards.map(({ text }) => text), rules?.text, against?.hash ?? against?.name];
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(parts)))).slice(0, 16);
}

/** The work on one strategy, as the browser keeps it. */
export class Store {
  private readonly shelf = new Shelf<Work>('sandtable studio ', WORK);

  constructor(private readonly key: string) {}

  get work(): Work {
    return this.shelf.get(this.key) ?? {};
  }

  save(changes: Work): void {
    this.shelf.put(this.key, { ...this.work, ...changes });
  }

  /** Where an assignment's painted board is kept. Two handouts can share a file's name, and so its code, but never a board. */
  forBoard(work: SetWork): Store {
    const assignment = assignmentKey(work);
    if (this.work.assignment === undefined) this.save({ assignment });
    return this.work.assignment === assignment ? this : new Store(`${this.key} for ${assignment}`);
  }

  /** Hears of changes that another tab makes. */
  onChange(listener: (work: Work) => void): void {
    this.shelf.onChange((name) => name === this.key && listener(this.work));
  }
}
