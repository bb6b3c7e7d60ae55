import type { Runner } from '../runner.js';
import { BaseWait } from '../wait.js';
import type { Facility } from './facility.js';
import type { RequestQueue } from './request-queue.js';

/** A request for an amount of 0. It takes nothing from those who wait, so it is served at once, ahead of them. */
export class ZeroRequest<T> extends BaseWait<T> {
  constructor(
    process: Runner,
    private readonly owner: Facility,
    /** Null if it is in no figures. */
    private readonly line: RequestQueue | null,
    private readonly grant: () => T,
    private readonly giveBack?: (result: T) => void,
  ) {
    super(process);
  }

  begin(): void {
    if (this.line !== null) this.owner.countWait({ line: this.line, party: null, speaksAt: () => true }, 0);
    this.settle(this.grant());
  }

  withdraw(): void {}

  override isRequest(): boolean {
    return true;
  }

  override cleanUp(): void {
    if (this.settled) this.giveBack?.(this.outcome as T);
  }

  describe(): string {
    return `0 of ${this.owner.name}`;
  }
}
