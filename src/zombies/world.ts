import type { LogWriter } from '../log/event-log.js';
import type { Draws } from '../random/draws.js';
import type { ACTIONS, ZombieLog } from './events.js';
import { CAPTURED, GOAL, type Grid, isZombie, PLANT, R, SYMBOLS, Y, Z } from './grid.js';
import { Horde } from './horde.js';
import { Plants } from './plants.js';
import { RunnerSearch } from './runner-search.js';
import type { ZombieRules } from './settings.js';
import { freeCell, SpawnTable } from './spawning.js';
import type { ZombieState } from './state.js';

/** The map in play, and the turn that changes it. A turn allocates nothing unless it is being recorded. */
export class World {
  turn: number;
  goalsLeft: number;
  zombiesTerminated: number;
  plantsTerminated: number;
  log: LogWriter<ZombieLog> | null = null;
  /** The turn modulo k, kept up without a division. */
  private phase: number;
  private readonly horde: Horde;
  private readonly plants: Plants;
  private readonly spawns: SpawnTable;
  /** Made when the first runner appears. */
  private runners: RunnerSearch | null = null;

  /** Takes over the grid. Without a state, it is turn 0, zombies move in reading order and countdowns are k. */
  constructor(
    readonly grid: Grid,
    private readonly rules: ZombieRules,
    private readonly random: Draws,
    state: Partial<ZombieState> = {},
  ) {
    this.turn = state.turn ?? 0;
    this.phase = this.turn % rules.k;
    this.zombiesTerminated = state.zombiesTerminated ?? 0;
    this.plantsTerminated = state.plantsTerminated ?? 0;
    this.goalsLeft = grid.find((code) => code === GOAL).length;
    const order = state.order?.map((number) => grid.indexOf(number)) ?? grid.find(isZombie);
    this.horde = new Horde(grid, random);
    this.spawns = new SpawnTable(rules);
    this.plants = new Plants(grid, rules.k, this.horde.reach);
    grid
      .find((code) => code === PLANT)
      .forEach((index, nth) => {
        this.plants.add(index, this.turn, state.countdowns?.[nth] ?? rules.k);
      });
    for (const index of order) this.addZombie(grid.cells[index], index);
  }

  /** Plays one turn. It ends at once when the last goal falls. */
  play(): void {
    this.turn++;
    this.phase = this.phase + 1 === this.rules.k ? 0 : this.phase + 1;
    this.horde.beginTurn();
    // The log and the runners' search must hear of each move, so with either, zombies go one by one.
    if (this.runners === null && this.log === null) this.moveAll();
    else this.moveEach();
    if (this.goalsLeft === 0) return;
    const shooting = 1 << this.phase;
    if ((this.horde.threats & shooting) !== 0) this.shoot(shooting);
    const outcome = this.spawns.draw(this.random);
    if (outcome === 0) return;
    if (outcome & 1) this.spawn(PLANT, this.random);
    if (outcome & 2) this.spawn(Z, this.random);
    if (outcome & 4) this.spawn(Y, this.random);
    if (outcome & 8) this.spawn(R, this.random);
  }

  /** Puts a plant or a zombie on a free cell of its columns. False means that there is none. */
  spawn(code: number, random: Draws): boolean {
    const { grid } = this;
    const plant = code === PLANT;
    const index = freeCell(grid, plant ? 2 : grid.columns, plant ? grid.columns >> 1 : grid.columns, random);
    if (index >= 0) this.put(code, index);
    return index >= 0;
  }

  /** Puts a plant or a zombie on an empty cell. */
  put(code: number, index: number): void {
    if (code === PLANT) {
      this.plants.add(index, this.turn, this.rules.k);
      this.runners?.targetsChanged();
    } else {
      this.addZombie(code, index);
    }
    this.log?.add({ t: this.turn, type: 'spawn', kind: SYMBOLS[code] as 'P', at: this.grid.numberOf(index) });
  }

  state(): ZombieState {
    const { grid, turn, zombiesTerminated, plantsTerminated } = this;
    return {
      turn,
      map: grid.lines(),
      countdowns: grid.find((code) => code === PLANT).map((index) => this.plants.countdown(index, turn)),
      order: Array.from({ length: this.horde.count }, (_, nth) => grid.numberOf(this.horde.indexOf(nth))),
      zombiesTerminated,
      plantsTerminated,
    };
  }

  private addZombie(code: number, index: number): void {
    this.horde.add(code, index);
    if (code === R) this.runners ??= new RunnerSearch(this.grid, this.rules.cautious ? this.plants.reach : null);
  }

  private moveAll(): void {
    const { horde } = this;
    for (let nth = horde.walk(0, horde.count); nth < horde.count; nth = horde.walk(nth, horde.count)) {
      nth = this.take(nth, horde.aim);
    }
  }

  private moveEach(): void {
    const { horde, runners } = this;
    const { cells } = this.grid;
    runners?.unseal();
    for (let nth = 0; nth < horde.count; ) {
      const from = horde.indexOf(nth);
      let prize = -1;
      if (runners !== null && cells[from] === R) {
        const to = runners.step(from);
        if (cells[to] >= PLANT) prize = to;
        else horde.put(nth, to);
      } else if (horde.walk(nth, nth + 1) === nth) {
        prize = horde.aim;
      }
      if (prize >= 0) {
        nth = this.take(nth, prize);
      } else if (horde.indexOf(nth++) !== from) {
        runners?.vacated(from);
        this.record('move', from, horde.indexOf(nth - 1));
      }
    }
  }

  /** A zombie takes a plant or a goal. Gives the number of the zombie to move next. */
  private take(nth: number, to: number): number {
    const { horde } = this;
    const eats = this.grid.cells[to] === PLANT;
    this.record(eats ? 'eat' : 'capture', horde.indexOf(nth), to);
    this.runners?.targetsChanged();
    if (eats) {
      this.plants.remove(to);
      this.plantsTerminated++;
      horde.put(nth, to);
      return nth + 1;
    }
    this.grid.cells[to] = CAPTURED;
    this.zombiesTerminated++;
    horde.remove(nth);
    return --this.goalsLeft > 0 ? nth : horde.count;
  }

  private shoot(shooting: number): void {
    const { horde, plants } = this;
    if (plants.exact && this.log === null) {
      this.zombiesTerminated += horde.cull(shooting);
      return;
    }
    for (let nth = 0; nth < horde.count; nth++) {
      const index = horde.indexOf(nth);
      const plant = (plants.reach[index] & shooting) === 0 ? -1 : plants.shooter(index, this.turn);
      if (plant < 0) continue;
      this.record('shot', plant, index);
      this.zombiesTerminated++;
      horde.remove(nth--);
    }
  }

  private record(type: (typeof ACTIONS)[number], from: number, to: number): void {
    this.log?.add({ t: this.turn, type, from: this.grid.numberOf(from), to: this.grid.numberOf(to) });
  }
}
