/** Kept here, since the worker's globals are cut down to those of an entry's realm. */
const clock = performance;

/** The clock is read about once a millisecond, and at least once in so many turns. */
const MOST_TURNS = 8192;
/** How long it looks on, once the time is up, to see which loops are turning. */
const LOOKING_MS = 100;

/** Stops a game that takes too long from inside, which tells the line of its endless loop. */
export class LoopGuard {
  /** The line of the loop that it has stopped, if it has. */
  culprit: number | null = null;
  private deadline = Infinity;
  private turns = 1;
  private looked = 0;
  /** For the line of each loop that has turned since the deadline, how many calls deep it is. */
  private readonly depths = new Map<number, number>();

  constructor(
    private readonly seconds: number,
    private readonly reason: string,
  ) {
    Reflect.set(Error, 'stackTraceLimit', 100);
  }

  begin(): void {
    this.deadline = clock.now() + 1000 * this.seconds;
    this.culprit = null;
    this.depths.clear();
  }

  /** Each loop of the file at `url` calls this. It gives the number of turns, of any loops, before the next call. */
  look(url: string, line: number): number {
    const now = clock.now();
    const late = now - this.deadline;
    this.turns = now - this.looked < 1 ? Math.min(MOST_TURNS, 2 * this.turns) : 1;
    this.looked = now;
    if (late < 0) return this.turns;
    if (!this.depths.has(line)) this.depths.set(line, String(new Error().stack).split('\n').length);
    if (late < LOOKING_MS) return 0;
    // All the loops that still turn are inside the endless one, so it is the least deep, and of those the first.
    this.culprit ??= [...this.depths].sort(([a, deep], [b, other]) => deep - other || a - b)[0][0];
    throw Object.assign(new Error(this.reason), { stack: `    at ${url}:${this.culprit}:1` });
  }
}
