import { ReportMarkup } from '../../src/experiment/report/markup.js';
import type { Block } from '../../src/experiment/report/report.js';
import { el } from '../shared/dom.js';
import { pageMaker } from '../shared/table.js';

const NARROW = 640;

const markup = new ReportMarkup<HTMLElement>({
  ...pageMaker,
  heading: 'h3',
  document,
  adopt: (svg) => svg as HTMLElement,
  isNarrow: () => innerWidth < NARROW,
  fold(summary, fill) {
    const fold = el('details', {}, summary);
    fold.addEventListener('toggle', () => fold.append(...fill()), { once: true });
    return fold;
  },
});

/** A report's blocks in the page. The page shows warnings and commands in places of its own. */
export const blocksView = (blocks: readonly Block[]): HTMLElement =>
  el(
    'div',
    { class: 'figures stack' },
    ...markup.blocks(blocks.filter((block) => !('command' in block || 'warning' in block))),
  );
