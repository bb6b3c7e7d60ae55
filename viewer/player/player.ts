import { grouped } from '../../src/input/show.js';
import type { EventLog } from '../../src/log/event-log.js';
import { countUntil } from '../../src/log/replay.js';
import { button, el, setText } from '../shared/dom.js';
import { EventList } from './panels/event-list.js';
import { helpDialog } from './panels/help.js';
import { Side } from './panels/side.js';
import { Timeline } from './panels/timeline.js';
import { Transport } from './panels/transport.js';
import { Frames } from './playback/frames.js';
import { Playback } from './playback/playback.js';
import { UrlTime } from './playback/url-time.js';
import type { Host, Show, Verdict } from './show.js';

/** What a page of ours adds to a replay. */
export interface Surroundings {
  /** Buttons for the top corner. */
  readonly exits?: readonly HTMLElement[];
  /** Words to replace the log's own. */
  readonly words?: Partial<Pick<Show, 'title' | 'subtitle'>>;
  /** Whether the replay is the whole page. It then keeps the address and the title, and takes keys wherever the focus is. */
  readonly ownsPage?: boolean;
}

/** The page around one log: it owns time, and hands each moment to the show and the panels. */
export class Player implements Host {
  readonly element: HTMLElement;
  private readonly show: Show;
  readonly playback: Playback;
  private readonly frames = new Frames((seconds) => this.frame(seconds));
  private readonly life = new AbortController();
  private readonly url: UrlTime | null;
  private readonly side: Side;
  private readonly events: EventList;
  private readonly timeline: Timeline;
  private readonly transport: Transport;
  private readonly help: HTMLDialogElement;
  private readonly clock = el('span', { 'data-figure': 'time' });
  private readonly clockLabel = el('b');
  private readonly banner = el('div', { class: 'banner', role: 'status' }, el('b'), ' ', el('span'));
  /** True while a frame is itself moving the playback, which then needs no further frame. */
  private advancing = false;
  /** Whether the focus is where a click put it, and not Tab. */
  private pointing = false;
  private readonly verdict: Verdict;

  constructor(log: EventLog, makeShow: (host: Host) => Show, { exits = [], words, ownsPage }: Surroundings) {
    const show = Object.assign(makeShow(this), words);
    const playback = new Playback(log, show.start, show.unit === 'Turn', () => this.redraw());
    const { signal } = this.life;
    this.show = show;
    this.playback = playback;
    this.verdict = {
      ...show.verdict,
      detail: `${show.verdict.detail.replace(/[^.!?]$/, '$&.')} Seed ${log.header.seed}.`,
    };
    this.url = ownsPage ? new UrlTime(playback, (time) => countUntil(log, time), show.link, signal) : null;
    this.events = new EventList(
      log.events,
      show,
      (time) => this.format(time),
      (cursor) => playback.seekEvent(cursor),
    );
    this.side = new Side([...show.panels, { name: 'Events', element: this.events.element }], show.tabbed === true, () =>
      this.redraw(),
    );
    this.timeline = new Timeline(playback, show);
    this.transport = new Transport(playback, show);
    this.help = helpDialog(show);
    const helpButton = button({ 'aria-label': 'Help', title: 'Keys and marks (?)' }, () => this.help.showModal(), '?');
    const player = el(
      'div',
      { class: 'player' },
      el(
        'header',
        {},
        el('div', { class: show.clock ? 'figure clock long' : 'figure clock' }, this.clockLabel, this.clock),
        show.figures,
      ),
      // The controls come first for Tab, wherever they are drawn.
      el(
        'footer',
        {},
        el('div', { class: 'tools' }, ...show.tools, helpButton),
        this.transport.element,
        this.timeline.element,
      ),
      el('div', { class: 'news' }, this.banner, ...exits),
      el('main', {}, show.stage, this.side.element, show.legend),
      this.help,
    );
    this.element = el('div', { class: 'screen', tabindex: -1 }, player);
    const listener: EventTarget = ownsPage ? window : this.element;
    listener.addEventListener('keydown', (event) => this.key(event as KeyboardEvent), { signal });
    listener.addEventListener('pointerdown', () => this.setPointing(true), { signal });
    addEventListener('resize', () => this.redraw(), { signal });
    if (ownsPage) document.title = `${show.title} · Sandtable`;
    if (!this.url?.follow() && !matchMedia('(prefers-reduced-motion: reduce)').matches) playback.play();
    this.redraw();
  }

  redraw(): void {
    if (!this.advancing && !this.life.signal.aborted) this.frames.request();
  }

  pauseAt(time: number): void {
    this.playback.pause();
    this.playback.seek(time);
  }

  pauseAfter(cursor: number): void {
    this.playback.seekEvent(cursor);
  }

  reveal(panel: string): void {
    this.side.reveal(panel);
  }

  destroy(): void {
    this.life.abort();
    this.frames.stop();
    this.show.destroy();
    this.element.remove();
  }

  private setPointing(pointing: boolean): void {
    this.pointing = pointing;
  }

  private format(time: number): string {
    if (this.show.clock) return this.show.clock(time);
    return this.show.unit === 'Turn' ? grouped(Math.floor(time)) : time.toFixed(this.show.stride < 0.1 ? 5 : 2);
  }

  private frame(seconds: number): void {
    const { playback, show, banner } = this;
    this.advancing = true;
    if (playback.playing) playback.seek(playback.time + seconds * show.pace * playback.speed);
    this.advancing = false;
    if (playback.playing) this.frames.request();

    const news = playback.ended ? this.verdict : { headline: show.title, detail: show.subtitle, tone: '' };
    setText(this.clock, this.format(playback.time));
    setText(this.clockLabel, playback.midTurn ? 'Mid-turn' : show.unit);
    this.clockLabel.title = playback.midTurn ? 'This turn is unfinished: more of its events are to come' : '';
    this.clockLabel.classList.toggle('unfinished', playback.midTurn);
    setText(banner.children[0], news.headline);
    setText(banner.children[1], news.detail);
    banner.dataset.tone = news.tone;
    banner.title = news.detail;
    show.draw(playback);
    this.timeline.draw();
    this.transport.draw();
    this.events.draw(playback.cursor);
    this.url?.update();
  }

  private key(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || this.help.open) return;
    if (key === 'tab') this.setPointing(false);
    if (target.matches('[type=search]')) {
      if (key === 'escape' && (target as HTMLInputElement).value === '') this.element.focus();
      return;
    }
    if (key === ' ' && target.matches('button, select, [type=checkbox]')) {
      // Space belongs to a control that was reached by keyboard. One that was only clicked gives it up.
      if (!this.pointing) return;
      this.element.focus();
    }
    if (key === '?') this.help.showModal();
    else if (!this.transport.key(key) && !this.show.key(key)) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
