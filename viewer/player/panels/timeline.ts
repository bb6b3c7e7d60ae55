import { el, svg } from '../../shared/dom.js';
import type { Playback } from '../playback/playback.js';
import type { Marks, Show } from '../show.js';

const COLUMNS = 1000;

/** A slider over the whole run, under marks for its notable events. */
export class Timeline {
  readonly element: HTMLElement;
  private readonly slider: HTMLInputElement;

  constructor(
    private readonly playback: Playback,
    { marks, unit }: Show,
  ) {
    const { start, end } = playback;
    const ticks = ({ times, tall, colour, label }: Marks, nth: number): SVGElement => {
      const columns = new Set(times.map((time) => Math.round((COLUMNS * (time - start)) / (end - start || 1))));
      const stroke = tall ? '0v10' : nth === 0 ? '0v3.5' : '6.5v3.5';
      const d = [...columns].map((x) => `M${x} ${stroke}`).join('');
      return svg(
        'path',
        { d, stroke: colour, 'stroke-width': tall ? 3 : columns.size > 100 ? 0.6 : 2 },
        svg('title', {}, label),
      );
    };
    const chart = svg(
      'svg',
      { viewBox: `0 0 ${COLUMNS} 10`, preserveAspectRatio: 'none', 'aria-hidden': 'true' },
      ...marks.map(ticks),
    );
    this.slider = el('input', {
      type: 'range',
      min: start,
      max: end,
      step: unit === 'Turn' ? 1 : 'any',
      'aria-label': 'Timeline',
    });
    this.slider.addEventListener('input', () => {
      const time = this.slider.valueAsNumber;
      playback.pause();
      // A slider keeps fewer digits than a time has, so its last position can fall just short of the end.
      playback.seek(time >= end - (end - start) * 1e-9 ? end : time);
    });
    this.element = el('div', { class: 'timeline' }, chart, this.slider);
  }

  draw(): void {
    this.slider.valueAsNumber = this.playback.time;
  }
}
