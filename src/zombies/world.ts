import type { LogWriter } from '../log/event-log.js';
import type { Draws } from '../random/draws.js';
import type { ACTIONS, ZombieLog } from './events.js';
import { CAPTURED, EMPTY, GOAL, type Grid, isZombie, PLANT, R, SYMBOLS, Y, Z } from './grid.js';
import { Plants } from './plants.js';
import { RunnerSearch } from './runner-search.js';
import { LAST_TURN, type ZombieRules } from './settings.js';
import { freeCell, SpawnTable } from './spawning.js';
import type { ZombieState } from './state.js';

const DICE_A_DRAW = 4;
const LOW_28 = 2 ** 28 - 1;

/** The map in play, and the turn that changes it. A turn allocates nothing unless it is being recorded. */
export class World {
  turn: number;
  goalsLeft: number;
  zombiesTerminated: number;
  plantsTerminated: number;
  log: LogWriter<ZombieLog> | null = null;
  /** The zombies, oldest first, each as index × 8 + code. */
  private readonly zombies: Int32Array;
  /** The index that each zombie tries to step to on this turn. */
  private readonly aims: Int32Array;
  /** The union of `plants.reach` over the cells where the zombies stand. */
  private threats = 0;
  /** The turn modulo k, kept up without a division. */
  private phase: number;
  private count = 0;
  private readonly plants: Plants;
  private readonly spawns: SpawnTable;
  /** Made when the first runner appears. */
  private runners: RunnerSearch | null = null;
  /** The step for each face of a die: Z rolls the first 5, Y the first 7. The rest serve rolls that are not used. */
  private readonly faces: Int32Array;

  /** Takes over the grid. Without a state, it is turn 0, zombies move in reading order and countdowns are k. */
  constructor(
    readonly grid: Grid,
    private readonly rules: ZombieRules,
    private readonly random: Draws,
    state: Partial<ZombieState> = {},
  ) {
    const { stride, cells } = grid;
    this.turn = state.turn ?? 0;
    this.phase = this.turn % rules.k;
    this.zombiesTerminated = state.zombiesTerminated ?? 0;
    this.plantsTerminated = state.plantsTerminated ?? 0;
    this.goalsLeft = grid.find((code) => code === GOAL).length;
    this.faces = new Int32Array(16).fill(-1);
    this.faces.set([-stride, stride, 1]);
    this.spawns = new SpawnTable(rules);
    this.plants = new Plants(grid, rules.k);
    grid
      .find((code) => code === PLANT)
      .forEach((index, nth) => {
        this.plants.add(index, this.turn, state.countdowns?.[nth] ?? rules.k);
      });
    const order = state.order?.map((number) => grid.indexOf(number)) ?? grid.find(isZombie);
    this.zombies = new Int32Array(Math.min(cells.length, order.length + grid.rows + 3 * LAST_TURN) + DICE_A_DRAW);
    this.aims = new Int32Array(this.zombies.length);
    for (const index of order) this.addZombie(cells[index], index);
  }

  /** Plays one turn. It ends at once when the last goal falls. */
  play(): void {
    this.turn++;
    this.phase = this.phase + 1 === this.rules.k ? 0 : this.phase + 1;
    this.moveZombies();
    if (this.goalsLeft === 0) return;
    const shooting = 1 << this.phase;
    if ((this.threats & shooting) !== 0) this.shoot(shooting);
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
    if (index < 0) return false;
    if (plant) {
      this.plants.add(index, this.turn, this.rules.k);
      this.runners?.targetsChanged();
    } else {
      this.addZombie(code, index);
    }
    this.log?.add({ t: this.turn, type: 'spawn', kind: SYMBOLS[code] as 'P', at: grid.numberOf(index) });
    return true;
  }

  state(): ZombieState {
    const { grid, turn, zombiesTerminated, plantsTerminated } = this;
    return {
      turn,
      map: grid.lines(),
      countdowns: grid.find((code) => code === PLANT).map((index) => this.plants.countdown(index, turn)),
      order: Array.from(this.zombies.subarray(0, this.count), (zombie) => grid.numberOf(zombie >> 3)),
      zombiesTerminated,
      plantsTerminated,
    };
  }

  private addZombie(code: number, index: number): void {
    this.grid.cells[index] = code;
    this.zombies[this.count++] = (index << 3) | code;
    if (code === R) this.runners ??= new RunnerSearch(this.grid, this.rules.cautious ? this.plants.reach : null);
  }

