import type { Flow } from '../../../../src/flow/flow.js';
import { clip, counted } from '../../../../src/input/show.js';
import { ACTIVITIES } from '../../../../src/log/simulation-log.js';
import { el } from '../../../shared/dom.js';
import { type LegendEntry, layers, legend, SQUARE } from '../../board/art.js';
import { PART, ROUTE_ART, tokenArt, UNIT_ART } from './flow/art.js';
import { ACTIVITY_COLOURS, ACTIVITY_HEIGHTS, ACTIVITY_NAMES } from './timeline-chart.js';

export function flowEntries({ casts, places }: Flow): LegendEntry[] {
  const has = (kind: string): boolean => places.some((place) => place.kind === kind);
  const entries: LegendEntry[] = casts.map(({ name }, cast) => [tokenArt(cast), clip(name, 30)]);
  if (has('store')) entries.push([PART, 'item']);
  if (has('resource')) for (const [name, art] of Object.entries(UNIT_ART)) entries.push([art, name]);
  entries.push([ROUTE_ART, 'traffic', 'extra']);
  return entries;
}

export function flowLegend(flow: Flow): HTMLElement {
  const { omitted } = flow;
  const left =
    omitted > 0
      ? el(
          'p',
          { class: 'dim' },
          `The ${counted(omitted, 'least visited place is', 'least visited places are')} not drawn.`,
        )
      : '';
  return el('div', { class: 'legends on-paper' }, legend(flowEntries(flow)), left);
}

export function timelineLegend(): HTMLElement {
  return legend(
    ACTIVITIES.map((activity) => {
      const height = 8 * ACTIVITY_HEIGHTS[activity];
      return [
        layers([SQUARE, '#12161d'], [`M0 ${50 - height / 2}H100v${height}H0Z`, ACTIVITY_COLOURS[activity]]),
        ACTIVITY_NAMES[activity],
      ];
    }),
  );
}
