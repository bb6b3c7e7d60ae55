import { fire, hold, move } from '../orders.js';
import type { Cell, Field, Order, Piece, PieceKind, Strategy } from '../strategy.js';
import { Champion } from './champion.js';
import { Defence, type Duty, PATIENCE } from './defence.js';
import { CostMap, PACE, tollsOf } from './journeys.js';
import { steps } from './tactics.js';

/** Planning is the costly part, and little changes in less time than this unless a piece is hit. */
const PLAN_INTERVAL = 2;

// The way in.

/** The tank in the enemy base reaches so many cells, and a guard beside the base one more. */
const BASE_RANGE = 2;
/** Time under that tank's fire costs this much extra. So does delay just before it, which scatters a wave. */
const EXPOSURE = 3.35;
const GATE_EXPOSURE = 0.75;
/** A tank that would be under fire for longer than so many cells of grass does better to shoot it out. */
const DUEL = 1.2;
/** Crossing grass takes at least 1, so a waiting piece can get some of it done without arriving. */
const HEAD_START = 0.55;

// The time that the attack needs, which tells the defence how long it must hold.

/** So many attackers should get in: past a tank in the base, and without one. */
const QUORUM = 4;
const OPEN_QUORUM = 2;
/** Turns the cost of their way in into a time. It takes off the extra for exposure, and for an early wave's win. */
const WIN_SLACK = -18.5;
const GUARD_TIME = 1.2;
const MOST_GUARDS = 3;

// Waves.

/** The chance that the tank in the base stops a wave of 0, 1, 2… soldiers on one cell of grass. */
const FAILURE = [1, 0.58, 0.26, 0.075, 0.017, 0.003, 0.0005, 0.0001, 0];
/** What a tank adds to a wave, and what a soldier adds while enemy soldiers stand guard. */
const TANK_WORTH = 1.1;
const GUARDED_WORTH = 0.8;
/** The most that a long exposure divides this by. A tank suffers less, because it can shoot back. */
const MOST_WEAKENING: Readonly<Record<PieceKind, number>> = { tank: 1.3, soldier: 2 };
/** A lost game is as bad as a win that comes this much later. */
const LOSS = 1400;
/** The time to allow for a charge, for shooting the guards first, and for a defender to finish its fight. */
const CHARGE_TIME = 5.5;
const SHELL_TIME = 5;
const BUSY = 6;
/** A piece that is not yet in place needs at least this long. */
const LEAST_WAIT = 0.5;
/** Above this chance of losing meanwhile, there is no time to shoot the guards first. */
const HURRY = 0.3;
/** Soldiers who outnumber the guarding soldiers by so many join in the shooting. */
const STORM_MARGIN = 3;

/** A piece in the queue for the attack. */
interface Attacker {
  readonly piece: Piece;
  /** The expected time until it can charge. */
  readonly wait: number;
  readonly worth: number;
  /** What it costs to wait for it: the time, and the risk of losing meanwhile. */
  readonly cost: number;
}

function failure(strength: number): number {
  const whole = Math.floor(strength);
  if (whole >= FAILURE.length - 1) return 0;
  return FAILURE[whole] + (strength - whole) * (FAILURE[whole + 1] - FAILURE[whole]);
}

/**
 * Cuts the queue into waves at the least expected cost, and gives the last piece of the first wave. It works
 * from the back, because a wave that fails costs what the best plan for the pieces behind it costs.
 */
function endOfFirstWave(queue: readonly Attacker[]): Attacker {
  let end = queue[queue.length - 1];
  const costs = new Array<number>(queue.length + 1).fill(LOSS + end.wait);
  for (let first = queue.length - 1; first >= 0; first--) {
    let strength = 0;
    costs[first] = Infinity;
    for (let last = first; last < queue.length; last++) {
      const { worth, cost } = queue[last];
      strength += worth;
      const expected = cost + failure(strength) * (costs[last + 1] - cost);
      if (expected < costs[first]) [costs[first], end] = [expected, queue[last]];
    }
  }
  return end;
}

function inLineOf(base: Cell, cell: Cell): boolean {
  return (cell.x === base.x || cell.y === base.y) && steps(cell, base) <= BASE_RANGE;
}

function wayIn(field: Field, kind: PieceKind): CostMap {
  const base = field.enemyBase;
  const tolls = tollsOf(field, (cell) => {
    const time = field.crossingTime(kind, cell);
    if (inLineOf(base, cell)) return time * (1 + EXPOSURE);
    return steps(cell, base) <= BASE_RANGE + 1 ? time + GATE_EXPOSURE * (time - PACE[kind]) : time;
  });
  return new CostMap(field, tolls, base);
}

