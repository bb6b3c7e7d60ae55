import * as v from 'valibot';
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
  /** In format 1: the code that was scored last, and the other code that was scored before that. */
  scored: text,
  before: text,
  gameSeed: number,
  seed: number,
  games: number,
});

export type Work = v.InferOutput<typeof WORK>;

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

  /** Hears of changes that another tab makes. */
  onChange(listener: (work: Work) => void): void {
    this.shelf.onChange((name) => name === this.key && listener(this.work));
  }
}
