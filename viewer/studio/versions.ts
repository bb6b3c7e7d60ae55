import * as v from 'valibot';
import { Shelf } from '../shared/shelf.js';
import type { Work } from './store.js';

const count = v.pipe(v.number(), v.safeInteger());
const text = v.optional(v.string());
const VERSION = v.object({
  id: v.string(),
  code: v.string(),
  /** When it was last changed or scored, in milliseconds since 1970; 0 or 1 if that is not known. */
  time: v.number(),
  /** Only a draft has this: the code that its page began with. */
  base: v.optional(v.string()),
  score: v.optional(
    v.object({ wins: count, forfeits: count, games: count, seed: count, board: v.string(), assignment: text }),
  ),
});

/** Code that has been scored, or a draft. Typing changes a draft; Open, Start again and Restore begin a new one. */
export type Version = v.InferOutput<typeof VERSION>;

const newId = (): string => `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;

/** Every version of one strategy. Each is stored apart, so that no tab writes over another's. */
export class Versions {
  readonly shelf: Shelf<Version>;

  constructor(key: string, { code, base, scored, before }: Work, linked: boolean) {
    this.shelf = new Shelf(`sandtable studio ${key}/`, VERSION);
    // Stored work of format 1 has these three in place of versions.
    const stored = [{ code: before }, { code: scored }, { code: linked ? undefined : code, base: base ?? '' }];
    for (const [time, one] of stored.entries())
      if (one.code !== undefined && !this.shelf.get(`v1-${time}`))
        this.save({ ...one, code: one.code, id: `v1-${time}`, time });
  }

  /** The oldest is first. */
  get all(): Version[] {
    return this.shelf.all().sort((a, b) => a.time - b.time);
  }

  get scored(): Version[] {
    return this.all.filter(({ base }) => base === undefined);
  }

  save(version: Version): Version {
    this.shelf.put(version.id, version);
    return version;
  }

  newDraft(code: string, base: string): Version {
    return this.save({ id: newId(), code, base, time: Date.now() });
  }

  /** Scoring the same code in the same way again only moves it to the end. */
  addScore(code: string, score: NonNullable<Version['score']>): void {
    const same = this.scored.find(
      (one) => one.code === code && JSON.stringify(one.score ?? score) === JSON.stringify(score),
    );
    this.save({ id: same?.id ?? newId(), code, score, time: Date.now() });
  }

  /** What to measure this code against: the latest other code that forfeited no game, since a typo is no yardstick. */
  lastBefore(code: string): Version | undefined {
    return this.scored.findLast((one) => one.code !== code && !one.score?.forfeits);
  }
}