/**
 * Reasons from the terrain. It works out which enemies could win before it does, and sends against them as few
 * pieces as the risk calls for. The others gather out of the guards' reach, shoot the guarding soldiers, and go in
 * as a wave once waiting for more would cost more than it gains. Its weights were fitted by playing Team A.
 * Its plans need the whole field, so where sight is limited it plays as Champion does.
 */
export class General implements Strategy {
  private campaign: Strategy | null = null;

  decide(piece: Piece, field: Field): Order {
    this.campaign ??= field.rules.sight === null ? new Campaign(field) : new Champion();
    return this.campaign.decide(piece, field);
  }
}

/** One game's plans. It stands apart because a strategy first sees the field when it is asked for an order. */
class Campaign {
  private readonly defence: Defence;
  private readonly wayIn: Readonly<Record<PieceKind, CostMap>>;
  /** The cell from which each piece was last told to charge. In a later safe cell it waits anew. */
  private readonly chargingFrom = new Map<Piece, Cell>();
  /** Who was alive when the plan was made, and which enemies were in or beside their base. */
  private pieces: Piece[] = [];
  private guards: Piece[] = [];
  private plannedAt = -Infinity;
  private askedAt = -Infinity;
  private weighedAt = -Infinity;

  constructor(private readonly field: Field) {
    this.defence = new Defence(field);
    this.wayIn = { tank: wayIn(field, 'tank'), soldier: wayIn(field, 'soldier') };
  }

  decide(piece: Piece): Order {
    if (this.outOfDate(piece)) this.plan();
    this.askedAt = this.field.time;
    const duty = this.defence.duties.get(piece);
    return duty ? this.defend(piece, duty) : this.attack(piece);
  }

  private outOfDate(piece: Piece): boolean {
    const { time } = this.field;
    if (time >= this.plannedAt + PLAN_INTERVAL || this.defence.duties.get(piece)?.quarry.alive === false) return true;
    return time !== this.askedAt && this.pieces.some(({ alive }) => !alive);
  }

  private plan(): void {
    const { friends, enemies, enemyBase, time } = this.field;
    this.plannedAt = time;
    this.pieces = [...friends, ...enemies];
    this.guards = enemies.filter((enemy) => steps(enemy, enemyBase) <= 1);
    const costOf = (piece: Piece): number => this.wayIn[piece.kind].from(piece);
    const quorum = this.guards.some(({ kind }) => kind === 'tank') ? QUORUM : OPEN_QUORUM;
    const cost = friends.map(costOf).sort((a, b) => a - b)[quorum - 1] ?? Infinity;
    const timeToWin = cost + WIN_SLACK + GUARD_TIME * Math.min(MOST_GUARDS, this.guards.length);
    this.defence.plan(timeToWin, (piece) => costOf(piece) - cost);
  }

  /** A plain hold could last for ever against an enemy that holds too. */
  private wait(): Order {
    return hold({ until: this.plannedAt + PATIENCE });
  }

  private defend(piece: Piece, { quarry, toPost }: Duty): Order {
    const targets = this.field.targets(piece);
    if (targets.includes(quarry)) return fire(quarry);
    const step = toPost.step(piece);
    const wanted = this.defence.wanted.find((enemy) => targets.includes(enemy));
    if (step === null && targets.length > 0) return fire(wanted ?? targets[0]);
    // A soldier is no reason to be late for a tank.
    if (wanted && (wanted.kind === 'tank' || quarry.kind === 'soldier')) return fire(wanted);
    // A tank cannot fire into its own cell, so it uses that time to get ahead of its quarry again.
    const { heading } = quarry;
    if (heading && steps(piece, quarry) === 0 && this.field.canMove(piece, heading)) return move(heading);
    return step ? move(step.direction) : this.wait();
  }

  private attack(piece: Piece): Order {
    const { field } = this;
    const targets = field.targets(piece);
    const step = this.wayIn[piece.kind].step(piece);
    if (step === null) return targets.length > 0 ? fire(targets[0]) : this.wait();
    if (this.guarded(piece, piece)) {
      const rival = targets.find(({ kind }) => kind === piece.kind);
      return rival && this.mustFight(piece, rival) ? fire(rival) : move(step.direction);
    }
    if (targets.length > 0) {
      const target =
        this.defence.wanted.find((enemy) => targets.includes(enemy)) ??
        targets.find((enemy) => enemy.reloading && field.chance(enemy, piece) > 0);
      if (target) return fire(target);
    }
    if (!this.guarded(piece, step)) return move(step.direction);
    if (!this.charging(piece)) this.considerCharging();
    if (this.charging(piece)) return move(step.direction);
    if (targets.length > 0) return fire(targets.find((enemy) => steps(enemy, step) === 0) ?? targets[0]);
    return piece.crossedFor < HEAD_START ? move(step.direction) : this.wait();
  }

