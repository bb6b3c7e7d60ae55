import { drawChart, keysOf, swatchesOf } from '../../src/experiment/report/charts.js';
import type { Block, Chart } from '../../src/experiment/report/report.js';
import { el } from '../shared/dom.js';
import { figure, table } from '../shared/table.js';

const NARROW = 640;

function chartView(chart: Chart): HTMLElement {
  const { svg, wide } = drawChart(chart, document, innerWidth < NARROW);
  const swatches = swatchesOf(chart).map(({ name, colour }) =>
    el('span', {}, el('b', { style: `color: ${colour}` }, '● '), name),
  );
  return el(
    'figure',
    wide ? { class: 'wide' } : {},
    el('figcaption', {}, chart.title),
    el('p', { class: 'key' }, ...swatches, ...keysOf(chart).map((key) => el('span', {}, key))),
    svg,
  );
}

/** Its charts are drawn when it is first opened. */
function foldView(title: string, blocks: readonly Block[]): HTMLElement {
  const fold = el('details', {}, el('summary', {}, title));
  fold.addEventListener('toggle', () => fold.append(blocksView(blocks)), { once: true });
  return fold;
}

/** The charts of a report, with its headings and notes. */
export function blocksView(blocks: readonly Block[]): HTMLElement {
  const parts = blocks.map((block) => {
    if ('chart' in block) return chartView(block.chart);
    if ('fold' in block) return foldView(block.fold, block.blocks);
    if ('heading' in block) return el('h3', {}, block.heading);
    return 'text' in block ? el('p', { class: 'dim' }, block.text) : '';
  });
  return el('div', { class: 'figures' }, ...parts);
}

/** A report's answer and tables, with its charts and notes between them. */
export function reportView(blocks: readonly Block[]): HTMLElement[] {
  const isFigure = (block: Block | undefined): boolean => block !== undefined && ('chart' in block || 'fold' in block);
  return blocks.flatMap((block, nth) => {
    if ('answer' in block)
      return el('div', { class: 'answer' }, ...[block.answer].flat().map((line) => el('p', {}, line)));
    if ('table' in block)
      return table(
        [...block.table.columns],
        block.table.rows.map(([head, ...cells]) => [
          head.startsWith(' ') ? el('span', { class: 'inner' }, head) : head,
          ...cells.map(figure),
        ]),
      );
    if ('text' in block) return el('p', { class: 'dim' }, block.text);
    if (!isFigure(block) || isFigure(blocks[nth - 1])) return [];
    const end = blocks.findIndex((other, at) => at > nth && !isFigure(other));
    return blocksView(blocks.slice(nth, end < 0 ? undefined : end));
  });
}
