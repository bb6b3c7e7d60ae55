import { wholeOrEndless } from '../../input/checks.js';
import type { Timetable } from '../../input/timetable.js';
import type { BackgroundTask } from '../background.js';
import type { Resource } from './resource.js';

/** Keeps a resource's capacity to a timetable. */
export class Roster implements BackgroundTask {
  readonly early = true;
  time: number;
  /** The span of the timetable that is in force. */
  private span: number;

  constructor(
    private readonly resource: Resource,
    private readonly timetable: Timetable,
  ) {
    for (const [nth, value] of timetable.values.entries())
      wholeOrEndless(`Resource: the capacity of pair ${nth + 1}`, value, 0);
    this.span = timetable.spanInForce(resource.runtime.agenda.now);
    this.time = timetable.startOf(this.span + 1);
  }

  get capacity(): number {
    return this.timetable.valueIn(this.span);
  }

  /** The least and the greatest capacity that is still to come. */
  ahead(): [least: number, most: number] {
    const { values, period } = this.timetable;
    const coming = period < Infinity ? values : values.slice(this.span + 1);
    return [coming.reduce((a, b) => Math.min(a, b), Infinity), coming.reduce((a, b) => Math.max(a, b), 0)];
  }

  fire(): void {
    this.time = this.timetable.startOf(++this.span + 1);
    this.resource.setCapacity(this.capacity);
  }

  wanted(): boolean {
    const { resource } = this;
    return resource.takers.length + resource.inUse > 0 && resource.movesAt(...this.ahead());
  }
}
