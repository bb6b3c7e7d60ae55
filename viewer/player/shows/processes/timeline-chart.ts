import type { Life } from '../../../../src/log/history.js';
import { countWhile } from '../../../../src/log/replay.js';
import { ACTIVITIES, type Activity } from '../../../../src/log/simulation-log.js';
import { button, el, focusedElement, oneTabStop, svg } from '../../../shared/dom.js';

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
/** Only so many rows, around those in view, are in the page. */
const ROWS_KEPT = 160;
const ROW_EMS = 1.25;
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
  private readonly rows = el('div');
  private readonly scroller = el('div', { class: 'lanes', role: 'group', 'aria-label': 'The processes' }, this.rows);
  private readonly future = el('div', { class: 'future-shade' });
  private span: number;
  private from = Number.NaN;
  private shown: readonly Life[] = [];
  private first = -1;
  private newest: Life | undefined;
  private followed: Life | null = null;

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
    const longest = lives.reduce((most, { name }) => Math.max(most, name.length), 0);
    this.scroller.addEventListener('scroll', () => this.fill());
    oneTabStop(this.scroller);
    this.element = el(
      'div',
      {
        class: 'gantt',
        'data-shape': 'wide',
        style: `--names: min(35%, ${Math.max(6, Math.min(22, 0.62 * longest))}em)`,
      },
      this.axis,
      this.scroller,
      el('div', { class: 'shade-room' }, this.future),
    );
  }

  /** A step that is well within a page. */
  get stride(): number {
    return 10 ** Math.floor(Math.log10(this.span / 4));
  }

  zoom(factor: number): void {
    const whole = this.end - this.start || 1;
    this.span = Math.max(whole / 1e9, Math.min(whole, this.span / factor));
    this.from = Number.NaN;
  }

  draw(time: number, followed: Life | null): void {
    const { start, end, span } = this;
    const page = Math.max(0, Math.min(Math.floor((time - start) / span), Math.ceil((end - start) / span) - 1));
    if (start + page * span !== this.from) this.turnTo(start + page * span);
    this.future.style.left = `${(100 * (time - this.from)) / span}%`;
    // The list keeps to the process that is followed, or else to each that starts, and is otherwise the user's to scroll.
    const started = this.shown[countWhile(this.shown, (life) => life.start <= time) - 1];
    const newest = followed ?? (started?.start > this.from ? started : undefined);
    if (newest !== this.newest || this.first < 0)
      this.scrollTo(newest ? this.shown.indexOf(newest) : -1, followed !== null);
    this.newest = newest;
    if (followed === this.followed) return;
    this.followed = followed;
    // The rows stay in the page, since one of them may be under the pointer.
    for (const [nth, row] of [...this.rows.children].entries())
      row.ariaCurrent = String(this.shown[this.first + nth] === followed);
  }

  private get rowHeight(): number {
    return ROW_EMS * Number.parseFloat(getComputedStyle(this.rows).fontSize);
  }

  /** Puts a row at the bottom, so that a moment looks the same however it was reached. A row that the user chose moves only into view. */
  private scrollTo(nth: number, isChosen: boolean): void {
    const { scroller, rowHeight } = this;
    const atBottom = (nth + 1) * rowHeight - scroller.clientHeight;
    scroller.scrollTop = isChosen ? Math.min(nth * rowHeight, Math.max(scroller.scrollTop, atBottom)) : atBottom;
    this.fill();
  }

  private fill(): void {
    const { shown, from, span, rows } = this;
    const block = ROWS_KEPT / 4;
    const first = Math.max(0, Math.floor(this.scroller.scrollTop / this.rowHeight / block) - 1) * block;
    if (first === this.first) return;
    const focused = [...rows.children].indexOf(focusedElement() as Element);
    rows.style.paddingTop = `${first * ROW_EMS}em`;
    rows.replaceChildren(...shown.slice(first, first + ROWS_KEPT).map((life) => this.row(life, from, from + span)));
    if (focused >= 0)
      (rows.children[focused + Math.max(0, this.first) - first] as HTMLElement | undefined)?.focus({
        preventScroll: true,
      });
    this.first = first;
  }

  private turnTo(from: number): void {
    const to = from + this.span;
    this.from = from;
    this.axis.replaceChildren(
      ...[0, 0.25, 0.5, 0.75, 1].map((share) => el('span', {}, this.timeText(from + share * this.span))),
    );
    this.shown = this.lives.filter((life) => life.start <= to && (life.end ?? Infinity) >= from);
    this.rows.style.height = `${this.shown.length * ROW_EMS}em`;
    this.first = -1;
    this.newest = undefined;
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
    // A name that is too long loses its middle, since its end tells it from the others.
    const [, head, tail] = /^(.*?)(\s?\S{0,8})$/su.exec(life.name) as RegExpExecArray;
    const name = el('span', { class: 'name' }, el('span', {}, head), el('span', {}, tail));
    const attributes = {
      class: 'lane',
      tabindex: -1,
      title: life.name,
      'aria-current': String(life === this.followed),
    };
    return button(attributes, () => this.onChoose(life), name, bar);
  }
}
