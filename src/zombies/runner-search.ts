import FlatQueue from 'flatqueue';
import { DistanceField, type FieldRules, runnerRules } from './distance-field.js';
import { EMPTY, type Grid } from './grid.js';

/**
 * Finds a runner's step: the same one as a whole distance map made at its move would give, for a fraction of the work.
 *
 * It is an A* search from the runner. Its estimate is the distance map without zombies, which changes only with
 * the plants and goals. That is exact unless zombies are in the way, so a search mostly walks straight down one route.
 */
export class RunnerSearch {
  private readonly rules: FieldRules;
  private readonly estimate: DistanceField;
  private stale = true;
  /** The number of the last search that visited each cell. */
  private readonly visited: Float64Array;
  private searches = 0;
  /** Cells with the key being worked on, and those with higher keys. A cell is offered by at most 4 neighbours. */
  private readonly level: Int32Array;
  private readonly later: FlatQueue<number>;
  /** The cells of the current search, in case it fails. */
  private readonly trail: Int32Array;
  /** Cells marked with `era` are walled off from every target, so a crowd behind a jam searches only once. */
  private readonly sealed: Int32Array;
  private era = 1;

  /** `reach` is not 0 where a plant can shoot; pass it for cautious runners. */
  constructor(
    private readonly grid: Grid,
    reach: Int32Array | null,
  ) {
    const size = grid.cells.length;
    this.rules = runnerRules(grid, reach, true);
    this.estimate = new DistanceField(grid, this.rules);
    this.visited = new Float64Array(size);
    this.level = new Int32Array(4 * size);
    this.later = new FlatQueue<number>(4 * size, Float64Array, Int32Array);
    this.trail = new Int32Array(size);
    this.sealed = new Int32Array(size);
  }

  /** A plant or a goal has come or gone. */
  targetsChanged(): void {
    this.stale = true;
    this.unseal();
  }

  /** Any cell may have been vacated. */
  unseal(): void {
    this.era++;
  }

  /** A zombie has left this cell, which may open a sealed area. */
  vacated(index: number): void {
    const { cells, steps } = this.grid;
    let inside = false;
    let outside = false;
    for (let direction = 0; direction < 4; direction++) {
      const next = index + steps[direction];
      if (cells[next] === EMPTY && this.sealed[next] === this.era) inside = true;
      else if (cells[next] === EMPTY || cells[next] >= this.rules.target) outside = true;
    }
    if (inside && outside) this.unseal();
    else this.sealed[index] = inside ? this.era : 0;
  }

  /** Where the runner at `from` steps to; `from` itself if it has no way. */
  step(from: number): number {
    const { cells, steps } = this.grid;
    for (let direction = 0; direction < 4; direction++) {
      if (cells[from + steps[direction]] >= this.rules.target) return from + steps[direction];
    }
    if (this.stale) this.estimate.update();
    this.stale = false;
    const { costs } = this.estimate;
    this.later.clear();
    for (let direction = 0; direction < 4; direction++) {
      const next = from + steps[direction];
      if (cells[next] !== EMPTY || costs[next] < 0 || this.sealed[next] === this.era) continue;
      // A key is 4 × the estimated total + the first step's direction, so that ties go as the rules say.
      this.later.push(next, 4 * costs[next] + direction);
    }
    const direction = this.search();
    return direction < 0 ? from : from + steps[direction];
  }

  /** The first direction of the best route, or −1. */
  private search(): number {
    const { visited, level, later, trail } = this;
    const { cells, steps } = this.grid;
    const { costs } = this.estimate;
    const { target, reach, danger } = this.rules;
    const search = ++this.searches;
    let walked = 0;
    while (later.length > 0) {
      const key = later.peekValue() as number;
      level[0] = later.pop() as number;
      for (let depth = 1; depth > 0; ) {
        const here = level[--depth];
        if (visited[here] === search) continue;
        visited[here] = search;
        trail[walked++] = here;
        const rest = costs[here] - (reach !== null && reach[here] !== 0 ? 1 + danger : 1);
        for (let direction = 3; direction >= 0; direction--) {
          const next = here + steps[direction];
          if (cells[next] >= target) return key % 4;
          if (cells[next] !== EMPTY || visited[next] === search) continue;
          if (costs[next] === rest) level[depth++] = next;
          else later.push(next, key + 4 * (costs[next] - rest));
        }
      }
    }
    while (walked > 0) this.sealed[trail[--walked]] = this.era;
    return -1;
  }
}
