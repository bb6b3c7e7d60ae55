/** A stream keeps this many sums. Distributions with further means share the last. */
const SUMS_A_STREAM = 4;
/** A run reports this many streams by name, and adds up the rest. */
const NAMED_STREAMS = 24;

/**
 * How lucky some draws were: their sum, less the sum of their true means. Whatever decides when to draw, and from which
 * distribution, its expected value is 0.
 */
export class Luck {
  sum = -0;

  constructor(readonly mean: number) {}

  /** Counts a draw, and gives it back. */
  add(value: number, mean: number): number {
    this.sum += value - mean;
    return value;
  }
}

/** The luck of one stream, kept apart for the first few means that its distributions have. */
export class StreamLuck {
  private readonly all: Luck[] = [];
  private final: number[] | null = null;

  /** Draws without a finite mean are not counted. */
  of(mean: number): Luck {
    const { all } = this;
    if (!Number.isFinite(mean)) return new Luck(mean);
    for (const luck of all) if (luck.mean === mean) return luck;
    if (all.length < SUMS_A_STREAM) all.push(new Luck(mean));
    return all[all.length - 1];
  }

  /** Once a stream has been wound back, the model may know its draws before it makes them, so they no longer count. */
  stop(): void {
    this.final = this.sums();
  }

  sums(): number[] {
    return this.final ?? this.all.map(({ sum }) => sum);
  }
}

// Strategies can reach these classes, and must not be able to change how the game draws.
Object.freeze(Luck.prototype);
Object.freeze(StreamLuck.prototype);

/** The luck of a run, by a key for each sum. It is rounded, to keep saved runs small. */
export function luckOf(streams: ReadonlyMap<string, { readonly luck: StreamLuck }>): Record<string, number> {
  const sums: Record<string, number> = {};
  let count = 0;
  for (const [name, { luck }] of streams) {
    const own = luck.sums();
    const suffix = own.length > 0 && count++ < NAMED_STREAMS ? ` ${name.slice(0, 40)}` : '+';
    for (let nth = 0; nth < own.length; nth++)
      if (own[nth] !== 0 && Math.abs(own[nth]) < 1e30)
        sums[nth + suffix] = (sums[nth + suffix] ?? 0) + Math.fround(own[nth]);
  }
  return sums;
}
