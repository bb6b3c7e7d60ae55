import { countWhile } from '../../src/log/replay.js';
import { el, setText, svg } from '../dom.js';

/** A quantity that takes each value from its time until the next. */
export interface Series {
  readonly name: string;
  readonly colour: string;
  readonly times: readonly number[];
  readonly values: readonly number[];
}

const WIDTH = 400;
const DASHES = ['none', 'none', '5 3'];

function valueAt({ times, values }: Series, time: number): number {
  const count = countWhile(times, (t) => t <= time);
  return values[Math.max(0, count - 1)] ?? 0;
}

/** Each column of the chart gets the least and the greatest value in it, so no peak is lost however long the run. */
function outline({ times, values }: Series, column: (time: number) => number, top: number): string {
  const y = (value: number): string => (98 - (96 * value) / top).toFixed(1);
  let path = `M0 ${y(values[0] ?? 0)}`;
  for (let nth = 0; nth < times.length; ) {
    const x = column(times[nth]);
    let [least, most] = [values[nth], values[nth]];
    for (; nth < times.length && column(times[nth]) === x; nth++) {
      least = Math.min(least, values[nth]);
      most = Math.max(most, values[nth]);
    }
    path += `H${x}V${y(least)}V${y(most)}V${y(values[nth - 1])}`;
  }
  return `${path}H${WIDTH}`;
}

const short = (value: number): string => String(Number(value.toPrecision(6)));

/** Lines over a whole run, with a cursor and the values at the shown time. */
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
  ) {
    const top = series.reduce((most, { values }) => values.reduce((a, b) => Math.max(a, b), most), 0) || 1;
    const column = (time: number): number => Math.round(this.share(time) * WIDTH);
    const lines = series.map((one, nth) =>
      svg('path', { d: outline(one, column, top), stroke: one.colour, 'stroke-dasharray': DASHES[nth] ?? 'none' }),
    );
    const plot = svg(
      'svg',
      { viewBox: `0 0 ${WIDTH} 100`, preserveAspectRatio: 'none', role: 'img', 'aria-label': label },
      ...lines,
    );
    this.readings = series.map(({ colour }) => el('span', { style: `color: ${colour}` }));
    this.element = el(
      'div',
      { class: 'chart' },
      el('p', { class: 'readings' }, ...this.readings),
      el('div', { class: 'scale dim' }, el('span', {}, short(top)), el('span', {}, '0')),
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
