import type { LogEvent } from '../../../src/log/event-log.js';
import { countWhile } from '../../../src/log/replay.js';
import { button, el, mentions, oneTabStop, searchBox, setText } from '../../shared/dom.js';
import type { Show } from '../show.js';

/** Only one page of a long log is in the document at a time. */
const PAGE = 40;

/** The log in words. It follows the playback, and a click on a line goes there. */
export class EventList {
  readonly element: HTMLElement;
  private readonly list = el('div', { class: 'events', role: 'group', 'aria-label': 'The events' });
  private readonly rows: { row: HTMLElement; when: HTMLElement; what: HTMLElement }[];
  private readonly earlier: HTMLButtonElement;
  private readonly later: HTMLButtonElement;
  /** The indexes of the listed events. */
  private listed: number[] = [];
  private readonly none = el('p', { class: 'dim' }, 'No event has those words.');
  private first = 0;
  private cursor = 0;
  private followed: number | null = null;

  constructor(
    private readonly events: readonly LogEvent[],
    private readonly show: Show,
    private readonly format: (time: number) => string,
    seek: (cursor: number) => void,
  ) {
    this.rows = Array.from({ length: PAGE }, (_, nth) => {
      const [when, what] = [el('span', { class: 'number dim' }), el('span')];
      return {
        row: button({ class: 'event', tabindex: -1 }, () => seek(this.listed[this.first + nth] + 1), when, ' ', what),
        when,
        what,
      };
    });
    const turnPage = (by: number): void => {
      this.fill(this.first + by);
      this.list.scrollTop = by > 0 ? 0 : this.list.scrollHeight;
    };
    this.earlier = button({ class: 'link', tabindex: -1 }, () => turnPage(-PAGE), 'Earlier events');
    this.later = button({ class: 'link', tabindex: -1 }, () => turnPage(PAGE), 'Later events');
    this.list.append(this.earlier, ...this.rows.map(({ row }) => row), this.later, this.none);
    oneTabStop(this.list);
    const all = el('input', { type: 'checkbox' });
    let words = '';
    const refresh = (): void => {
      this.choose(all.checked, words);
      this.draw(this.cursor);
    };
    const filter = searchBox('Filter events', (typed) => {
      words = typed;
      refresh();
    });
    all.addEventListener('change', refresh);
    this.element = el(
      'div',
      { class: 'event-list' },
      el(
        'div',
        { class: 'filters' },
        filter,
        el('label', { class: 'dim', title: 'List routine events too' }, all, ' routine'),
      ),
      this.list,
    );
    this.choose(false, '');
  }

  draw(cursor: number): void {
    this.cursor = cursor;
    const current = countWhile(this.listed, (index) => index < cursor) - 1;
    if (current === this.followed || this.list.offsetParent === null) return;
    this.followed = current;
    this.fill(Math.floor(Math.max(0, current) / PAGE) * PAGE);
    const { row } = this.rows[Math.max(0, current) - this.first];
    const { scrollTop, clientHeight } = this.list;
    if (row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight) {
      this.list.scrollTop = row.offsetTop - clientHeight / 3;
    }
  }

  private choose(all: boolean, words: string): void {
    const { show } = this;
    this.listed = [];
    for (let index = 0; index < this.events.length; index++)
      if ((all || !show.routine(index)) && (words === '' || mentions(show.describe(index), words)))
        this.listed.push(index);
    this.none.hidden = this.listed.length > 0;
    this.followed = null;
  }

  private fill(first: number): void {
    this.first = first;
    this.earlier.hidden = first === 0;
    this.later.hidden = first + PAGE >= this.listed.length;
    this.rows.forEach(({ row, when, what }, nth) => {
      const index = this.listed[first + nth];
      row.hidden = index === undefined;
      if (row.hidden) return;
      row.ariaCurrent = String(first + nth === this.followed);
      row.dataset.type = this.events[index].type;
      row.classList.toggle('notable', this.show.notable(index));
      row.classList.toggle('future', index >= this.cursor);
      setText(when, this.format(this.events[index].t));
      setText(what, this.show.describe(index));
    });
  }
}
