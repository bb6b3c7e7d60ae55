import type { Distribution } from '../../random/draws.js';
import type { BackgroundTask } from '../background.js';
import type { Simulation } from '../simulation.js';
import type { Steps } from '../wait.js';
import type { MemberUnits } from './member.js';
import type { Pool } from './pool.js';

/** Breaks that come at random. Both times count only while on duty. */
export interface BreakOptions {
  /** The mean time between a person's breaks. */
  every: number;
  /** How long a break takes. */
  length: number;
}

/** @internal Sends the people of one member on their breaks. */
export class Breaks implements BackgroundTask {
  readonly early = true;
  time: number;
  private readonly gaps: Distribution;
  private readonly turns: Distribution;
  /** How many are on a break. */
  private taken = 0;

  constructor(
    private readonly sim: Simulation,
    private readonly pool: Pool,
    private readonly units: MemberUnits,
    private readonly options: BreakOptions,
  ) {
    const random = sim.random(`breaks of ${units.member.name} in ${pool.name}`);
    // Each of the most people that it can have gets chances of a break. Those of people who are not there are dropped.
    this.gaps = random.exponential({ mean: options.every / units.greatest });
    this.turns = random.uniform({ min: 0, max: units.greatest });
    this.time = sim.now + this.gaps.sample();
  }

  fire(): void {
    const { sim, units } = this;
    this.time += this.gaps.sample();
    const isThere = this.turns.sample() < units.capacity - this.taken;
    if (!isThere || !sim.runtime.background.goesOn()) return;
    sim.spawn(this.take(), { name: 'break' });
  }

  wanted(): boolean {
    return false;
  }

  private *take(): Steps {
    const { sim, units, options } = this;
    const { background } = sim.runtime;
    const lease = yield* this.pool.takeDown({ member: units.member.name });
    const end = units.roster?.afterWorking(sim.now, options.length) ?? Infinity;
    this.taken++;
    background.ownEvents++;
    yield* sim.holdFor(end < Infinity ? end - sim.now : options.length);
    background.ownEvents--;
    this.taken--;
    lease.release();
  }
}
