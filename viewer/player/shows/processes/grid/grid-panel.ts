import { clip, grouped } from '../../../../../src/input/show.js';
import type { GridReplay } from '../../../../../src/log/grid-replay.js';
import { countWhile } from '../../../../../src/log/replay.js';
import { button, el, setText } from '../../../../shared/dom.js';
import type { Point } from '../../../board/painter.js';
import { type Series, StepChart } from '../../../panels/step-chart.js';
import type { Moment } from '../../../playback/playback.js';
import type { Host } from '../../../show.js';
import type { Wording } from '../wording.js';
import { readable } from './palette.js';

const MOST_LINES = 8;
const CHANGES_LISTED = 9;

/** A grid's counts over time, and the history of the chosen cell. */
export class GridPanel {
  readonly element: HTMLElement;
  private readonly charts: StepChart[];
  private readonly heading = el('b');
  private readonly list = el('div', { class: 'changes' });
  private chosen: { cell: number; changes: ReturnType<GridReplay['historyOf']> } | null = null;
  private listed = '';

  /** `ranked` has the numbers of the labels, the commonest first. */
  constructor(
    private readonly replay: GridReplay,
    colours: readonly string[],
    ranked: readonly number[],
    [start, end]: readonly [number, number],
    private readonly wording: Wording,
    private readonly host: Host,
  ) {
    const { grid, counts, mean } = replay;
    const lines = ranked.slice(0, MOST_LINES).sort((a, b) => a - b);
    const parts: [string, Series[]][] = [
      [
        ranked.length > MOST_LINES ? `Cells with the ${MOST_LINES} commonest values` : 'Cells with each value',
        lines.map((kind) => ({ name: clip(grid.labels[kind], 20), colour: readable(colours[kind]), ...counts[kind] })),
      ],
      ['The numbers', mean.times.length > 0 ? [{ name: 'mean', colour: '#7ee787', ...mean }] : []],
    ];
    const charted = parts.filter(([, series]) => series.length > 0);
    this.charts = charted.map(
      ([title, series]) => new StepChart(title, series, start, end, wording.time, (time) => host.pauseAt(time)),
    );
    const charts = charted.map(([title], nth) => el('div', {}, el('b', {}, title), this.charts[nth].element));
    this.element = el(
      'div',
      { class: 'places cells' },
      this.heading,
      this.list,
      el('div', { class: 'charts' }, ...charts),
    );
  }

  /** `selected` counts from 1. */
  draw({ time, cursor }: Moment, selected: Point | null): void {
    for (const chart of this.charts) chart.draw(time);
    const cell = selected ? (selected.y - 1) * this.replay.grid.width + selected.x - 1 : -1;
    if (this.chosen?.cell !== cell) this.chosen = { cell, changes: cell < 0 ? [] : this.replay.historyOf(cell) };
    const { changes } = this.chosen;
    const past = countWhile(changes, (change) => change.cursor <= cursor);
    if (this.listed === `${cell} ${past}`) return;
    this.listed = `${cell} ${past}`;
    const first = Math.max(0, Math.min(past - (CHANGES_LISTED >> 1) - 1, changes.length - CHANGES_LISTED));
    const shown = changes.slice(first, first + CHANGES_LISTED);
    const part =
      shown.length < changes.length
        ? `, ${grouped(first + 1)} to ${grouped(first + shown.length)} of ${grouped(changes.length)}`
        : '';
    setText(
      this.heading,
      selected ? `The values of cell ${selected.x - 1}, ${selected.y - 1}${part}` : 'Click a cell to see its history.',
    );
    this.list.replaceChildren(
      ...shown.map((change, nth) =>
        button(
          { class: 'link', 'aria-current': String(first + nth === past - 1) },
          () => this.host.pauseAt(change.time),
          `${change.value} from ${this.wording.moment(change.time)}`,
        ),
      ),
    );
  }
}
