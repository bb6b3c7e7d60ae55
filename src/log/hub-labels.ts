// Hub labels, by nested dissection. A few places, the hubs, cut a site into parts, and each part is cut again. The shortest
// way between two places passes a hub of some part that holds both. So it is enough to know the lengths to and from the hubs.
import { Network } from './network.js';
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
  /** The network with each path turned round. Null if no path is one-way. */
  private readonly outOf: Network | null;
  /** For each place: the number of the latest sweep that has reached it. A hub has Infinity, so no sweep enters it. */
  private readonly reachedIn: Float64Array;
  private sweeps = 0;
  /** Room for one search. It is -1 outside the part that is searched. */
  private readonly lengths: Float64Array;

  constructor(
    { places, paths }: SitePlan,
    private readonly into: Network,
  ) {
    const reversed = (): SitePlan['paths'] => paths.map(([from, to, length, oneWay]) => [to, from, length, oneWay]);
    this.labels = places.map(() => []);
    this.reachedIn = new Float64Array(places.length);
    this.outOf = paths.some((path) => path[3]) ? new Network({ places, paths: reversed() }) : null;
    this.lengths = new Float64Array(places.length).fill(-1);
    for (const left = [[...places.keys()]]; left.length > 0; ) {
      const before = this.sweeps;
      for (const place of left.pop() as number[])
        if (this.reachedIn[place] <= before) left.push(this.cut(this.levelsFrom(place).flat()));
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
    const { reachedIn } = this;
    const [levels, sweep] = [[[start]], ++this.sweeps];
    reachedIn[start] = sweep;
    for (const level of levels) {
      const next: number[] = [];
      const visit = (place: number): void => {
        if (reachedIn[place] >= sweep) return;
        reachedIn[place] = sweep;
        next.push(place);
      };
      for (const here of level) {
        this.into.eachOrigin(here, visit);
        this.outOf?.eachOrigin(here, visit);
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
    for (const hub of hubs) this.reachedIn[hub] = Infinity;
    return places.filter((place) => this.reachedIn[place] < Infinity);
  }

  private table(places: readonly number[], hubs: readonly number[], network: Network): Float64Array {
    const { lengths } = this;
    const table = new Float64Array(places.length * hubs.length);
    for (const [column, hub] of hubs.entries()) {
      for (const place of places) lengths[place] = Infinity;
      network.shortestTo(hub, lengths);
      for (let row = 0; row < places.length; row++) table[row * hubs.length + column] = lengths[places[row]];
    }
    for (const place of places) lengths[place] = -1;
    return table;
  }
}