  private moveZombies(): void {
    const { aims, runners } = this;
    const { cells } = this.grid;
    // The log and the runners' search must hear of each move, so with either, zombies walk one by one.
    const watched = runners !== null || this.log !== null;
    runners?.unseal();
    this.rollDice();
    this.threats = 0;
    for (let nth = 0; nth < this.count; nth++) {
      if (!watched) nth = this.walk(nth, this.count);
      if (nth === this.count) return;
      const from = this.zombies[nth] >> 3;
      if (cells[from] === R) aims[nth] = (runners as RunnerSearch).step(from);
      const to = aims[nth];
      if (cells[to] === GOAL) {
        this.capture(nth--, from, to);
        if (this.goalsLeft === 0) return;
        continue;
      }
      const found = cells[to];
      if (found === PLANT) this.eat(from, to);
      this.walk(nth, nth + 1);
      if (found === EMPTY) this.moved(from, to);
    }
  }

  /** Draws where each Z and Y will try to step, which does not depend on the map. */
  private rollDice(): void {
    const { zombies, aims, faces, random, count } = this;
    for (let nth = 0; nth < count; nth += DICE_A_DRAW) {
      // Multiplying 28 random bits by the number of faces puts a roll in the top bits, and leaves the low ones
      // as good as fresh for the next. Z is code 3 and Y is 4, so a die has 2 × code − 1 faces.
      const first = zombies[nth];
      const second = zombies[nth + 1];
      const third = zombies[nth + 2];
      const fourth = zombies[nth + 3];
      const a = Math.imul(random.int32() & LOW_28, 2 * (first & 7) - 1);
      const b = Math.imul(a & LOW_28, 2 * (second & 7) - 1);
      const c = Math.imul(b & LOW_28, 2 * (third & 7) - 1);
      const d = Math.imul(c & LOW_28, 2 * (fourth & 7) - 1);
      aims[nth] = (first >> 3) + faces[(a >> 28) & 15];
      aims[nth + 1] = (second >> 3) + faces[(b >> 28) & 15];
      aims[nth + 2] = (third >> 3) + faces[(c >> 28) & 15];
      aims[nth + 3] = (fourth >> 3) + faces[(d >> 28) & 15];
    }
  }

  /**
   * Steps the zombies from `nth` to before `end`, and gives the number of the first that meets a plant or a goal.
   * Most of a study's time goes here, so it makes no call, and takes no branch on whether the cell is free.
   */
  private walk(first: number, end: number): number {
    const { zombies, aims } = this;
    const { cells } = this.grid;
    const { reach } = this.plants;
    let { threats } = this;
    let nth = first;
    for (; nth < end; nth++) {
      const zombie = zombies[nth];
      const to = aims[nth];
      const found = cells[to];
      if (found >= PLANT) break;
      const free = (found - 1) >> 31; // All ones if the cell is empty, else 0.
      const from = zombie >> 3;
      const code = zombie & 7;
      cells[from] = code & ~free;
      cells[to] = found | (code & free);
      const step = (to - from) & free;
      zombies[nth] = zombie + (step << 3);
      threats |= reach[from + step];
    }
    this.threats = threats;
    return nth;
  }

  private moved(from: number, to: number): void {
    this.runners?.vacated(from);
    this.record('move', from, to);
  }

  private eat(from: number, to: number): void {
    this.plants.remove(to);
    this.plantsTerminated++;
    this.runners?.targetsChanged();
    this.record('eat', from, to);
  }

  private capture(nth: number, from: number, to: number): void {
    const { cells } = this.grid;
    this.zombies.copyWithin(nth, nth + 1, this.count);
    this.aims.copyWithin(nth, nth + 1, this.count--);
    cells[to] = CAPTURED;
    cells[from] = EMPTY;
    this.goalsLeft--;
    this.zombiesTerminated++;
    this.runners?.targetsChanged();
    this.record('capture', from, to);
  }

  private shoot(shooting: number): void {
    const { zombies, count, plants } = this;
    const { cells } = this.grid;
    const { reach } = plants;
    const sure = plants.exact && this.log === null;
    let kept = 0;
    for (let nth = 0; nth < count; nth++) {
      const zombie = zombies[nth];
      const index = zombie >> 3;
      let spared = +((reach[index] & shooting) === 0);
      if (!sure && spared === 0) {
        const plant = plants.shooter(index, this.turn);
        if (plant < 0) spared = 1;
        else this.record('shot', plant, index);
      }
      cells[index] = zombie & 7 & -spared;
      zombies[kept] = zombie;
      kept += spared;
    }
    this.zombiesTerminated += count - kept;
    this.count = kept;
  }

  private record(type: (typeof ACTIONS)[number], from: number, to: number): void {
    this.log?.add({ t: this.turn, type, from: this.grid.numberOf(from), to: this.grid.numberOf(to) });
  }
}
