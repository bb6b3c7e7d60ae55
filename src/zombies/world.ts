import type { LogWriter } from '../log/event-log.js';
import type { Draws } from '../random/draws.js';
import type { ACTIONS, ZombieLog } from './events.js';
import { CAPTURED, EMPTY, GOAL, type Grid, isZombie, PLANT, R } from './grid.js';
import { Horde } from './horde.js';
import { CLASSIC_LETTERS, type Kinds, newLetters } from './kinds.js';
import { OwnKinds } from './own-kinds.js';
import { Plants } from './plants.js';
import { RunnerSearch } from './runner-search.js';
import { CHANCES, type ZombieRules } from './settings.js';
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
  /** The letter and the code of each kind, in the order of spawning. */
  private readonly letters: readonly string[];
  private readonly codes: readonly number[];
  private readonly own: OwnKinds | null;
  /** Made when the first runner appears. */
  private runners: RunnerSearch | null = null;

  /** Takes over the grid. Without a state, it is turn 0, zombies move in reading order and countdowns are k. */
  constructor(
    readonly grid: Grid,
    private readonly rules: ZombieRules,
    private readonly random: Draws,
    state: Partial<ZombieState> = {},
    kinds?: Kinds,
  ) {
    this.turn = state.turn ?? 0;
    this.phase = this.turn % rules.k;
    this.zombiesTerminated = state.zombiesTerminated ?? 0;
    this.plantsTerminated = state.plantsTerminated ?? 0;
    this.goalsLeft = grid.find((code) => code === GOAL).length;
    const order = state.order?.map((number) => grid.indexOf(number)) ?? grid.find(isZombie);
    this.horde = new Horde(grid, random);
    this.own = kinds ? new OwnKinds(kinds, grid, this.horde, random) : null;
    const added = newLetters(grid.looks);
    this.letters = [...CLASSIC_LETTERS, ...added];
    this.codes = this.letters.map((letter) => grid.codeOf(letter));
    this.spawns = new SpawnTable([
      ...CHANCES.map((name) => rules[name]),
      ...added.map((letter) => grid.looks?.[letter].chance ?? 0),
    ]);
    this.plants = new Plants(grid, rules.k, this.horde.reach);
    grid
      .find((code) => code === PLANT)
      .forEach((index, nth) => {
        this.addPlant(index, state.countdowns?.[nth] ?? rules.k);
      });
    for (const index of order) this.addZombie(grid.cells[index], index);
  }

  /** Plays one turn. It ends at once when the last goal falls. */
  play(): void {
    this.turn++;
    this.phase = this.phase + 1 === this.rules.k ? 0 : this.phase + 1;
    this.horde.beginTurn();
    // The log, the runners' search and users' kinds each need the zombies to go one by one.
    if (this.runners === null && this.log === null && this.own === null) this.moveAll();
    else this.moveEach();
    if (this.goalsLeft === 0) return;
    const shooting = 1 << this.phase;
    if ((this.horde.threats & shooting) !== 0) this.shoot(shooting);
    if (this.own !== null) this.shootOwn(this.own);
    const outcome = this.spawns.draw(this.random);
    if (outcome === 0) return;
    for (let kind = 0; kind < this.codes.length; kind++)
      if ((outcome >> kind) & 1) this.spawn(this.letters[kind], this.random, this.codes[kind]);
  }

  /** Puts a plant or a zombie on a free cell of its columns. False means that there is none. */
  spawn(letter: string, random: Draws, code = this.grid.codeOf(letter)): boolean {
    const { grid } = this;
    const plant = code === PLANT;
    const index = freeCell(grid, plant ? 2 : grid.columns, plant ? grid.columns >> 1 : grid.columns, random);
    if (index >= 0) this.put(letter, index, code);
    return index >= 0;
  }

  /** Puts a plant or a zombie on an empty cell. */
  put(letter: string, index: number, code = this.grid.codeOf(letter)): void {
    this.grid.label(index, letter);
    if (code === PLANT) {
      this.addPlant(index, this.rules.k);
      this.runners?.targetsChanged();
    } else {
      this.addZombie(code, index);
    }
    this.log?.add({ t: this.turn, type: 'spawn', kind: letter, at: this.grid.numberOf(index) });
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

  private addPlant(index: number, countdown: number): void {
    this.plants.add(index, this.turn, countdown);
    if (!this.own?.has(index)) return;
    this.plants.own.add(index);
    this.plants.exact = false;
  }

  private addZombie(code: number, index: number): void {
    this.horde.add(code, index);
    if (code === R && !this.own?.has(index))
      this.runners ??= new RunnerSearch(this.grid, this.rules.cautious ? this.plants.reach : null);
  }

  private moveAll(): void {
    const { horde } = this;
    for (let nth = horde.walk(0, horde.count); nth < horde.count; nth = horde.walk(nth, horde.count)) {
      nth = this.take(nth, horde.aim);
    }
  }

  private moveEach(): void {
    const { horde, runners, own, grid } = this;
    const { cells } = grid;
    runners?.unseal();
    for (let nth = 0; nth < horde.count; ) {
      const from = horde.indexOf(nth);
      const letter = own === null ? '' : grid.symbolAt(from);
      let prize = -1;
      if (own?.has(from)) {
        const to = own.step(from, this.turn);
        if (cells[to] >= PLANT) prize = to;
        else horde.put(nth, cells[to] === EMPTY ? to : from);
      } else if (runners !== null && cells[from] === R) {
        const to = runners.step(from);
        if (cells[to] >= PLANT) prize = to;
        else horde.put(nth, to);
      } else if (horde.walk(nth, nth + 1) === nth) {
        prize = horde.aim;
      }
      if (own !== null) grid.label(prize >= 0 ? prize : horde.indexOf(nth), letter);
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

  /** The plants of users' kinds shoot after the classic ones, in reading order. */
  private shootOwn(own: OwnKinds): void {
    const { horde, plants, turn } = this;
    for (const plant of [...plants.own].filter((index) => plants.isDue(index, turn)).sort((a, b) => a - b)) {
      own.shoot(plant, turn, (index) => {
        if (!isZombie(this.grid.cells[index])) return false;
        this.record('shot', plant, index);
        this.zombiesTerminated++;
        horde.remove(horde.numberAt(index));
        return true;
      });
    }
  }

  private record(type: (typeof ACTIONS)[number], from: number, to: number): void {
    this.log?.add({ t: this.turn, type, from: this.grid.numberOf(from), to: this.grid.numberOf(to) });
  }
}
