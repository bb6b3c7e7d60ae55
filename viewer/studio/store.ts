import * as v from 'valibot';

const text = v.optional(v.string());
const number = v.optional(v.pipe(v.number(), v.safeInteger()));
/** Later versions of the studio read what this one has stored, so a field never changes its meaning. */
const WORK = v.object({
  code: text,
  /** What the code is based on: the text of the file, or else what the page began with. */
  base: v.optional(v.nullable(v.string())),
  board: text,
  /** The code that was scored last, and the other code that was scored before that. */
  scored: text,
  before: text,
  gameSeed: number,
  seed: number,
  games: number,
});

export type Work = v.InferOutput<typeof WORK>;

/** The work on one strategy, as the browser keeps it. */
export class Store {
  /** False once the browser has refused to keep it. */
  keeps = true;
  private readonly key: string;
  private own: Work = {};

  constructor(key: string) {
    this.key = `sandtable studio ${key}`;
    this.save({});
  }

  /** The work as it is now, whichever tab changed it last. */
  get work(): Work {
    try {
      if (this.keeps) this.own = v.parse(WORK, JSON.parse(localStorage.getItem(this.key) ?? '{}'));
    } catch {
      // There is no storage, or it holds something else. The next save tells which.
    }
    return this.own;
  }

  save(changes: Work): void {
    this.own = { ...this.work, ...changes };
    try {
      localStorage.setItem(this.key, JSON.stringify(this.own));
      this.keeps = true;
    } catch {
      this.keeps = false;
    }
  }

  /** Hears of changes that another tab makes. */
  onChange(listener: (work: Work) => void): void {
    addEventListener('storage', ({ key }) => key === this.key && listener(this.work));
  }
}
