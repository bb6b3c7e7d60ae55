import { Observations } from '../../stats/observations.js';
import { Tally, type TallyStatistics } from '../monitors/tally.js';
import type { Simulation } from '../simulation.js';
import type { Party } from './party.js';
import type { RequestQueue } from './request-queue.js';

/** How long requests waited. A request that lost a race to another resource, store or container is in none of these. */
export interface WaitStatistics {
  /** One wait for each request that was served or is still waiting: `served` and `waiting` together. */
  readonly wait: TallyStatistics;
  /** The waits of the requests that were served, counting those served at once as 0. */
  readonly served: TallyStatistics;
  /** How long the requests that are still in the queue have waited so far. */
  readonly waiting: TallyStatistics;
  /** The waits of the requests that went without: they gave up, or were interrupted. */
  readonly abandoned: TallyStatistics;
}

export type Ending = 'served' | 'abandoned' | 'refused';

/** The waits in some lines. */
export class Waits {
  readonly served: Tally;
  readonly abandoned: Tally;
  private refusals: Tally | null = null;

  constructor(
    private readonly sim: Simulation,
    /** The facility or the line whose figures they are. */
    private readonly place: object,
    readonly lines: RequestQueue[],
  ) {
    this.served = new Tally(sim);
    this.abandoned = new Tally(sim);
  }

  get refused(): number {
    return this.refusals?.current().count ?? 0;
  }

  add(ending: Ending, wait: number): void {
    if (ending === 'refused') {
      this.refusals ??= new Tally(this.sim);
      this.refusals.addSparse(0);
    } else this[ending].add(wait);
  }

  /** `inService` has the waits of requests that are being served, but are not in the tally yet. */
  statistics(inService: readonly number[] = []): WaitStatistics {
    const soFar: number[] = [];
    const parties = new Set<Party>();
    for (const line of this.lines) {
      for (const request of line.all()) {
        const wait = request.waitSoFar();
        const { party } = request;
        if (wait === null || (party && (parties.has(party) || (party.speakerAt(this.place) ?? request) !== request)))
          continue;
        if (party) parties.add(party);
        soFar.push(wait);
      }
    }
    const observations = this.served.current().with(inService);
    const served = observations.statistics();
    return {
      wait: soFar.length > 0 ? observations.with(soFar).statistics() : served,
      served,
      waiting: new Observations(soFar).statistics(),
      abandoned: this.abandoned.statistics(),
    };
  }
}
