import { Hold } from '../hold.js';
import { Runner } from '../runner.js';
import type { Steps } from '../wait.js';
import type { Grant, Lease } from './lease.js';
import type { Member } from './member.js';
import { Use } from './use.js';

/** What `timedUse` gives. */
export interface Service {
  /** When the work first began. */
  readonly start: number;
  /** Who began it, if it was done by a pool. */
  readonly member: Member | undefined;
}

/** A `use` that tells when its work began, and who began it. */
export class TimedUse extends Use {
  /** For how long its units stay out of service after the work. */
  wrapUp = 0;
  private began: Service | null = null;

  override fire(): void {
    const { held, wrapUp } = this;
    if (wrapUp > 0 && held?.held === true) {
      const { runtime } = this.process;
      function* wait(): Steps {
        yield* new Hold(runtime.caller('timedUse'), runtime.agenda.now + wrapUp);
      }
      // This process holds the units, and releases them when it ends.
      const holder = new Runner(runtime, wait(), 'wrap-up', 0);
      (held.takeDown() as Grant).moveTo(holder);
      holder.wake();
    }
    super.fire();
  }

  /** Work that ends on the stroke of closing time is still wrapped up. */
  override staysFor(overtime: number): boolean {
    return super.staysFor(overtime) || (this.wrapUp > 0 && this.isDone());
  }

  override start(lease: Grant): void {
    this.began ??= { start: lease.since, member: lease.member };
    super.start(lease);
  }

  override settle(_result: Lease, direct?: boolean): void {
    super.settle(this.began as unknown as Lease, direct);
  }
}