  /** Whether a piece under fire should shoot back rather than run on. */
  private mustFight(piece: Piece, rival: Piece): boolean {
    if (piece.kind === 'tank') return this.exposure(piece) > DUEL;
    return steps(piece, this.field.enemyBase) > 1 || steps(piece, rival) === 0;
  }

  /** Whether a guard could hit this piece in that cell. In the base itself the game is already won. */
  private guarded({ team, kind }: Piece, { x, y }: Cell): boolean {
    const { field } = this;
    const distance = steps({ x, y }, field.enemyBase);
    if (distance === 0 || distance > BASE_RANGE + 1) return false;
    return this.guards.some((guard) => guard.alive && field.chance(guard, { team, kind, x, y }) > 0);
  }

  /** How long a piece will be in the line of the enemy base, counted in cells of grass. */
  private exposure(piece: Piece): number {
    const { field } = this;
    const { kind } = piece;
    const base = field.enemyBase;
    let time = 0;
    for (let cell: Cell | null = piece; cell !== null && steps(cell, base) > 0; cell = this.wayIn[kind].step(cell)) {
      if (inLineOf(base, cell)) time += field.crossingTime(kind, cell);
    }
    return time / PACE[kind];
  }

  /** Whether a piece is an attacker that is under fire, or one step from it. */
  private ready(piece: Piece): boolean {
    const step = this.defence.duties.has(piece) ? null : this.wayIn[piece.kind].step(piece);
    return step !== null && (this.guarded(piece, step) || this.guarded(piece, piece));
  }

  private charging(piece: Piece): boolean {
    const from = this.chargingFrom.get(piece);
    return from !== undefined && steps(from, piece) === 0;
  }

  private charge(pieces: readonly Piece[]): void {
    for (const piece of pieces) this.chargingFrom.set(piece, { x: piece.x, y: piece.y });
  }

  private considerCharging(): void {
    const { field, defence } = this;
    if (field.time === this.weighedAt) return;
    const { friends } = field;
    const sentries = this.guards.filter(({ alive, kind }) => alive && kind === 'soldier');
    const shelling = friends.some((friend) => this.shells(friend, sentries));
    if (shelling && defence.danger(CHARGE_TIME + SHELL_TIME) <= HURRY) {
      const soldiers = friends.filter(
        (friend) => friend.kind === 'soldier' && steps(friend, field.enemyBase) > BASE_RANGE && this.ready(friend),
      );
      if (soldiers.length >= sentries.length + STORM_MARGIN) this.charge(soldiers);
      return;
    }
    this.weighedAt = field.time;
    const queue = friends
      .map((friend) => this.attackerOf(friend, sentries.length > 0))
      .filter(({ wait }) => wait < Infinity)
      .sort((a, b) => a.wait - b.wait);
    if (queue.length > 0 && endOfFirstWave(queue).wait === 0) {
      this.charge(queue.filter(({ wait }) => wait === 0).map(({ piece }) => piece));
    }
  }

  /** Whether an attacker can shoot a guarding soldier from safety. */
  private shells(piece: Piece, sentries: readonly Piece[]): boolean {
    const inRange = sentries.some((sentry) => this.field.chance(piece, sentry) > 0);
    return inRange && !this.guarded(piece, piece) && !this.defence.duties.has(piece);
  }

  private attackerOf(piece: Piece, sentries: boolean): Attacker {
    const { kind } = piece;
    const duty = this.defence.duties.get(piece);
    const exposure = this.exposure(piece);
    // The way in, less the cells under fire and the one in which the piece waits.
    const march = this.wayIn[kind].from(piece) - (exposure * (1 + EXPOSURE) + 1) * PACE[kind];
    const wait = this.ready(piece) ? 0 : Math.max(LEAST_WAIT, march) + (duty ? duty.meeting + BUSY : 0);
    const soldierWorth = sentries ? GUARDED_WORTH : 1;
    const worth = (kind === 'tank' ? TANK_WORTH : soldierWorth) / Math.min(Math.max(1, exposure), MOST_WEAKENING[kind]);
    return { piece, wait, worth, cost: wait + LOSS * this.defence.danger(wait + CHARGE_TIME) };
  }
}
