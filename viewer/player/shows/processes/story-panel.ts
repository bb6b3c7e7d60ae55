import { wholeStoryOf } from '../../../../src/flow/story.js';
import type { Traveller } from '../../../../src/flow/visits.js';
import { grouped } from '../../../../src/input/show.js';
import type { Life } from '../../../../src/log/history.js';
import { doing } from '../../../../src/log/narrate.js';
import { countWhile } from '../../../../src/log/replay.js';
import type { SimulationLog } from '../../../../src/log/simulation-log.js';
import { button, el, focusedElement, searchBox, setText } from '../../../shared/dom.js';
import type { Moment } from '../../playback/playback.js';
import type { Host } from '../../show.js';
import { EpisodeList } from './episode-list.js';
import type { Wording } from './wording.js';

const MOST_FOUND = 8;

function presentOf(life: Life, time: number, { moment }: Wording): string {
  if (time < life.start) return `It starts at ${moment(life.start)}.`;
  if (life.end !== null && time >= life.end) return `It ended at ${moment(life.end)}.`;
  const span = life.spans[countWhile(life.spans, ({ from }) => from <= time) - 1];
  return span ? `It ${doing(span)}, since ${moment(span.from)}.` : 'It is starting.';
}

/** Finds a process by name, and tells the story of the one that is followed. */
export class StoryPanel {
  readonly element: HTMLElement;
  followed: number | null = null;
  private readonly found = el('div', { class: 'found' });
  private readonly name = el('b');
  private readonly present = el('p', { class: 'dim' });
  private readonly list: EpisodeList;
  private readonly stop = button({ class: 'link' }, () => this.follow(null), 'stop following');
  private cursor = 0;

  constructor(
    private readonly log: SimulationLog,
    private readonly lives: readonly Life[],
    private readonly travellers: readonly Traveller[],
    private readonly wording: Wording,
    private readonly host: Host,
  ) {
    const box = searchBox('Find a process by name', (words) => this.search(words));
    box.addEventListener('keydown', ({ key }) => key === 'Enter' && this.found.querySelector('button')?.click());
    this.list = new EpisodeList('Its story', wording, ({ cursor }) => host.pauseAfter(cursor));
    this.element = el(
      'div',
      { class: 'inspector stories' },
      box,
      this.found,
      el('p', { class: 'heading' }, this.name, this.stop),
      this.present,
      this.list.element,
    );
    this.follow(null);
  }

  follow(id: number | null): void {
    this.followed = id;
    this.list.show(id === null ? [] : wholeStoryOf(this.log, id, this.travellers, this.wording.length));
    const hadFocus = [this.found, this.stop].some((part) => part.contains(focusedElement()));
    this.stop.hidden = id === null;
    this.found.replaceChildren();
    if (hadFocus) (id === null ? this.element.querySelector('input') : this.stop)?.focus();
    setText(this.name, id === null ? '' : this.lives[id - 1].name);
    this.host.redraw();
  }

  draw({ time, cursor }: Moment): void {
    const { followed } = this;
    this.cursor = cursor;
    setText(
      this.present,
      followed === null
        ? 'Click a token or a row of the timeline to read its story.'
        : presentOf(this.lives[followed - 1], time, this.wording),
    );
    this.list.draw(cursor);
  }

  private search(words: string, first = 0): void {
    const ids = this.travellers.flatMap(({ name }, nth) =>
      words !== '' && name.toLowerCase().includes(words) ? [nth + 1] : [],
    );
    const nameOf = (id: number): string => this.travellers[id - 1].name;
    const choose = (id: number): void => {
      const { start, end } = this.travellers[id - 1];
      this.follow(id);
      if (this.cursor < start.cursor || this.cursor >= (end?.cursor ?? Infinity)) this.host.pauseAt(start.time);
    };
    const best = ids.toSorted((a, b) => nameOf(a).length - nameOf(b).length).slice(first, first + MOST_FOUND);
    const left = ids.length - first - best.length;
    const came = (id: number): HTMLElement =>
      el('span', { class: 'dim' }, `from ${this.wording.moment(this.travellers[id - 1].start.time)}`);
    this.found.replaceChildren(
      ...best.map((id) => button({ class: 'event' }, () => choose(id), nameOf(id), ' ', came(id))),
      left > 0 ? button({ class: 'link' }, () => this.search(words, first + MOST_FOUND), `${grouped(left)} more`) : '',
      words !== '' && ids.length === 0 ? 'No process has that name.' : '',
    );
  }
}
