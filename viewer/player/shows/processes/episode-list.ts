import type { Episode } from '../../../../src/flow/story.js';
import { countWhile } from '../../../../src/log/replay.js';
import { button, el, focusedElement, oneTabStop, scrollWithin } from '../../../shared/dom.js';
import type { Wording } from './wording.js';

/** Of a long list, only this many lines around the present are in the page. */
const PAGE = 60;

/** What happened to a process or a cell, line by line, with the present line marked. */
export class EpisodeList {
  readonly element: HTMLElement;
  private episodes: readonly Episode[] = [];
  /** The index of the present line: -1 before the first, and null if the list has not been drawn. */
  private current: number | null = null;

  constructor(
    label: string,
    private readonly wording: Wording,
    private readonly onChoose: (episode: Episode) => void,
  ) {
    this.element = el('div', { class: 'story', role: 'group', 'aria-label': label });
    oneTabStop(this.element);
  }

  show(episodes: readonly Episode[]): void {
    this.episodes = episodes;
    this.current = null;
  }

  draw(cursor: number): void {
    const current = countWhile(this.episodes, (episode) => episode.cursor <= cursor) - 1;
    if (current === this.current) return;
    this.current = current;
    this.fill(Math.floor(Math.max(0, current) / PAGE) * PAGE);
    scrollWithin(this.element, this.element.querySelector('[aria-current=true]'));
  }

  private fill(first: number): void {
    const { episodes, element, current } = this;
    const focused = [...element.children].indexOf(focusedElement() as Element);
    const turn = (by: number, label: string): HTMLElement[] =>
      first + by >= 0 && first + by < episodes.length
        ? [button({ class: 'link', tabindex: -1 }, () => this.fill(first + by), label)]
        : [];
    const rows = episodes.slice(first, first + PAGE).map((episode, nth) => {
      const attributes = {
        class: first + nth > Number(current) ? 'event future' : 'event',
        tabindex: -1,
        'aria-current': String(first + nth === current),
      };
      const time = el('span', { class: 'number dim' }, this.wording.time(episode.time));
      return button(attributes, () => this.onChoose(episode), time, ' ', el('span', {}, episode.text));
    });
    element.replaceChildren(...turn(-PAGE, 'Earlier'), ...rows, ...turn(PAGE, 'Later'));
    if (focused >= 0) ((element.children[focused] ?? element) as HTMLElement).focus({ preventScroll: true });
  }
}
