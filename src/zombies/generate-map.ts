import { onlyKeys } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { grouped } from '../input/show.js';
import { Simulation } from '../kernel/index.js';
import { BLOCK, EMPTY, GOAL, Grid } from './grid.js';
import { passage } from './passage.js';
import { KEEP_IMPASSABLE, type MapPlan, resolvePlan, type Some } from './settings.js';
import { below } from './spawning.js';
import { ZombieMap } from './zombie-map.js';

/** Large maps get fewer attempts, so that giving up takes about a second at any size. */
function attemptsFor({ rows, columns }: MapPlan): number {
  return Math.max(20, Math.min(100_000, Math.floor(2e7 / (rows * columns))));
}

/** Draws whole maps, and gives the first that is `accepted`. */
export function drawGrid(
  plan: MapPlan,
  sim: Simulation,
  accepted = (grid: Grid): boolean => passage(grid) !== null,
): Grid {
  const { rows, columns, blocks } = plan;
  const random = sim.random('map');
  const grid = new Grid(rows, columns);
  const sites: number[] = [];
  for (let row = 1; row <= rows; row++) {
    grid.cells[grid.index(row, 1)] = GOAL;
    for (let column = 3; column < columns; column++) sites.push(grid.index(row, column));
  }
  const attempts = attemptsFor(plan);
  for (let attempt = 0; attempt < attempts; attempt++) {
    // The first steps of a Fisher–Yates shuffle.
    for (let nth = 0; nth < blocks; nth++) {
      const other = nth + below(random, sites.length - nth);
      const site = sites[other];
      sites[other] = sites[nth];
      sites[nth] = site;
      grid.cells[site] = BLOCK;
    }
    if (accepted(grid)) return grid;
    for (let nth = 0; nth < blocks; nth++) grid.cells[sites[nth]] = EMPTY;
  }
  throw new InputError(
    `no passable ${rows}x${columns} map with ${blocks} blocks came up in ${grouped(attempts)} attempts; use fewer blocks, or ${KEEP_IMPASSABLE}`,
  );
}

export interface MapOptions extends Some<MapPlan> {
  /** The map is the one that a game with this seed plays on. */
  readonly seed?: number | undefined;
  /** Keep the first map drawn, passable or not. */
  readonly allowImpassable?: boolean | undefined;
  /** Called with each map drawn, the kept one last. */
  readonly onAttempt?: ((map: ZombieMap, passable: boolean) => void) | undefined;
}

/** A map with goals down column 1 and blocks drawn evenly. Throws an InputError if none can be passable. */
export function generateMap(options: MapOptions = {}): ZombieMap {
  onlyKeys('generateMap', options, ['rows', 'columns', 'blocks', 'seed', 'allowImpassable', 'onAttempt']);
  const { seed, allowImpassable = false, onAttempt } = options;
  const grid = drawGrid(resolvePlan(options, allowImpassable), new Simulation({ seed }), (drawn) => {
    const passable = passage(drawn) !== null;
    onAttempt?.(ZombieMap.copyOf(drawn), passable);
    return passable || allowImpassable;
  });
  return ZombieMap.copyOf(grid);
}
