import { EMPTY, GOAL, type Grid, isZombie, PLANT } from './grid.js';

export interface FieldRules {
  /** The least code that is a target: PLANT for plants and goals, GOAL for goals only. */
  readonly target: number;
  readonly throughZombies: boolean;
  /** Where this is not 0, a cell costs `danger` more than the usual 1. */
  readonly reach: Int32Array | null;
  readonly danger: number;
}

/** For each cell, the cost of the cheapest way to a target, the cell itself included; −1 where there is none. */
export class DistanceField {
  readonly costs: Float64Array;
  private readonly safe: Int32Array;
  private readonly risky: Int32Array;

  constructor(
    private readonly grid: Grid,
    private readonly rules: FieldRules,
  ) {
    this.costs = new Float64Array(grid.cells.length);
    this.safe = new Int32Array(grid.cells.length);
    this.risky = new Int32Array(rules.reach === null ? 0 : grid.cells.length);
  }

  /**
   * Dijkstra's algorithm. With only two prices for a cell, a plain queue for each stays sorted and
   * replaces the heap. Without danger it is a breadth-first search.
   */
  update(): void {
    const { costs, safe, risky } = this;
    const { cells, steps } = this.grid;
    const { target, throughZombies, reach, danger } = this.rules;
    let safeEnd = 0;
    let riskyEnd = 0;
    for (let index = 0; index < cells.length; index++) {
      costs[index] = cells[index] >= target ? 0 : -1;
      if (cells[index] >= target) safe[safeEnd++] = index;
    }
    for (let s = 0, r = 0; s < safeEnd || r < riskyEnd; ) {
      const here = r === riskyEnd || (s < safeEnd && costs[safe[s]] <= costs[risky[r]]) ? safe[s++] : risky[r++];
      for (let direction = 0; direction < 4; direction++) {
        const next = here + steps[direction];
        if (costs[next] >= 0 || !(cells[next] === EMPTY || (throughZombies && isZombie(cells[next])))) continue;
        if (reach !== null && reach[next] !== 0) {
          costs[next] = costs[here] + 1 + danger;
          risky[riskyEnd++] = next;
        } else {
          costs[next] = costs[here] + 1;
          safe[safeEnd++] = next;
        }
      }
    }
  }
}

/** How a runner sees the map. One cell in reach must outweigh any number of steps, so danger is the map's size. */
export function runnerRules(grid: Grid, cautiousOf: Int32Array | null, throughZombies: boolean): FieldRules {
  return { target: cautiousOf ? GOAL : PLANT, throughZombies, reach: cautiousOf, danger: grid.cells.length };
}

/** The distance map of the rules: 0 on goals and plants, steps over empty cells elsewhere, or −1. */
export function distances(grid: Grid): Float64Array {
  const field = new DistanceField(grid, runnerRules(grid, null, false));
  field.update();
  return field.costs;
}
