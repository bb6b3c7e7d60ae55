import { countWhile } from '../../../src/log/replay.js';
import { el, setText, svg } from '../../shared/dom.js';

/** A quantity that takes each value from its time until the next. Before its first time, it is 0. */
export interface Series {
  readonly name: string;
  readonly colour: string;
  readonly times: readonly number[];
  readonly values: readonly number[];
}

const WIDTH = 200;
const DASHES = ['none', 'none', '5 3'];

export function valueAt({ times, values }: Pick<Series, 'times' | 'values'>, time: number): number {
  return values[countWhile(times, (t) => t <= time) - 1] ?? 0;
}

/** What a series does within one column of the chart. The mean is weighted by time. */
interface Column {
  least: number;
  most: number;
  mean: number;
}

function columnsOf({ times, values }: Series, start: number, end: number): Column[] {
  const width = (end - start) / WIDTH;
  let nth = times[0] > start ? -1 : 0;
  return Array.from({ length: WIDTH }, (_, x) => {
    const [from, to] = [start + x * width, x === WIDTH - 1 ? end : start + (x + 1) * width];
    const column = { least: Infinity, most: -Infinity, mean: 0 };
    for (let time = from; ; nth++) {
      const value = values[nth] ?? 0;
      const until = Math.max(time, Math.min(to, times[nth + 1] ?? to));
      column.least = Math.min(column.least, value);
      column.most = Math.max(column.most, value);
      column.mean = to > from ? column.mean + (value * (until - time)) / (to - from) : value;
      time = until;
      if (!(times[nth + 1] <= to)) return column;
    }
  });
}

/** A line for the mean, over a faint band from the least to the greatest, so that a brief peak is seen but weighs little. */
function outline(series: Series, nth: number, columns: readonly Column[], y: (value: number) => string): SVGElement[] {
  const steps = (part: keyof Column): string => columns.map((column, x) => `V${y(column[part])}H${x + 1}`).join('');
  const back = columns.map(({ least }, x) => `V${y(least)}H${x}`).reverse();
  return [
    svg('path', {
      d: `M0 ${y(columns[0].most)}${steps('most')}${back.join('')}Z`,
      fill: series.colour,
      class: 'range',
    }),
    svg('path', {
      d: `M0 ${y(columns[0].mean)}${steps('mean')}`,
      stroke: series.colour,
      'stroke-dasharray': DASHES[nth] ?? 'none',
      'data-series': series.name,
    }),
  ];
}

const short = (value: number): string => String(Number(value.toPrecision(Math.abs(value) < 1000 ? 4 : 6)));

/** Lines over a whole run, with a cursor and the values at the shown time. A click goes to that time. */
export class StepChart {
  readonly element: HTMLElement;
  private readonly cursor = el('div', { class: 'cursor' });
  private readonly readings: HTMLElement[];

  constructor(
    label: string,
    private readonly series: readonly Series[],
    private readonly start: number,
    private readonly end: number,
    name: (time: number) => string,
    seek: (time: number) => void,
  ) {
    const columns = series.map((one) => columnsOf(one, start, end));
    const bottom = columns.flat().reduce((low, { least }) => Math.min(low, least), 0);
    const top = columns.flat().reduce((high, { most }) => Math.max(high, most), 0) || (bottom < 0 ? 0 : 1);
    const y = (value: number): string => (98 - (96 * (value - bottom)) / (top - bottom)).toFixed(1);
    const lines = series.flatMap((one, nth) => outline(one, nth, columns[nth], y));
    if (bottom < 0) lines.unshift(svg('path', { d: `M0 ${y(0)}H${WIDTH}`, class: 'zero' }));
    const plot = svg(
      'svg',
      { viewBox: `0 0 ${WIDTH} 100`, preserveAspectRatio: 'none', role: 'img', 'aria-label': label },
      ...lines,
    );
    plot.addEventListener('click', ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      seek(start + ((end - start) * (clientX - left)) / width);
    });
    this.readings = series.map(({ colour }) => el('span', { style: `color: ${colour}` }));
    this.element = el(
      'div',
      { class: 'chart' },
      el('p', { class: 'readings' }, ...this.readings),
      el('div', { class: 'scale dim' }, el('span', {}, short(top)), el('span', {}, short(bottom))),
      el('div', { class: 'plot' }, plot, this.cursor),
      el('p', { class: 'span dim' }, el('span', {}, name(start)), el('span', {}, name(end))),
    );
  }

  /** `values` stand in for those of the lines, at a moment that is between two of their points. */
  draw(time: number, values?: readonly number[]): void {
    this.cursor.style.left = `${100 * this.share(time)}%`;
    this.series.forEach((one, nth) => {
      setText(this.readings[nth], `${one.name} ${short(values?.[nth] ?? valueAt(one, time))}`);
    });
  }

  private share(time: number): number {
    return (time - this.start) / (this.end - this.start || 1);
  }
}
