import { onlyKeys, refuse, whole, wholeOrEndless } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { Simulation } from '../kernel/index.js';
import { LogWriter } from '../log/event-log.js';
import { isWatched, showGame } from '../log/onlooker.js';
import type { ZombieLog } from './events.js';
import { drawGrid } from './generate-map.js';
import { type Grid, SYMBOLS } from './grid.js';
import { parseScenario, type Scenario } from './parse-scenario.js';
import { cutShort } from './replay.js';
import { formatScenario } from './scenario.js';
import {
  DEFAULT_RULES,
  LAST_TURN,
  type MapPlan,
  resolvePlan,
  resolveRules,
  type Some,
  type ZombieRules,
} from './settings.js';
import { winnerAt, type ZombieOutcome, type ZombieResult, type ZombieState } from './state.js';
import { World } from './world.js';
import { ZombieMap } from './zombie-map.js';

export interface ZombieOptions extends Some<ZombieRules>, Some<MapPlan> {
  /** A whole number. Without one, it is the scenario's, or one is drawn. */
  readonly seed?: number | undefined;
  /** Play on a copy of this map, instead of a generated one. */
  readonly map?: ZombieMap | undefined;
  /** Go on from the text of a scenario file. Rules given here replace its own, and another seed brings other luck. */
  readonly scenario?: string | undefined;
  /** The scenario's name, for messages. */
  readonly file?: string | undefined;
  /** Zombies to put in the last column before the first turn. */
  readonly start?: Some<Record<'Z' | 'Y' | 'R', number>> | undefined;
  /** Keep an event log. */
  readonly record?: boolean | undefined;
}

const OPTIONS = [
  ...Object.keys(DEFAULT_RULES),
  'rows',
  'columns',
  'blocks',
  'seed',
  'map',
  'scenario',
  'file',
  'start',
  'record',
];

function chooseGrid(options: ZombieOptions, scenario: Scenario | undefined, sim: Simulation): Grid {
  const { map, rows, columns, blocks } = options;
  if ([map, scenario, rows ?? columns ?? blocks].filter((source) => source !== undefined).length > 1) {
    throw new InputError('a game takes its map from one place: a scenario, a map, or a size and blocks');
  }
  if (map === undefined) return scenario?.grid ?? drawGrid(resolvePlan(options), sim);
  if (!(map instanceof ZombieMap)) refuse('map', 'a ZombieMap', map);
  if (!map.isPassable()) throw new InputError('the map is impassable');
  return map.grid.copy();
}

/**
 * A game of plants against zombies. Each turn is one tick of a simulation's clock.
 * @example
 * ```ts
 * import { ZombieGame } from 'sandtable/zombies';
 *
 * const game = new ZombieGame({ k: 2, pp: 0.05, seed: 1 });
 * console.log(game.run({ turns: 50 }).turns); // 50
 * ```
 */
export class ZombieGame {
  readonly seed: number;
  readonly rules: ZombieRules;
  /** What was mended in the scenario, each with its place. */
  readonly warnings: readonly string[];
  private readonly sim: Simulation;
  private readonly world: World;
  private readonly writer: LogWriter<ZombieLog> | null;

  constructor(options: ZombieOptions = {}) {
    onlyKeys('ZombieGame', options, OPTIONS);
    const scenario = options.scenario === undefined ? undefined : parseScenario(options.scenario, options.file);
    const sim = new Simulation({ seed: options.seed ?? scenario?.seed, startTime: scenario?.state.turn });
    const random = sim.random('turns');
    if (scenario?.random && (options.seed === undefined || options.seed === scenario.seed))
      random.restore(scenario.random);
    this.sim = sim;
    this.seed = sim.seed;
    this.rules = Object.freeze(resolveRules(options, scenario?.rules));
    this.warnings = scenario?.warnings ?? [];
    const world = new World(chooseGrid(options, scenario, sim), this.rules, random, scenario?.state);
    this.world = world;
    if (options.start !== undefined) this.placeZombies(options.start);
    if (options.record || isWatched()) {
      showGame(() => this.log());
      world.log = new LogWriter({ model: 'zombies', seed: sim.seed, settings: this.rules, start: world.state() });
    }
    this.writer = world.log;
    sim.every(1, () => {
      world.play();
      if (world.log?.full) world.log = null; // The rest of the game is faster without.
      if (world.goalsLeft === 0) sim.stop();
    });
  }

  /** How many turns have been played. */
  get turn(): number {
    return this.world.turn;
  }

  /** Null while the game goes on. */
  get winner(): ZombieOutcome['winner'] {
    return winnerAt(this.world.turn, this.world.goalsLeft);
  }

  /** Plays one turn. False means that the game was already over. */
  step(): boolean {
    return this.winner === null && this.sim.step();
  }

  /** Plays to the end, or for at most `turns` more turns. */
  run(options: { turns?: number | undefined } = {}): ZombieResult {
    onlyKeys('run', options, ['turns']);
    const until = Math.min(LAST_TURN, this.turn + wholeOrEndless('turns', options.turns ?? LAST_TURN, 0));
    if (this.winner === null) this.sim.run({ until });
    return this.result();
  }

  /** Puts a plant or a zombie on an empty cell, between two turns, as if it had just appeared there. */
  place(row: number, column: number, thing: 'P' | 'Z' | 'Y' | 'R'): void {
    if (!['P', 'Z', 'Y', 'R'].includes(thing)) refuse('The thing to place in a game', 'one of P Z Y R', thing);
    if (this.winner !== null) throw new InputError('the game is over');
    this.map().place(row, column, thing); // The copy refuses a cell that will not do.
    this.world.put(SYMBOLS.indexOf(thing), this.world.grid.index(row, column));
  }

  /** The game as it stands. */
  result(): ZombieResult {
    return { seed: this.seed, ...this.outcome(), map: this.world.grid.lines() };
  }

  /** A copy of the map as it stands. */
  map(): ZombieMap {
    return ZombieMap.copyOf(this.world.grid);
  }

  /** The game as plain data: its turn, map, countdowns, order of zombies and counters. */
  state(): ZombieState {
    return this.world.state();
  }

  /** The text of a scenario file from which this very game goes on. */
  save(): string {
    const random = this.sim.random('turns').save();
    return formatScenario({ state: this.state(), rules: this.rules, seed: this.seed, random });
  }

  /** The log up to now, or if it is full, up to its last whole turn. Throws unless the game was made with `record: true`. */
  log(): ZombieLog {
    if (this.writer === null) throw new InputError('This game has no log; make it with record: true');
    const log = this.writer.finish({ t: this.turn, type: 'result', ...this.outcome() });
    return this.writer.full ? cutShort(log) : log;
  }

  private outcome(): ZombieOutcome {
    const { turn, zombiesTerminated, plantsTerminated, goalsLeft } = this.world;
    return { winner: this.winner, turns: turn, zombiesTerminated, plantsTerminated, goalsLeft };
  }

  private placeZombies(start: NonNullable<ZombieOptions['start']>): void {
    const kinds = ['Z', 'Y', 'R'] as const;
    onlyKeys('start', start, kinds);
    const counts = kinds.map((kind) => whole(`start: ${kind}`, start[kind] ?? 0, 0));
    let placed = 0;
    kinds.forEach((kind, nth) => {
      for (let left = counts[nth]; left > 0; left--, placed++) {
        if (this.world.spawn(SYMBOLS.indexOf(kind), this.sim.random('start'))) continue;
        const asked = counts[0] + counts[1] + counts[2];
        throw new InputError(`${asked} zombies cannot start: the last column has room for ${placed}`);
      }
    });
  }
}
