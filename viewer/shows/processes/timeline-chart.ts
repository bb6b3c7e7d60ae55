import type { Life } from '../../../src/log/history.js';
import { ACTIVITIES, type Activity } from '../../../src/log/simulation-log.js';
import { button, el, svg } from '../../dom.js';

export const ACTIVITY_COLOURS: Readonly<Record<Activity, string>> = {
  holding: '#7f8fa9',
  waiting: '#ff9d4d',
  service: '#4cd07d',
};
export const ACTIVITY_NAMES: Readonly<Record<Activity, string>> = {
  holding: 'holding',
  waiting: 'waiting',
  service: 'in service',
};
/** Thickness tells the activities apart as well as colour. */
export const ACTIVITY_HEIGHTS: Readonly<Record<Activity, number>> = { holding: 2, waiting: 5, service: 9 };

const WIDTH = 1000;
const MOST_ROWS = 200;
const ROWS_A_PAGE = 24;

/** The nearest of 1, 2, 5, 10, … that is not less. */
function rounded(span: number): number {
  const power = 10 ** Math.floor(Math.log10(span));
  return power * ([1, 2, 5].find((factor) => factor * power >= span) ?? 10);
}

/** A row for each process, over one page of time. The page turns as the playback passes. */
export class TimelineChart {
  readonly element: HTMLElement;
  private readonly axis = el('div', { class: 'lane-axis dim' });
  private readonly rows = el('div', { class: 'lanes' });
  private readonly future = el('div', { class: 'future-shade' });
  private span: number;
  private from = Number.NaN;
  private shown: readonly Life[] = [];
  private newest: Element | undefined;

  constructor(
    private readonly lives: readonly Life[],
    private readonly start: number,
    private readonly end: number,
    private readonly timeText: (time: number) => string,
    private readonly onChoose: (life: Life) => void,
  ) {
    const spans = lives.reduce((count, life) => count + life.spans.length, 0);
    const pages = Math.max(1, lives.length / ROWS_A_PAGE, spans / 600);
    this.span = pages === 1 ? end - start || 1 : rounded((end - start || 1) / pages);
    this.element = el(
      'div',
      { class: 'gantt', 'data-shape': 'wide' },
      this.axis,
      this.rows,
      el('div', { class: 'shade-room' }, this.future),
    );
  }

  zoom(factor: number): void {
    const whole = this.end - this.start || 1;
    this.span = Math.max(whole / 1e9, Math.min(whole, this.span / factor));
    this.from = Number.NaN;
  }

  draw(time: number): void {
    const { start, end, span } = this;
    const page = Math.max(0, Math.min(Math.floor((time - start) / span), Math.ceil((end - start) / span) - 1));
    if (start + page * span !== this.from) this.turnTo(start + page * span);
    this.future.style.left = `${(100 * (time - this.from)) / span}%`;
    // The list follows each process that starts, and is otherwise the user's to scroll.
    const newest = this.rows.children[this.shown.findLastIndex((life) => life.start <= time && life.start > this.from)];
    if (newest !== this.newest) newest?.scrollIntoView({ block: 'nearest' });
    this.newest = newest;
  }

  private turnTo(from: number): void {
    const to = from + this.span;
    this.from = from;
    this.axis.replaceChildren(
      ...[0, 0.25, 0.5, 0.75, 1].map((share) => el('span', {}, this.timeText(from + share * this.span))),
    );
    const shown = this.lives.filter((life) => life.start <= to && (life.end ?? Infinity) >= from);
    this.shown = shown;
    const more = shown.length > MOST_ROWS ? [el('p', { class: 'dim' }, `and ${shown.length - MOST_ROWS} more`)] : [];
    this.rows.replaceChildren(...shown.slice(0, MOST_ROWS).map((life) => this.row(life, from, to)), ...more);
  }

  private row(life: Life, from: number, to: number): HTMLElement {
    const x = (time: number): number => Math.round((WIDTH * (Math.max(from, Math.min(to, time)) - from)) / (to - from));
    const bars = { holding: new Set<string>(), waiting: new Set<string>(), service: new Set<string>() };
    life.spans.forEach(({ from: begun, activity }, nth) => {
      const over = life.spans[nth + 1]?.from ?? life.end ?? this.end;
      if (over > from && begun < to && over > begun)
        bars[activity].add(`M${x(begun)} 5h${Math.max(1, x(over) - x(begun) - 1)}`);
    });
    const paths = ACTIVITIES.map((activity) =>
      svg('path', {
        d: [...bars[activity]].join(''),
        stroke: ACTIVITY_COLOURS[activity],
        'stroke-width': ACTIVITY_HEIGHTS[activity],
        'data-activity': activity,
      }),
    );
    const bar = svg(
      'svg',
      { viewBox: `0 0 ${WIDTH} 10`, preserveAspectRatio: 'none', 'aria-hidden': 'true' },
      ...paths,
    );
    return button({ class: 'lane' }, () => this.onChoose(life), el('span', {}, life.name), bar);
  }
}
