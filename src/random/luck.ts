/** A stream keeps the luck of this many means apart. Distributions with further means share the last. */
const MEANS_A_STREAM = 4;
/** A run reports this many streams by name, and adds up the rest. */
const NAMED_STREAMS = 16;
/** Larger sums are left out, so that their squares stay finite. */
const MOST = 1e30;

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
  /** How far from its mean a draw of observed values can lie. 0 for any other distribution, whose tail shows in its draws. */
  reach = 0;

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

  /** The luck of a distribution of observed values, which lie within `reach` of their mean. */
  ofObserved(mean: number, reach: number): Luck {
    const luck = this.of(mean);
    luck.reach = Math.max(luck.reach, reach);
    return luck;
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

  /** The reach of the draws behind the sum at this index of `sums`. */
  reachOf(index: number): number {
    return this.all[index >> 1].reach;
  }

  /** For each mean: the plain sum, and then the weighted one. */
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

/** How lucky a run was. */
export interface RunLuck {
  /** Sums of its draws less their means, whose expected values are 0. */
  readonly luck: Readonly<Record<string, number>>;
  /** For each plain sum of observed values: the most that one draw could have added to it, or taken from it. */
  readonly reach?: Readonly<Record<string, number>>;
}

/** The key of the plain sum that has the same draws as the sum with this key. */
export const plainKeyOf = (key: string): string => key.replace(/^\d/, (digit) => String(Number(digit) & ~1));

export function luckOf(streams: ReadonlyMap<string, { readonly luck: StreamLuck }>): RunLuck {
  const sums: Record<string, number> = {};
  let reach: Record<string, number> | undefined;
  let count = 0;
  for (const [name, { luck }] of streams) {
    const own = luck.sums();
    const suffix = own.length > 0 && count++ < NAMED_STREAMS ? ` ${name.slice(0, 40)}` : '+';
    for (let nth = 0; nth < own.length; nth++) {
      if (own[nth] === 0 || !(Math.abs(own[nth]) < MOST)) continue;
      const key = nth + suffix;
      sums[key] = (sums[key] ?? 0) + own[nth];
      if (nth % 2 === 1 || luck.reachOf(nth) === 0) continue;
      reach ??= {};
      reach[key] = Math.min(MOST, Math.max(reach[key] ?? 0, luck.reachOf(nth)));
    }
  }
  return reach ? { luck: sums, reach } : { luck: sums };
}
