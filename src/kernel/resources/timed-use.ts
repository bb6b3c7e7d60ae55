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
  private began: Service | null = null;

  override start(lease: Grant): void {
    this.began ??= { start: lease.since, member: lease.member };
    super.start(lease);
  }

  override settle(_result: Lease, direct?: boolean): void {
    super.settle(this.began as unknown as Lease, direct);
  }
}
