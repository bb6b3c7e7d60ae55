import { counted } from '../../input/show.js';
import type { Block } from './report.js';

/** Up to this many measures, all their charts stand open. */
const MOST_OPEN = 12;
/** The most marks (points, cells and bars) that a page can draw in a few seconds. Each chart counts as 60 more. */
const MOST_MARKS = 60_000;

function marksIn(block: Block): number {
  if (!('chart' in block)) return 0;
  const { chart } = block;
  return (
    60 + ('points' in chart ? chart.points : 'cells' in chart ? chart.cells : 'bars' in chart ? chart.bars : []).length
  );
}

/**
 * The charts of every measure. With many measures, those with dotted names come last, in collapsed groups by prefix.
 */
export function byMeasure(measures: readonly string[], chartsOf: (measure: string) => Block[]): Block[] {
  const nested = (name: string): boolean => measures.length > MOST_OPEN && name.includes('.');
  const groups = new Map<string, Block[]>([['', []]]);
  const said = new Set<string>();
  let [marks, left] = [0, 0];
  for (const measure of measures.toSorted((a, b) => Number(nested(a)) - Number(nested(b)))) {
    const blocks = marks < MOST_MARKS ? chartsOf(measure) : [];
    left += Number(marks >= MOST_MARKS);
    marks += blocks.reduce((sum, block) => sum + marksIn(block), 0);
    const group = nested(measure) ? measure.slice(0, measure.indexOf('.')) : '';
    for (const block of blocks) {
      // The reason for having no chart is mostly the same for every measure.
      if ('text' in block && said.has(block.text)) continue;
      if ('text' in block) said.add(block.text);
      groups.set(group, [...(groups.get(group) ?? []), block]);
    }
  }
  const unsaid = `The page has no room for the charts of the last ${counted(left, 'measure')}. The table and summary.csv have their figures.`;
  return [
    ...[...groups].flatMap(([group, blocks]) => (group === '' ? blocks : [{ fold: `Charts of ${group}`, blocks }])),
    ...(left > 0 ? [{ text: unsaid, pageOnly: true as const }] : []),
  ];
}
