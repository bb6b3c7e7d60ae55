import type { EventLog } from '../../../src/log/event-log.js';
import { countUntil } from '../../../src/log/replay.js';

/** A point in a log. Several events can share a time, so `cursor` says how many have happened. */
export interface Moment {
  readonly time: number;
  readonly cursor: number;
  readonly playing: boolean;
  readonly midTurn: boolean;
  readonly speed: number;
}

type Move = `${'step' | 'event'} ${1 | -1}`;

/** Where in the log the viewer is. It has no timer and draws nothing. */
export class Playback implements Moment {
  time: number;
  cursor = 0;
  playing = false;
  speed = 1;
  readonly end: number;
  /** Where the latest steps came from, so that the opposite step returns there. Any other move forgets them. */
  private trail: { undoneBy: Move; time: number; cursor: number }[] = [];

  constructor(
    private readonly log: EventLog,
    readonly start: number,
    private readonly wholeTurns: boolean,
    private readonly changed: () => void,
  ) {
    this.time = start;
    this.end = Math.max(start, log.events[log.events.length - 1].t);
  }

  get ended(): boolean {
    return this.cursor === this.log.events.length;
  }

  /** A turn of which some events are shown and others are still to come. */
  get midTurn(): boolean {
    const next = this.log.events.at(this.cursor);
    return this.wholeTurns && next !== undefined && next.type !== 'result' && next.t <= this.time;
  }

  play(): void {
    if (this.ended) this.seekEvent(0);
    this.playing = true;
    this.changed();
  }

  pause(): void {
    this.playing = false;
    if (this.wholeTurns) this.time = Math.floor(this.time);
    this.changed();
  }

  seek(time: number): void {
    this.trail = [];
    this.time = Math.max(this.start, Math.min(this.end, this.wholeTurns && !this.playing ? Math.floor(time) : time));
    this.cursor = countUntil(this.log, this.time);
    if (this.ended) this.playing = false;
    this.changed();
  }

  /** Pauses after exactly `cursor` events. */
  seekEvent(cursor: number): void {
    this.trail = [];
    this.cursor = Math.max(0, Math.min(this.log.events.length, cursor));
    this.time = this.cursor === 0 ? this.start : this.log.events[this.cursor - 1].t;
    this.pause();
  }

  /** Pauses at the next multiple of `stride` in that direction. A turn that is partly shown is finished first. */
  step(direction: 1 | -1, stride: number): void {
    this.retraceable('step', direction, () => {
      const partial = direction > 0 && this.wholeTurns && this.cursor < countUntil(this.log, this.time);
      const strides = Math.round((this.time / stride) * 1e6) / 1e6;
      const next = direction > 0 ? Math.floor(strides) + 1 : Math.ceil(strides) - 1;
      if (next * stride < this.start) this.seekEvent(0);
      else this.seek(partial ? this.time : next * stride);
    });
  }

  stepEvent(direction: 1 | -1): void {
    this.retraceable('event', direction, () => this.seekEvent(this.cursor + direction));
  }

  private retraceable(kind: 'step' | 'event', direction: 1 | -1, move: () => void): void {
    this.pause();
    const { time, cursor, trail } = this;
    const last = trail.at(-1);
    if (last?.undoneBy === `${kind} ${direction}`) {
      trail.pop();
      this.time = last.time;
      this.cursor = last.cursor;
      return;
    }
    move();
    if (this.time !== time || this.cursor !== cursor)
      trail.push({ undoneBy: `${kind} ${direction > 0 ? -1 : 1}`, time, cursor });
    this.trail = trail;
  }
}
