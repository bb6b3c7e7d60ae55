/** The clock is read once in so many turns of any loop. */
const TURNS = 200;
/** How long it looks on, once the time is up, to see which loops are turning. */
const LOOKING_MS = 100;

/** Stops a game that takes too long from inside, which tells the line of its endless loop. */
export class LoopGuard {
  /** The line of the loop that it has stopped, if it has. */
  culprit: number | null = null;
  private deadline = Infinity;
  private fuel = TURNS;
  /** For the line of each loop that has turned since the deadline, how many calls deep it is. */
  private readonly depths = new Map<number, number>();

  constructor(
    private readonly seconds: number,
    private readonly reason: string,
  ) {}

  begin(): void {
    this.deadline = performance.now() + 1000 * this.seconds;
    this.culprit = null;
    this.depths.clear();
  }

  /** The function that the loops of the file at `url` call on each turn. */
  forFile(url: string): (line: number) => void {
    return (line) => {
      if (--this.fuel <= 0) this.look(url, line);
    };
  }

  private look(url: string, line: number): void {
    const late = performance.now() - this.deadline;
    this.fuel = late < 0 ? TURNS : 0;
    if (late < 0) return;
    if (!this.depths.has(line)) this.depths.set(line, String(new Error().stack).split('\n').length);
    if (late < LOOKING_MS) return;
    // All the loops that still turn are inside the endless one, so it is the least deep, and of those the first.
    this.culprit ??= [...this.depths].sort(([a, deep], [b, other]) => deep - other || a - b)[0][0];
    throw Object.assign(new Error(this.reason), { stack: `    at ${url}:${this.culprit}:1` });
  }
}
