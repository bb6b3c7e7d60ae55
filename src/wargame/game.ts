import { clip, show } from '../input/show.js';
import { Simulation } from '../kernel/index.js';
import { LogWriter } from '../log/event-log.js';
import type { Board } from './board.js';
import type { WarLog } from './events.js';
import { otherTeam, stepX, stepY } from './geometry.js';
import { aimOf } from './legality.js';
import { hold, moveOrder } from './orders.js';
import { type Position, TIME_LIMIT } from './position.js';
import { figuresOf, type Outcome, type WarResult } from './result.js';
import type { Scene, Seat } from './scene.js';
import type { Cell, Direction, Order, Piece, Team } from './strategy.js';
import { Unit } from './unit.js';

const ORDER_LIMIT = 1_000_000;
const NOTE_LIMIT = 10_000;
const NOTE_LENGTH = 200;

export interface GameSetup {
  readonly seed: number | undefined;
  readonly board: Board;
  /** Makes a team's seat, once the pieces stand. */
  readonly seats: Readonly<Record<Team, (game: Game, team: Team) => Seat>>;
  /** Checked. Without one, every piece starts in its base. */
  readonly position?: Position | undefined;
  readonly record: boolean;
}

/** One game: who is asked when, and what each order does. */
export class Game implements Scene {
  readonly sim: Simulation;
  readonly board: Board;
  readonly units: readonly Unit[];
  /** A list is replaced when a piece dies, never changed, so a round can go on over the old one. */
  private readonly alive: Record<Team, readonly Unit[]>;
  private readonly seats: Readonly<Record<Team, Seat>>;
  private asking: Unit | null = null;
  readonly log: LogWriter<WarLog> | null;
  /** How many times a piece has changed. */
  changes = 0;
  private ending: Pick<Outcome, 'winner' | 'reason'> | null = null;
  private lastEventTime = 0;
  private orders = 0;
  private notes = 0;
  /** The team that lost a piece last, while that still calls for another round. */
  private bereaved: Team | null = null;

  constructor({ seed, board, seats, position, record }: GameSetup) {
    this.sim = new Simulation({ seed, startTime: position?.time });
    this.board = board;
    this.units = board.book.roster.map((one, index) => new Unit(this.sim, index, one, board.bases[one.team]));
    this.seats = { A: seats.A(this, 'A'), B: seats.B(this, 'B') };
    this.log = record
      ? new LogWriter<WarLog>({
          model: 'wargame',
          seed: this.sim.seed,
          settings: { teamA: this.seats.A.name, teamB: this.seats.B.name },
          start: {
            board: [...board.rows],
            ...(position && { position }),
            ...(board.book.text && { rules: board.book.rules }),
          },
        })
      : null;
    if (position) for (const unit of this.units) this.post(unit, position);
    const living = (team: Team): Unit[] => this.units.filter((unit) => unit.team === team && unit.alive);
    this.alive = { A: living('A'), B: living('B') };
  }

  get now(): number {
    return this.sim.now;
  }

  source(team: Team, name: string): () => number {
    const stream = this.sim.random(`${team}/${name}`);
    return () => stream.int32();
  }

  living(team: Team): readonly Unit[] {
    return team === 'A' ? this.alive.A : this.alive.B;
  }

  note(text: string): void {
    const unit = this.asking;
    if (this.log === null || unit === null || this.ending !== null || this.notes > NOTE_LIMIT) return;
    const kept =
      ++this.notes > NOTE_LIMIT ? '(further notes are left out)' : typeof text === 'string' ? text : show(text);
    this.log.add({ t: this.sim.now, type: 'note', piece: unit.id, text: clip(kept, NOTE_LENGTH) });
  }

  play(first: Team = 'A', until = TIME_LIMIT): WarResult & { log?: WarLog } {
    this.sim.schedule(0, () => this.rounds(first));
    this.sim.run({ until: Math.min(until, TIME_LIMIT) });
    const { winner, reason } = this.ending ?? {
      winner: null,
      reason: this.sim.pending > 0 ? 'time-limit' : 'stalemate',
    };
    const time = reason === 'stalemate' ? this.lastEventTime : this.sim.now;
    const forfeit = this.seats.A.forfeit ?? this.seats.B.forfeit;
    const outcome = (): Outcome => ({
      winner,
      reason,
      time,
      timeSteps: Math.ceil(time),
      teams: { A: figuresOf(this.units, 'A'), B: figuresOf(this.units, 'B') },
      ...(forfeit && { forfeit: { ...forfeit } }),
    });
    return {
      seed: this.sim.seed,
      ...outcome(),
      board: [...this.board.rows],
      pieces: this.units.map(({ id, x, y, alive, shots, hits }) => ({ id, x, y, alive, shots, hits })),
      ...(this.log && { log: this.log.finish({ t: time, type: 'result', ...outcome() }) }),
    };
  }

  /** A round with `first` asked first, and then another for as long as pieces are hit. With `unseen`, the first leaves that team out. */
  private rounds(first: Team | null, unseen = false): void {
    this.lastEventTime = this.sim.now;
    for (let team = first; team !== null && this.ending === null; team = this.bereaved) {
      this.bereaved = null;
      if (unseen === false) for (const unit of this.living(team)) this.ask(unit);
      unseen = false;
      for (const unit of this.living(otherTeam(team))) this.ask(unit);
    }
  }

