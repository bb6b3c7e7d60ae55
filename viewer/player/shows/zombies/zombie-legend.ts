import { el } from '../../../shared/dom.js';
import { type Art, layers, legend, solid } from '../../board/art.js';
import { distanceArt, LAWN_DOT, NO_WAY, type Wardrobe } from './art.js';

/** The key to the map as it is drawn now: in icons or in dots, with or without distances. */
export class ZombieLegend {
  readonly element = el('div', { class: 'legends' });
  private shown = '';

  constructor(
    private readonly cautious: boolean,
    private readonly wardrobe: Wardrobe,
  ) {}

  draw(dots: boolean, distances: boolean): void {
    if (this.shown === `${dots} ${distances}`) return;
    this.shown = `${dots} ${distances}`;
    const measures: [Art, string][] = dots
      ? [
          [solid('#ff8a30'), 'near a plant or goal'],
          [solid(`rgb(${LAWN_DOT})`), 'no way to one'],
        ]
      : [
          [distanceArt(3), 'steps to a plant or goal'],
          [distanceArt(NO_WAY), 'no way to one'],
        ];
    const things = Object.values(this.wardrobe).map(
      ({ name, art, dot }) => [dots ? layers(['M22 22H78V78H22Z', `rgb(${dot})`]) : art, name] as const,
    );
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
