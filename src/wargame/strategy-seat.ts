import { clip, messageOf } from '../input/show.js';
import { userLocation } from '../input/user-location.js';
import type { Figure } from './figure.js';
import { objection, surplus } from './legality.js';
import { setWitness, type Witness } from './orders.js';
import type { Forfeit } from './result.js';
import type { Scene, Seat } from './scene.js';
import type { Field, Order, Strategy, StrategyClass } from './strategy.js';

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
      if (typeof target !== 'object' || target === null) return { type: 'fire', target, distance: order.distance };
      return { type: 'fire', target: { ...target } };
    }
    default:
      return order;
  }
}

/** Stands between a game and a strategy in the same realm: asks for orders, and lets only legal ones through. */
export class StrategySeat implements Seat, Witness {
  current: Order | null = null;
  forfeit: Forfeit | null = null;
  private strategy: Strategy | null = null;
  private asking: Figure | null = null;
  /** Where each illegal order of this decision was made. */
  private origins: Map<Order, Error> | null = null;

  constructor(
    private readonly scene: Scene,
    private readonly field: Field,
    private readonly Class: StrategyClass,
  ) {}

  get name(): string {
    return nameOf(this.Class);
  }

  see(order: Order): void {
    if (this.asking === null || objection(this.scene, this.asking, order) === null) return;
    this.origins ??= new Map();
    this.origins.set(order, new Error());
  }

  ask(unit: Figure): Order | null {
    const { standing } = unit;
    this.scene.look?.();
    const previous = setWitness(this);
    this.asking = unit;
    this.current = standing;
    this.origins = null;
    try {
      this.strategy ??= new this.Class();
      const given = this.strategy.decide(unit.view, this.field);
      // Nine answers in ten only repeat the last.
      return standing !== null && given === standing ? standing : this.check(unit, given);
    } catch (thrown) {
      this.penalise(unit, messageOf(thrown), thrown);
      return null;
    } finally {
      setWitness(previous);
    }
  }

  private check(unit: Figure, given: Order): Order | null {
    const order = settled(given);
    const message = objection(this.scene, unit, order) ?? surplus(given);
    if (message === null) return order;
    this.penalise(unit, message, this.origins?.get(given));
    return null;
  }

  private penalise(unit: Figure, message: string, origin: unknown): void {
    this.forfeit = { piece: unit.id, message: clip(message, 500), location: userLocation(origin) };
  }
}

export function nameOf(Class: StrategyClass): string {
  return clip(String(Class.name) || 'unnamed', 100);
}
