import { clip } from '../../src/input/show.js';
import { userLocation } from '../../src/input/user-location.js';
import { format } from '../../src/wargame/contest/printing.js';
import { report } from '../shared/workers/host.js';

const MOST_KEPT = 300;
const LONGEST = 2000;
/** Finding the line that printed is slow. If it went on without limit, a game that prints much would run out of time. */
const MOST_LOCATED = 20_000;

/** Keeps the last things that a strategy printed, since those before an error matter most. */
export class Printer {
  /** Only a game that is watched prints. */
  listening = false;
  /** The error's stack tells the line, and is only read for what is shown. */
  private kept: [text: string, origin: Error | null][] = [];
  private count = 0;

  readonly print = (...values: unknown[]): void => {
    if (!this.listening) return;
    const origin = this.count < MOST_LOCATED ? new Error() : null;
    this.kept[this.count++ % MOST_KEPT] = [clip(format(...values), LONGEST), origin];
  };

  /** Sends what it has to the page. */
  flush(): void {
    const { kept, count } = this;
    const oldest = count > MOST_KEPT ? count % MOST_KEPT : 0;
    const lines = [...kept.slice(oldest), ...kept.slice(0, oldest)].map(
      ([text, origin]) => `${userLocation(origin)?.replace(/.*:(\d+)$/, 'Line $1: ') ?? ''}${text}\n`,
    );
    const dropped = count > MOST_KEPT ? `(The first ${count - MOST_KEPT} are not shown.)\n` : '';
    if (count > 0) report({ printed: dropped + lines.join('') });
    this.kept = [];
    this.count = 0;
  }
}
