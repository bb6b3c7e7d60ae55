import type { Trace } from './task.js';

/** Two activities run side by side if they overlap this often. Far less will do if either of them can come first. */
const [OFTEN, SOMETIMES, LEAST_OVERLAPS] = [0.1, 0.003, 3];
/** They also do if a task of one lies within a task of the other this often. Clocks that disagree do not cause that. */
const NESTED = 0.01;
/** A task is compared with at most this many that start before it. */
const NEARBY = 50;

/** Activities that run side by side. Each branch is a stretch of its own, and can hold further splits. */
export interface Split {
  readonly branches: readonly Stretch[];
}

/** Activities that follow one another, each with the split that it lies in, or null. */
export type Stretch = ReadonlyMap<string, Split | null>;

type Relation = (a: string, b: string) => boolean;

/** The groups of items that a relation links, directly or through others. */
export function components<Item>(items: readonly Item[], linked: (a: Item, b: Item) => boolean): Item[][] {
  const left = new Set(items);
  return items.flatMap((item) => {
    if (!left.delete(item)) return [];
    const group = [item];
    for (const member of group)
      for (const other of left) if (linked(member, other) && left.delete(other)) group.push(other);
    return [group];
  });
}

/** How each pair of activities is related in the cases that have both. */
class PairCounts {
  private readonly indexes: Map<string, number>;
  private readonly together: Float64Array;
  private readonly overlaps: Float64Array;
  /** How often the second begins and ends while the first is under way. */
  private readonly nested: Float64Array;
  /** The cases in which the first begins before the second, and neither comes twice. */
  private readonly before: Float64Array;
  /** How often the first is the last to end before the second starts. */
  private readonly leads: Float64Array;

  constructor(traces: readonly Trace[], activities: readonly string[]) {
    const { length } = activities;
    this.indexes = new Map(activities.map((name, nth) => [name, nth]));
    [this.together, this.overlaps, this.nested, this.before, this.leads] = [0, 1, 2, 3, 4].map(
      () => new Float64Array(length * length),
    );
    const counts = new Float64Array(length);
    for (const trace of traces) {
      const own = trace.map(({ activity }) => this.indexes.get(activity) as number);
      const distinct = own.filter((index) => counts[index]++ === 0);
      for (let second = 1; second < distinct.length; second++)
        for (let first = 0; first < second; first++) {
          const [a, b] = [distinct[first], distinct[second]];
          this.together[a * length + b] += Math.min(counts[a], counts[b]);
          if (counts[a] + counts[b] === 2) this.before[a * length + b]++;
        }
      for (const index of distinct) counts[index] = 0;
      for (let nth = 1; nth < trace.length; nth++) {
        let lead = -1;
        for (let other = Math.max(0, nth - NEARBY); other < nth; other++) {
          if (trace[other].end > trace[nth].end && trace[nth].end > trace[nth].start)
            this.nested[own[other] * length + own[nth]]++;
          if (trace[other].end > trace[nth].start) this.overlaps[own[other] * length + own[nth]]++;
          else if (lead < 0 || trace[other].end >= trace[lead].end) lead = other;
        }
        if (lead >= 0) this.leads[own[lead] * length + own[nth]]++;
      }
    }
  }

  readonly areConcurrent: Relation = (a, b) => {
    const [together, overlaps] = [this.either(this.together, a, b), this.either(this.overlaps, a, b)];
    const reversed = Math.min(this.of(this.before, a, b), this.of(this.before, b, a));
    const isUnordered = reversed >= Math.max(LEAST_OVERLAPS, SOMETIMES * together);
    if (this.either(this.nested, a, b) >= Math.max(2 * LEAST_OVERLAPS, NESTED * together)) return true;
    return overlaps >= Math.max(LEAST_OVERLAPS, (isUnordered ? SOMETIMES : OFTEN) * together);
  };

  /** From 0 to 1: how surely two activities lie in one branch. Two that never meet in a case are alternatives in one. */
  bond(a: string, b: string): number {
    const together = this.either(this.together, a, b);
    return this.areConcurrent(a, b) ? -1 : together === 0 ? 0.5 : Math.min(1, this.either(this.leads, a, b) / together);
  }

  private of(counts: Float64Array, a: string, b: string): number {
    return counts[(this.indexes.get(a) as number) * this.indexes.size + (this.indexes.get(b) as number)];
  }

  private either(counts: Float64Array, a: string, b: string): number {
    return this.of(counts, a, b) + this.of(counts, b, a);
  }
}

/** Two steps of different branches may never be seen to overlap. So the weakest bonds are cut until the branches part. */
function branchesOf(activities: readonly string[], pairs: PairCounts): string[][] {
  for (let least = 0; ; least += 0.01) {
    const branches = components(activities, (a, b) => pairs.bond(a, b) >= least);
    if (branches.length > 1) return branches;
  }
}

function stretchOf(activities: readonly string[], pairs: PairCounts): Stretch {
  const entries = components(activities, pairs.areConcurrent).flatMap((group) => {
    const split = group.length > 1 ? { branches: branchesOf(group, pairs).map((one) => stretchOf(one, pairs)) } : null;
    return group.map((activity) => [activity, split] as const);
  });
  return new Map(entries);
}

/** The whole process as a stretch, with its splits nested in it. */
export const structureOf = (traces: readonly Trace[], activities: readonly string[]): Stretch =>
  stretchOf(activities, new PairCounts(traces, activities));
