import { SYMBOLS } from '../../../../src/zombies/grid.js';
import { el } from '../../../shared/dom.js';
import { type Art, layers, legend, solid } from '../../board/art.js';
import { distanceArt, NO_WAY, THING_ART, THING_COLOURS } from './art.js';

const NAMES = Object.entries({ Z: 'Z', Y: 'Y', R: 'runner', P: 'plant', '#': 'block', G: 'goal', O: 'captured' });

/** The key to the map as it is drawn now: in icons or in dots, with or without distances. */
export class ZombieLegend {
  readonly element = el('div', { class: 'legends' });
  private shown = '';

  constructor(private readonly cautious: boolean) {}

  draw(dots: boolean, distances: boolean): void {
    if (this.shown === `${dots} ${distances}`) return;
    this.shown = `${dots} ${distances}`;
    const artOf = (symbol: string): Art =>
      dots ? layers(['M22 22H78V78H22Z', `rgb(${THING_COLOURS[SYMBOLS.indexOf(symbol)]})`]) : THING_ART[symbol];
    const measures: [Art, string][] = dots
      ? [
          [solid('#ff8a30'), 'near a plant or goal'],
          [solid(`rgb(${THING_COLOURS[0]})`), 'no way to one'],
        ]
      : [
          [distanceArt(3), 'steps to a plant or goal'],
          [distanceArt(NO_WAY), 'no way to one'],
        ];
    const things = NAMES.map(([symbol, name]) => [artOf(symbol), name] as const);
    const caveat = el(
      'p',
      { class: 'dim' },
      'These runners are cautious: they avoid plants, and do not follow these distances.',
    );
    this.element.replaceChildren(
      legend([...things, ...(distances ? measures : [])]),
      distances && this.cautious ? caveat : '',
    );
  }
}
