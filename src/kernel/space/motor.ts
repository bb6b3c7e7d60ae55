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
    // A belt has one motor, whoever is on shift.
    super(sim, { name: conveyor.name, capacity: shifts?.mapped((value) => value) ?? 1 }, conveyor);
    if (this.roster !== null) this.runtime.background.add(this.roster);
  }

  get isOn(): boolean {
    return this.capacity > 0 && this.down === 0;
  }

  override isNeeded(): boolean {
    return this.hasWork() || super.isNeeded();
  }

  override willMove(): boolean {
    const most = this.roster?.ahead()[1] ?? 0;
    return (this.capacity === 0 && this.down === 0 && most > 0 && this.hasWork()) || super.willMove();
  }

  protected override restaff(): void {
    super.restaff();
    this.onChange();
  }
}
