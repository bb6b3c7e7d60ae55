import { onlyKeys, refuse, wholeOrEndless } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { Simulation } from '../kernel/index.js';
import { LogWriter } from '../log/event-log.js';
import { isWatched, showGame } from '../log/onlooker.js';
import type { ZombieLog } from './events.js';
import { drawGrid } from './generate-map.js';
import type { Grid } from './grid.js';
import { CLASSIC_LETTERS, type Kinds, type Looks, looksOf, newLetters } from './kinds.js';
import { parseScenario, type Scenario } from './parse-scenario.js';
import { cutShort } from './replay.js';
import { formatScenario } from './scenario.js';
import { startCounts } from './setting-text.js';
import {
  DEFAULT_RULES,
  defaultRules,
  HOLD_OUT,
  type MapPlan,
  resolvePlan,
  resolveRules,
  type Some,
  type ZombieRules,
} from './settings.js';
import { winnerAt, type ZombieOutcome, type ZombieResult, type ZombieState } from './state.js';
import { World } from './world.js';
import { type Thing, ZombieMap } from './zombie-map.js';

export interface ZombieOptions extends Some<ZombieRules>, Some<MapPlan> {
  /** A whole number. Without one, it is the scenario's, or one is drawn. */
  readonly seed?: number | undefined;
  /** Play on a copy of this map, instead of a generated one. */
  readonly map?: ZombieMap | undefined;
  /** Go on from the text of a scenario file. Rules given here replace its own, and another seed brings other luck. */
  readonly scenario?: string | undefined;
  /** The scenario's name, for messages. */
  readonly file?: string | undefined;
  /** Zombies to put in the last column before the first turn, by letter. */
  readonly start?: Some<Record<string, number>> | undefined;
  /** Your own kinds of zombie and plant. */
  readonly kinds?: Kinds | undefined;
  /** Keep an event log. */
  readonly record?: boolean | undefined;
}

const OPTIONS = [
  ...Object.keys(DEFAULT_RULES),
  'holdOut',
  'kinds',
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

function chooseGrid(options: ZombieOptions, scenario: Scenario | undefined, sim: Simulation, looks?: Looks): Grid {
  const { map, rows, columns, blocks } = options;
  if ([map, scenario, rows ?? columns ?? blocks].filter((source) => source !== undefined).length > 1) {
    throw new InputError('a game takes its map from one place: a scenario, a map, or a size and blocks');
  }
  if (scenario) return scenario.grid;
  if (map === undefined) {
    const grid = drawGrid(resolvePlan(options), sim);
    return looks ? grid.copy(looks) : grid;
  }
  if (!(map instanceof ZombieMap)) refuse('map', 'a ZombieMap', map);
  if (!map.isPassable()) throw new InputError('the map is impassable');
  const lost = newLetters(map.grid.looks).find((letter) => looks?.[letter]?.role !== map.grid.looks?.[letter].role);
  if (lost) throw new InputError(`the map comes from a game with the kind ${lost}, so give this game those kinds too`);
  return map.grid.copy(looks);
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
  private readonly holdOut: number;
  private readonly sim: Simulation;
  private readonly world: World;
  private readonly writer: LogWriter<ZombieLog> | null;

  constructor(options: ZombieOptions = {}) {
    onlyKeys('ZombieGame', options, OPTIONS);
    const { kinds, holdOut } = options;
    const looks = kinds === undefined ? undefined : looksOf(kinds);
    const scenario =
      options.scenario === undefined ? undefined : parseScenario(options.scenario, options.file, { looks, holdOut });
    const sim = new Simulation({ seed: options.seed ?? scenario?.seed, startTime: scenario?.state.turn });
    const random = sim.random('turns');
    if (scenario?.random && (options.seed === undefined || options.seed === scenario.seed))
      random.restore(scenario.random);
    this.sim = sim;
    this.seed = sim.seed;
    this.rules = Object.freeze(resolveRules(options, scenario?.rules ?? (looks && defaultRules(looks))));
    this.holdOut = this.rules.holdOut ?? HOLD_OUT;
    this.warnings = scenario?.warnings ?? [];
    const world = new World(chooseGrid(options, scenario, sim, looks), this.rules, random, scenario?.state, kinds);
    this.world = world;
    if (options.start !== undefined) this.placeZombies(options.start);
    if (options.record || isWatched()) {
      showGame(() => this.log());
      world.log = new LogWriter({
        model: 'zombies',
        seed: sim.seed,
        settings: { ...this.rules, ...(looks && { kinds: looks }) },
        start: world.state(),
      });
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
    return winnerAt(this.world.turn, this.world.goalsLeft, this.holdOut);
  }

  /** Plays one turn. False means that the game was already over. */
  step(): boolean {
    return this.winner === null && this.sim.step();
  }

  /** Plays to the end, or for at most `turns` more turns. */
  run(options: { turns?: number | undefined } = {}): ZombieResult {
    onlyKeys('run', options, ['turns']);
    const until = Math.min(this.holdOut, this.turn + wholeOrEndless('turns', options.turns ?? this.holdOut, 0));
    if (this.winner === null) this.sim.run({ until });
    return this.result();
  }

  /** Puts a plant or a zombie, by its letter, on an empty cell, between two turns, as if it had just appeared there. */
  place(row: number, column: number, thing: string): void {
    const letters = [...CLASSIC_LETTERS, ...newLetters(this.world.grid.looks)];
    if (!letters.includes(thing)) refuse('The thing to place in a game', `one of ${letters.join(' ')}`, thing);
    if (this.winner !== null) throw new InputError('the game is over');
    this.map().place(row, column, thing as Thing); // The copy refuses a cell that will not do.
    this.world.put(thing, this.world.grid.index(row, column));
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
    return formatScenario({
      state: this.state(),
      rules: this.rules,
      looks: this.world.grid.looks,
      seed: this.seed,
      random,
    });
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
    const counts = startCounts(start, this.world.grid.looks);
    let placed = 0;
    for (const [letter, count] of counts) {
      for (let left = count; left > 0; left--, placed++) {
        if (this.world.spawn(letter, this.sim.random('start'))) continue;
        const asked = counts.reduce((sum, [, more]) => sum + more, 0);
        throw new InputError(`${asked} zombies cannot start: the last column has room for ${placed}`);
      }
    }
  }
}
