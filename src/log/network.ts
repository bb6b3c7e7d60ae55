import FlatQueue from 'flatqueue';
import type { SitePlan } from './space-events.js';

/** A site's paths, laid out for searching backwards from a destination. */
export class Network {
  /** The steps into a place have the indexes from its entry here up to the next place's entry. */
  private readonly starts: Int32Array;
  /** For each step: the place that it comes from, and its length. */
  private readonly origins: Int32Array;
  private readonly lengths: Float64Array;
  private readonly queue: FlatQueue<number>;

  constructor({ places, paths }: Pick<SitePlan, 'places' | 'paths'>) {
    const into = places.map((): number[] => []);
    for (const [path, [from, to, , oneWay]] of paths.entries()) {
      into[to].push(path);
      if (!oneWay) into[from].push(path);
    }
    const count = into.reduce((sum, { length }) => sum + length, 0);
    this.starts = new Int32Array(places.length + 1);
    this.origins = new Int32Array(count);
    this.lengths = new Float64Array(count);
    this.queue = new FlatQueue(count + 1);
    let step = 0;
    for (const [place, own] of into.entries()) {
      for (const path of own) {
        const [from, to, length] = paths[path];
        this.origins[step] = to === place ? from : to;
        this.lengths[step++] = length;
      }
      this.starts[place + 1] = step;
    }
  }

  /** Calls `visit` with each place from which a path leads straight to this one. */
  eachOrigin(place: number, visit: (origin: number) => void): void {
    for (let step = this.starts[place]; step < this.starts[place + 1]; step++) visit(this.origins[step]);
  }

  /**
   * Dijkstra's algorithm. It lowers each place's entry in `least` to the length of its shortest way, so it never enters a
   * place whose entry is -1. `next` gets the place to go to first.
   */
  shortestTo(to: number, least: Float64Array, next?: Int32Array): void {
    const { starts, origins, lengths, queue } = this;
    least[to] = 0;
    for (queue.push(to, 0); queue.length > 0; ) {
      const reached = queue.peekValue() as number;
      const here = queue.pop() as number;
      if (reached > least[here]) continue;
      for (let step = starts[here], end = starts[here + 1]; step < end; step++) {
        const from = origins[step];
        const length = reached + lengths[step];
        if (length >= least[from]) continue;
        least[from] = length;
        if (next !== undefined) next[from] = here;
        queue.push(from, length);
      }
    }
  }
}
