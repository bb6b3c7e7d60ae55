import type { Moment } from './playback/playback.js';

export interface Verdict {
  readonly headline: string;
  readonly detail: string;
  /** Picks the banner's colour. */
  readonly tone: 'a' | 'b' | 'plants' | 'neutral';
}

export interface Panel {
  readonly name: string;
  readonly element: HTMLElement;
}

export interface Marks {
  readonly label: string;
  readonly colour: string;
  readonly tall: boolean;
  readonly times: readonly number[];
}

/** What a show can ask of the player around it. */
export interface Host {
  /** Draws the present moment again, on the next frame. */
  redraw(): void;
  /** Pauses after all the events up to and at a time. */
  pauseAt(time: number): void;
  /** Pauses after exactly so many events. */
  pauseAfter(cursor: number): void;
  /** Brings a panel to the front, where only one fits. */
  reveal(panel: string): void;
}

/** One model's part of the page. The player owns time and the controls; a show only presents moments. */
export interface Show {
  readonly title: string;
  readonly subtitle: string;
  readonly unit: 'Time' | 'Turn';
  /** A time as people read it, if that is not as a number. */
  readonly clock?: (time: number) => string;
  readonly start: number;
  /** How far the step buttons go, and how much time passes in a second at 1×. */
  readonly stride: number;
  readonly pace: number;
  readonly verdict: Verdict;
  readonly marks: readonly Marks[];
  readonly figures: HTMLElement;
  readonly stage: HTMLElement;
  readonly legend: HTMLElement;
  readonly panels: readonly Panel[];
  /** Its panels are long, so only one is shown at a time, even in a large window. */
  readonly tabbed?: boolean;
  readonly tools: readonly HTMLElement[];
  /** Its own shortcuts, for the help. */
  readonly shortcuts: readonly (readonly [keys: string, effect: string])[];
  /** Handles a key, and tells whether it was one of its own. */
  key(key: string): boolean;
  /** What a link keeps of it, besides the moment. A field that is null is left out. */
  readonly link?: { fields(): Readonly<Record<string, string | null>>; restore(fields: URLSearchParams): void };
  /** The event list's line for an event. */
  describe(index: number): string;
  /** Routine events are listed only on request. */
  routine(index: number): boolean;
  /** Whether an event stands out in the list. */
  notable(index: number): boolean;
  draw(moment: Moment): void;
  destroy(): void;
}
