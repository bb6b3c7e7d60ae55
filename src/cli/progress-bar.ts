import { grouped } from '../input/show.js';
import type { Observer } from '../node/experiments/perform.js';
import { tell } from './terminal.js';

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** With more than this many seconds to go, the bar says how to ask for less. */
const SLOW_SECONDS = 15;

/** Progress on stderr: a bar on a terminal, and an occasional line elsewhere. */
export class ProgressBar implements Observer {
  private total = 0;
  private done = 0;
  private fresh = 0;
  private open = false;
  private drawn = false;
  private started = 0;
  private readonly inPlace = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private timer: NodeJS.Timeout | undefined;

  /** `hint` says how to have fewer runs, if the user has not chosen their number. */
  constructor(private readonly hint = '') {}

  begin(runs: number, open: boolean): void {
    this.total += runs;
    this.open = open;
    if (this.timer !== undefined) return;
    this.started = performance.now();
    this.timer = setInterval(() => this.draw(), this.inPlace ? 200 : 10_000);
  }

  /** Runs that were resumed count as done, but say nothing about the speed. */
  progress(runs: number, fresh: boolean): void {
    this.done += runs;
    if (fresh) this.fresh += runs;
  }

  tell(notice: string): void {
    this.erase();
    tell(notice);
  }

  close(): void {
    clearInterval(this.timer);
    this.erase();
  }

  private erase(): void {
    if (this.inPlace && this.drawn) process.stderr.write('\r\x1b[K');
  }

  private draw(): void {
    const { done, total, fresh } = this;
    const elapsed = (performance.now() - this.started) / 1000;
    const seconds = fresh > 0 ? elapsed * ((total - done) / fresh) : null;
    const hint = this.hint && (seconds ?? elapsed) > SLOW_SECONDS ? ` (${this.hint})` : '';
    const left = `${seconds === null ? '' : `, about ${duration(seconds)} left`}${hint}`;
    const words = `${Math.floor((100 * done) / total)}%  ${grouped(done)} of ${grouped(total)} runs${this.open ? ' so far planned' : left}`;
    const length = hint ? 12 : 24;
    const bar = '█'.repeat(Math.floor((length * done) / total)).padEnd(length, '░');
    const width = (process.stderr.columns || 80) - 1;
    process.stderr.write(this.inPlace ? `\r${`${bar} ${words}`.slice(0, width)}\x1b[K` : `${words}\n`);
    this.drawn = true;
  }
}
