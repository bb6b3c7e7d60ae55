import { clip } from '../../../../../src/input/show.js';
import type { GridReplay } from '../../../../../src/log/grid-replay.js';
import { el, setText } from '../../../../shared/dom.js';
import type { Point } from '../../../board/painter.js';
import { type Series, StepChart } from '../../../panels/step-chart.js';
import type { Moment } from '../../../playback/playback.js';
import type { Host } from '../../../show.js';
import { EpisodeList } from '../episode-list.js';
import type { Wording } from '../wording.js';
import { readable } from './palette.js';

const MOST_LINES = 8;

/** A grid's counts over time, and the history of the chosen cell. */
export class GridPanel {
  readonly element: HTMLElement;
  private readonly charts: StepChart[];
  private readonly heading = el('b');
  private readonly list: EpisodeList;
  /** The index of the cell whose history is listed: -1 for none, and null before the first frame. */
  private cell: number | null = null;

  /** `ranked` has the numbers of the labels, the commonest first. */
  constructor(
    private readonly replay: GridReplay,
    colours: readonly string[],
    ranked: readonly number[],
    [start, end]: readonly [number, number],
    wording: Wording,
    host: Host,
  ) {
    this.list = new EpisodeList('Its values', wording, ({ time }) => host.pauseAt(time));
    this.list.element.classList.add('changes');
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
      this.list.element,
      el('div', { class: 'charts' }, ...charts),
    );
  }

  /** `selected` counts from 1. */
  draw({ time, cursor }: Moment, selected: Point | null): void {
    for (const chart of this.charts) chart.draw(time);
    const cell = selected ? (selected.y - 1) * this.replay.grid.width + selected.x - 1 : -1;
    if (cell !== this.cell) {
      const changes = cell < 0 ? [] : this.replay.historyOf(cell);
      this.cell = cell;
      this.list.show(changes.map(({ time, cursor, value }) => ({ time, cursor, text: String(value) })));
      this.list.element.hidden = cell < 0;
      setText(
        this.heading,
        selected ? `The values of cell ${selected.x - 1}, ${selected.y - 1}` : 'Click a cell to see its history.',
      );
    }
    this.list.draw(cursor);
  }
}
