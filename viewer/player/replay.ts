import { type AnyLog, readAnyLog } from '../../src/catalogue.js';
import { finite } from '../../src/input/checks.js';
import type { Replay, ReplayLog, ReplayOptions } from '../embed/api.js';
import { Player, type Surroundings } from './player.js';
import { openShow } from './shows/index.js';

/** Shows a log as the only content of an element. Every page of ours, and `showReplay`, shows its replays through this. */
export async function replayIn(
  parent: ParentNode,
  first: ReplayLog,
  { time, ...surroundings }: ReplayOptions & Surroundings,
): Promise<Replay> {
  let player: Player | null = null;
  /** Counts the loads, so that a slow one never replaces a later one. It is Infinity after `destroy`. */
  let loads = 0;

  async function load(given: ReplayLog, options: ReplayOptions = {}): Promise<void> {
    if (loads === Infinity) return;
    const log = typeof given === 'string' ? readAnyLog(given) : (given as AnyLog);
    if (options.time !== undefined) finite('The time', options.time);
    const opening = openShow(log);
    const own = ++loads;
    const next = new Player(log, await opening, surroundings);
    if (own !== loads) return next.destroy();
    player?.destroy();
    player = next;
    if (options.time !== undefined) next.pauseAt(options.time);
    parent.replaceChildren(next.element);
  }

  await load(first, { time });
  return {
    seek: (to) => player?.playback.seek(finite('seek: the time', to)),
    play: () => player?.playback.play(),
    pause: () => player?.playback.pause(),
    load,
    destroy() {
      loads = Infinity;
      player?.destroy();
      player = null;
    },
  };
}
