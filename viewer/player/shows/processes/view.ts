import type { Moment } from '../../playback/playback.js';
import type { Panel } from '../../show.js';

/** One of the pictures of a model, between which the user turns. */
export interface View {
  readonly name: string;
  /** What a link calls it. */
  readonly id: string;
  readonly element: HTMLElement;
  readonly legend: HTMLElement;
  /** The least step in time that shows a change, if there is one. */
  readonly stride?: number;
  readonly panels?: readonly Panel[];
  /** Buttons that are shown only with it. */
  readonly tools?: readonly HTMLElement[];
  /** Its selected cell as a link has it, such as `3,7`. Null is none. */
  readonly cell?: { get(): string | null; set(text: string | null): void };
  /** Handles a key, and tells whether it was one of its own. */
  key(key: string): boolean;
  draw(moment: Moment): void;
  /** Downloads what it has just drawn, as a PNG file with this heading. */
  save?(heading: string): void;
  destroy?(): void;
}
