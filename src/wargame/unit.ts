import type { ScheduledEvent, Simulation } from '../kernel/index.js';
import type { Distribution, Draws } from '../random/draws.js';
import { Figure } from './figure.js';
import type { Identity } from './roster.js';
import type { CrossingTime } from './rules.js';
import type { Cell } from './strategy.js';
import { crossing, restOfCrossing } from './terrain.js';

/** A piece as the game keeps it, hidden draws included. Strategies see only its `view`. */
export class Unit extends Figure {
  /** The end of its crossing, while it has a heading. */
  arrival: ScheduledEvent | null = null;
  /** The end of its reload or timed hold. */
  timer: ScheduledEvent | null = null;
  /** What is left of a paused crossing; null until one is drawn for this visit to the cell. */
  private remaining: number | null = null;
  private moves: Draws | null = null;
  /** The time to cross the terrain that it was on last. */
  private last: { rule: CrossingTime; time: Distribution } | null = null;

  constructor(
    private readonly sim: Simulation,
    /** Its place in the roster. */
    readonly index: number,
    identity: Identity,
    start: Cell,
  ) {
    super(sim, identity);
    this.x = start.x;
    this.y = start.y;
  }

  /** Each piece has streams of its own, so its luck does not depend on what other pieces do. */
  stream(purpose: 'moves' | 'aim' | 'shots'): Draws {
    return this.sim.random(`${this.id}/${purpose}`);
  }

  /** Starts or resumes the crossing of its cell, and gives the time that this will take. */
  setOff(rule: CrossingTime): number {
    this.movingSince = this.sim.now;
    if (this.remaining !== null) return this.remaining;
    this.moves ??= this.stream('moves');
    if (this.crossedBefore > 0) return restOfCrossing(this.moves, rule, this.crossedBefore);
    if (this.last?.rule !== rule) this.last = { rule, time: crossing(this.moves, rule) };
    return this.last.time.sample();
  }

  /** Stops a crossing, keeping its progress. */
  pause(): void {
    if (this.heading === null || this.arrival === null) return;
    this.crossedBefore = this.crossedFor;
    this.remaining = this.arrival.time - this.sim.now;
    this.heading = null;
    this.arrival.cancel();
  }

  enter(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.heading = null;
    this.standing = null;
    this.remaining = null;
    this.crossedBefore = 0;
  }

  remove(): void {
    this.pause();
    this.timer?.cancel();
    this.alive = false;
    this.reloading = false;
  }
}
