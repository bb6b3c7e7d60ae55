import type { Timetable } from '../../calendar/timetable.js';
import { type Host, Resource } from '../resources/resource.js';
import type { Simulation } from '../simulation.js';

/** What drives a belt. It is a resource, and so has shifts, breakdowns and their figures. */
export class Motor extends Resource {
  constructor(
    sim: Simulation,
    conveyor: Host,
    shifts: Timetable | undefined,
    private readonly onChange: () => void,
    private readonly hasWork: () => boolean,
  ) {
    super(sim, { name: conveyor.name, capacity: shifts ?? 1 }, conveyor);
    if (this.roster !== null) this.runtime.background.add(this.roster);
  }

  get isOn(): boolean {
    return this.capacity > 0 && this.down === 0;
  }

  override isNeeded(): boolean {
    return this.hasWork() || super.isNeeded();
  }

  override movesAt(least: number, most: number): boolean {
    return (this.capacity === 0 && this.down === 0 && most > 0 && this.hasWork()) || super.movesAt(least, most);
  }

  protected override restaff(): void {
    super.restaff();
    this.onChange();
  }
}