  private ask(unit: Unit): void {
    if (!unit.alive || unit.reloading || this.ending !== null) return;
    this.asking = unit;
    const order = (unit.team === 'A' ? this.seats.A : this.seats.B).ask(unit);
    if (order === null) this.end(otherTeam(unit.team), 'forfeit');
    else if (order !== unit.standing) this.carryOut(unit, order);
    if (++this.orders === ORDER_LIMIT && order !== null) this.end(null, 'order-limit');
  }

  private carryOut(unit: Unit, order: Order): void {
    unit.standing = null;
    if (order.type === 'move') {
      this.move(unit, order.direction);
      unit.standing = moveOrder(order.direction);
    } else if (order.type === 'hold') {
      this.hold(unit, order.until ?? null);
      if (order.until === undefined) unit.standing = hold();
    } else {
      this.fire(unit, aimOf(this, unit, order));
    }
    this.changed(unit);
  }

  private changed(unit: Unit): void {
    this.changes++;
    this.seats.A.notice?.(unit);
    this.seats.B.notice?.(unit);
  }

  /** Puts a piece where a position has it, or takes it out of the game. */
  private post(unit: Unit, { pieces }: Position): void {
    const posted = pieces.find(({ id }) => id === unit.id);
    unit.alive = posted !== undefined;
    if (posted === undefined) return;
    const { x, y, crossedFor = 0, heading, reloadingFor } = posted;
    unit.enter(x, y);
    unit.crossedBefore = crossedFor;
    if (heading) this.carryOut(unit, moveOrder(heading));
    if (reloadingFor !== undefined) this.reload(unit, reloadingFor);
  }

  private reload(unit: Unit, time: number): void {
    unit.reloading = true;
    unit.readyAt = this.sim.now + time;
    unit.timer = this.sim.schedule(time, () => this.wake(unit));
  }

  private move(unit: Unit, direction: Direction): void {
    if (unit.heading === direction) return;
    if (unit.heading === null || unit.arrival === null) {
      unit.timer?.cancel();
      const duration = unit.setOff(this.board.crossing(unit.kind, unit.x, unit.y));
      if (unit.arrival === null) unit.arrival = this.sim.schedule(duration, () => this.arrive(unit));
      else unit.arrival.reschedule(duration);
    }
    unit.heading = direction;
    this.log?.add({ t: this.sim.now, type: 'move', piece: unit.id, direction, due: unit.arrival.time });
  }

  private arrive(unit: Unit): void {
    const direction = unit.heading as Direction;
    const enemy = otherTeam(unit.team);
    const { book } = this.board;
    const wasSeen = book.rules.sight === null || book.inSight(this.living(enemy), unit);
    unit.enter(unit.x + stepX(direction), unit.y + stepY(direction));
    this.log?.add({ t: this.sim.now, type: 'arrive', piece: unit.id, x: unit.x, y: unit.y });
    this.changed(unit);
    const base = this.board.bases[enemy];
    if (unit.x === base.x && unit.y === base.y) this.end(unit.team, 'base');
    // To be asked would tell the enemy that something has moved.
    else this.rounds(enemy, !wasSeen && !book.inSight(this.living(enemy), unit));
  }

  private hold(unit: Unit, until: number | null): void {
    const before = unit.timer?.pending ? unit.timer.time : null;
    if (unit.heading !== null || until !== before) {
      this.log?.add({ t: this.sim.now, type: 'hold', piece: unit.id, until });
    }
    unit.pause();
    if (before !== null) unit.timer?.cancel();
    if (until !== null) unit.timer = this.sim.scheduleAt(until, () => this.wake(unit));
  }

  private fire(unit: Unit, aim: Piece | Cell): void {
    const target = this.targetOf(unit, aim);
    const { x, y } = target ?? aim;
    const hit =
      target !== null &&
      unit.stream('shots').next() < this.board.book.hitChance(unit.kind, target.kind, x - unit.x, y - unit.y);
    unit.pause();
    unit.timer?.cancel();
    unit.shots++;
    this.reload(unit, this.board.book.rules.reloading[unit.kind]);
    this.log?.add({ t: this.sim.now, type: 'shot', piece: unit.id, x, y, target: target?.id ?? null, hit });
    if (!hit) return;
    unit.hits++;
    target.remove();
    this.changed(target);
    this.alive[target.team] = this.living(target.team).filter((other) => other !== target);
    this.bereaved = target.team;
  }

  private targetOf(unit: Unit, aim: Piece | Cell): Unit | null {
    const enemies = this.living(otherTeam(unit.team));
    if ('id' in aim) return enemies.find(({ id }) => id === aim.id) ?? null;
    const there = enemies.filter(
      ({ kind, x, y }) =>
        x === aim.x && y === aim.y && this.board.book.hitChance(unit.kind, kind, x - unit.x, y - unit.y) > 0,
    );
    return there.length > 0 ? unit.stream('aim').pick(there) : null;
  }

  /** A reload or a timed hold is over. */
  private wake(unit: Unit): void {
    if (unit.reloading) this.log?.add({ t: this.sim.now, type: 'reloaded', piece: unit.id });
    unit.reloading = false;
    this.changed(unit);
    this.ask(unit);
    this.rounds(this.bereaved);
  }

  private end(winner: Team | null, reason: Outcome['reason']): void {
    this.ending = { winner, reason };
    this.sim.stop();
  }
}
