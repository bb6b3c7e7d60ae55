/** A stream keeps the luck of this many means apart. Distributions with further means share the last. */
const MEANS_A_STREAM = 4;
/** A run reports this many streams by name, and adds up the rest. */
const NAMED_STREAMS = 16;

/** What tells how busy a simulation is. */
export interface Crowd {
  /** How many of its processes are under way. */
  readonly living: number;
}

/**
 * How lucky some draws were: their sum, less the sum of their true means. Whatever decides when to draw, and from which
 * distribution, its expected value is 0.
 */
export class Luck {
  sum = -0;
  /** The same, with each draw weighted by the crowd at its time, since luck matters most when it is busy. */
  weighted = -0;

  constructor(
    readonly mean: number,
    private readonly crowd: Crowd,
  ) {}

  /** Counts a draw, and gives it back. */
  add(value: number, mean: number): number {
    this.sum += value - mean;
    this.weighted += (value - mean) * this.crowd.living;
    return value;
  }
}

/** The luck of one stream, kept apart for the first few means that its distributions have. */
export class StreamLuck {
  private readonly all: Luck[] = [];
  private final: number[] | null = null;
  readonly #crowd: Crowd;

  constructor(crowd: Crowd) {
    this.#crowd = crowd;
  }

  /** Draws without a finite mean are not counted. */
  of(mean: number): Luck {
    const { all } = this;
    if (!Number.isFinite(mean)) return new Luck(mean, this.#crowd);
    for (const luck of all) if (luck.mean === mean) return luck;
    if (all.length < MEANS_A_STREAM) all.push(new Luck(mean, this.#crowd));
    return all[all.length - 1];
  }

  /** Once a stream has been wound back, the model may know its draws before it makes them, so they no longer count. */
  stop(): void {
    this.final = this.sums();
  }

  sums(): number[] {
    if (this.final !== null) return this.final;
    const sums: number[] = [];
    for (const { sum, weighted } of this.all) sums.push(sum, weighted);
    return sums;
  }
}

// Strategies can reach these classes, and must not be able to change how the game draws.
Object.freeze(Luck.prototype);
Object.freeze(StreamLuck.prototype);

/** The luck of a run, by a key for each sum. */
export function luckOf(streams: ReadonlyMap<string, { readonly luck: StreamLuck }>): Record<string, number> {
  const sums: Record<string, number> = {};
  let count = 0;
  for (const [name, { luck }] of streams) {
    const own = luck.sums();
    const suffix = own.length > 0 && count++ < NAMED_STREAMS ? ` ${name.slice(0, 40)}` : '+';
    for (let nth = 0; nth < own.length; nth++)
      if (own[nth] !== 0 && Math.abs(own[nth]) < 1e30) sums[nth + suffix] = (sums[nth + suffix] ?? 0) + own[nth];
  }
  return sums;
}
