import { clip, messageOf } from '../input/show.js';
import { userLocation } from '../input/user-location.js';
import { FieldView, type Scene } from './field-view.js';
import { objection } from './legality.js';
import type { Witness } from './orders.js';
import type { Forfeit } from './result.js';
import type { Field, Order, Strategy, StrategyClass, Team } from './strategy.js';
import type { Unit } from './unit.js';

interface Seat {
  readonly Class: StrategyClass;
  readonly field: Field;
  strategy: Strategy | null;
}

/** A copy that cannot change between being checked and being carried out, as one with getters could. */
function settled(order: Order): Order {
  switch (order?.type) {
    case 'move':
      return { type: 'move', direction: order.direction };
    case 'hold': {
      const { until } = order;
      return { type: 'hold', until: until === Infinity ? undefined : until };
    }
    case 'fire': {
      const { target } = order;
      return { type: 'fire', target: typeof target === 'object' && target !== null ? { ...target } : target };
    }
    default:
      return order;
  }
}

/** Stands between the game and the strategies: asks for orders, and lets only legal ones through. */
export class Referee implements Witness {
  /** The piece whose order is being decided. */
  asking: Unit | null = null;
  current: Order | null = null;
  forfeit: Forfeit | null = null;
  private readonly seats: Readonly<Record<Team, Seat>>;
  /** Where each illegal order of this decision was made. */
  private origins: Map<Order, Error> | null = null;

  constructor(
    private readonly scene: Scene,
    teamA: StrategyClass,
    teamB: StrategyClass,
  ) {
    this.seats = {
      A: { Class: teamA, field: new FieldView(scene, 'A'), strategy: null },
      B: { Class: teamB, field: new FieldView(scene, 'B'), strategy: null },
    };
  }

  see(order: Order): void {
    if (this.asking === null || objection(this.scene, this.asking, order) === null) return;
    this.origins ??= new Map();
    this.origins.set(order, new Error());
  }

  /** A legal order, or null when the team has forfeited. */
  ask(unit: Unit): Order | null {
    const seat = unit.team === 'A' ? this.seats.A : this.seats.B;
    const { standing } = unit;
    this.asking = unit;
    this.current = standing;
    this.origins = null;
    try {
      seat.strategy ??= new seat.Class();
      const given = seat.strategy.decide(unit.view, seat.field);
      // Nine answers in ten only repeat the last.
      return standing !== null && given === standing ? standing : this.check(unit, given);
    } catch (thrown) {
      this.penalise(unit, messageOf(thrown), thrown);
      return null;
    }
  }

  private check(unit: Unit, given: Order): Order | null {
    const order = settled(given);
    const message = objection(this.scene, unit, order);
    if (message === null) return order;
    this.penalise(unit, message, this.origins?.get(given));
    return null;
  }

  private penalise(unit: Unit, message: string, origin: unknown): void {
    this.forfeit = { piece: unit.id, message: clip(message, 500), location: userLocation(origin) };
  }
}
