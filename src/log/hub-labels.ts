// Hub labels, by nested dissection. A few places, the hubs, cut a site into parts, and each part is cut again. The shortest
// way between two places passes a hub of some part that holds both. So it is enough to know the lengths to and from the hubs.
import { type Steps, shortestTo, stepsInto } from './shortest-paths.js';
import type { SitePlan } from './space-events.js';

/** Some places that are joined by paths, with the lengths within them. */
interface Part {
  readonly hubs: number;
  /** Each has a row for each of its places, and a column for each of its hubs. */
  readonly toHubs: Float64Array;
  readonly fromHubs: Float64Array;
}

/** A place's row in a part. `start` is where the row begins. */
interface Label {
  readonly part: Part;
  readonly start: number;
}

/** The level that has the fewest places, for the number that it cuts off. */
function narrowest(levels: readonly number[][], size: number): number[] {
  let [best, least, before] = [levels[0], Infinity, 0];
  for (const level of levels) {
    const cost = level.length / (1 + Math.min(before, size - before - level.length));
    if (cost < least) [best, least] = [level, cost];
    before += level.length;
  }
  return best;
}

/** The length of the shortest way between any two places of a site that has paths. */
export class HubLabels {
  /** For each place: its labels, from the largest part that holds it to the one of which it is a hub. */
  private readonly labels: Label[][];
  private readonly into: Steps;
  /** The same with each path turned round. Null if no path is one-way. */
  private readonly outOf: Steps | null;
  private readonly hubs = new Set<number>();
  /** Room for one search. It is -1 outside the part that is searched. */
  private readonly lengths: Float64Array;

  constructor(plan: SitePlan) {
    const { places, paths } = plan;
    const reversed = paths.map(([from, to, length, oneWay]) => [to, from, length, oneWay] as const);
    this.labels = places.map(() => []);
    this.into = stepsInto(plan);
    this.outOf = paths.some((path) => path[3]) ? stepsInto({ places, paths: reversed }) : null;
    this.lengths = new Float64Array(places.length).fill(-1);
    for (const left = [[...places.keys()]]; left.length > 0; ) {
      const rest = new Set(left.pop());
      for (const place of rest) {
        const part = this.levelsFrom(place).flat();
        for (const one of part) rest.delete(one);
        left.push(this.cut(part));
      }
    }
  }

  /** Infinity if there is no way. */
  length(from: number, to: number): number {
    const [starts, ends] = [this.labels[from], this.labels[to]];
    let least = Infinity;
    for (let depth = 0; depth < starts.length && starts[depth].part === ends[depth]?.part; depth++) {
      const { part, start } = starts[depth];
      const { hubs, toHubs, fromHubs } = part;
      const end = ends[depth].start;
      for (let hub = 0; hub < hubs; hub++) {
        const length = toHubs[start + hub] + fromHubs[end + hub];
        if (length < least) least = length;
      }
    }
    return least;
  }

  /** The places that can be reached from one without passing a hub, by their number of steps from it. */
  private levelsFrom(start: number): number[][] {
    const [levels, seen] = [[[start]], new Set([start])];
    for (const level of levels) {
      const next: number[] = [];
      for (const here of level)
        for (const steps of [this.into[here], this.outOf?.[here] ?? []])
          for (const [there] of steps)
            if (!seen.has(there) && !this.hubs.has(there)) {
              seen.add(there);
              next.push(there);
            }
      if (next.length > 0) levels.push(next);
    }
    return levels;
  }

  /** Labels a part whose last place is far from its first, and gives the places that are not its hubs. */
  private cut(places: readonly number[]): number[] {
    const hubs = narrowest(this.levelsFrom(places[places.length - 1]), places.length);
    const toHubs = this.table(places, hubs, this.into);
    const part = { hubs: hubs.length, toHubs, fromHubs: this.outOf ? this.table(places, hubs, this.outOf) : toHubs };
    for (const [row, place] of places.entries()) this.labels[place].push({ part, start: row * hubs.length });
    for (const hub of hubs) this.hubs.add(hub);
    return places.filter((place) => !this.hubs.has(place));
  }

  private table(places: readonly number[], hubs: readonly number[], steps: Steps): Float64Array {
    const { lengths } = this;
    const table = new Float64Array(places.length * hubs.length);
    for (const [column, hub] of hubs.entries()) {
      for (const place of places) lengths[place] = Infinity;
      shortestTo(hub, steps, lengths);
      for (let row = 0; row < places.length; row++) table[row * hubs.length + column] = lengths[places[row]];
    }
    for (const place of places) lengths[place] = -1;
    return table;
  }
}
