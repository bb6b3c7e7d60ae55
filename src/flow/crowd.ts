import { countWhile } from '../log/replay.js';
import type { Flow, Token } from './flow.js';

const SLICES = 64;

/** A token, and the index of its current stop. */
export interface Whereabouts {
  readonly token: Token;
  readonly nth: number;
}

/** An index of the tokens by slices of the log, to find those present at any moment without scanning them all. */
export class Crowd {
  private readonly slices: Token[][] = Array.from({ length: SLICES }, () => []);
  private readonly size: number;

  constructor({ tokens }: Flow, events: number) {
    this.size = Math.ceil((events + 1) / SLICES);
    for (const token of tokens) {
      const { start, end } = token.traveller;
      for (let nth = this.sliceOf(start.cursor); nth <= this.sliceOf(end?.cursor ?? events); nth++)
        this.slices[nth].push(token);
    }
  }

  /** The tokens that have come by `cursor`, and had not left by the earlier cursor `since`. */
  at(cursor: number, since: number): Whereabouts[] {
    const found: Whereabouts[] = [];
    const first = this.sliceOf(since);
    for (let slice = first; slice <= this.sliceOf(cursor); slice++) {
      for (const token of this.slices[slice]) {
        const { start, end } = token.traveller;
        if (start.cursor > cursor) break;
        if ((end !== null && end.cursor <= since) || (slice > first && this.sliceOf(start.cursor) < slice)) continue;
        found.push({ token, nth: countWhile(token.stops, (stop) => stop.cursor <= cursor) - 1 });
      }
    }
    return found;
  }

  private sliceOf(cursor: number): number {
    return Math.floor(cursor / this.size);
  }
}
