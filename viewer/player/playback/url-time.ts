import type { Show } from '../show.js';
import { addressFields, setAddress } from './address.js';
import type { Playback } from './playback.js';

/** Browsers limit how often a page may change its address. */
const INTERVAL = 400;

/** Keeps `#t=…` and the show's own fields in the address, and follows it. `e` is added when only some of that time's events have happened. */
export class UrlTime {
  private timer: number | undefined;
  /** The address as this last read or wrote it. Any other is a new link, which it will be told to follow. */
  private known = '';

  constructor(
    private readonly playback: Playback,
    private readonly eventsUntil: (time: number) => number,
    private readonly link: Show['link'],
    signal: AbortSignal,
  ) {
    addEventListener('hashchange', () => this.follow(), { signal });
    signal.addEventListener('abort', () => clearTimeout(this.timer));
  }

  /** Goes to the time in the address, and tells whether there was one. */
  follow(): boolean {
    const fields = addressFields();
    this.known = location.hash;
    const time = Number.parseFloat(fields.get('t') ?? '');
    const cursor = Number.parseInt(fields.get('e') ?? '', 10);
    this.link?.restore(fields);
    if (Number.isNaN(time)) return false;
    this.playback.pause();
    if (Number.isNaN(cursor)) this.playback.seek(time);
    else this.playback.seekEvent(cursor);
    return true;
  }

  update(): void {
    this.timer ??= window.setTimeout(() => {
      this.timer = undefined;
      if (location.hash !== this.known) return;
      const { time, cursor } = this.playback;
      const fields = addressFields();
      fields.set('t', String(time));
      if (this.eventsUntil(time) === cursor) fields.delete('e');
      else fields.set('e', String(cursor));
      for (const [name, value] of Object.entries(this.link?.fields() ?? {})) {
        if (value === null) fields.delete(name);
        else fields.set(name, value);
      }
      setAddress(fields);
      this.known = location.hash;
    }, INTERVAL);
  }
}
