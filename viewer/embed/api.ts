// The types of `sandtable/viewer`. The build copies this file as that entry's declarations.
import type { SimulationLog } from '../../src/index.js';
import type { WarLog } from '../../src/wargame/index.js';
import type { ZombieLog } from '../../src/zombies/index.js';

/** The log of a model, a war game or a zombie game, or the text of a log file. */
export type ReplayLog = SimulationLog | WarLog | ZombieLog | string;

/** The options of `showReplay`. */
export interface ReplayOptions {
  /** It opens paused at this time. Without one, it plays from the start. */
  readonly time?: number | undefined;
}

/** A replay in a page. */
export interface Replay {
  /** Goes to a time, and keeps playing if it was. */
  seek(time: number): void;
  play(): void;
  pause(): void;
  /** Shows another log in its place. If that log is bad, it rejects, and the present one stays. */
  load(log: ReplayLog, options?: ReplayOptions): Promise<void>;
  /** Takes it out of the page, and frees its canvases and listeners. */
  destroy(): void;
}

/** Shows a log in an element, which it fills. It leaves the page's styles, address and keys alone. */
export declare function showReplay(element: HTMLElement, log: ReplayLog, options?: ReplayOptions): Promise<Replay>;
