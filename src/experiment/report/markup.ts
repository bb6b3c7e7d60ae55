import { drawChart, keysOf, swatchesOf } from './charts.js';
import { type Maker, Parts } from './parts.js';
import type { Block, Chart } from './report.js';

/** What drawing a report needs besides elements. */
export interface ReportMaker<Element> extends Maker<Element> {
  /** The document in which charts are drawn. `adopt` turns a drawn chart into an element. */
  readonly document: Parameters<typeof drawChart>[1];
  adopt(svg: ReturnType<typeof drawChart>['svg']): Element;
  /** Whether charts must be small enough for a phone. */
  isNarrow(): boolean;
  /** Makes a collapsed section that opens on a click. A live page need not call `fill` until then. */
  fold(summary: Element, fill: () => Element[]): Element;
  readonly heading: 'h2' | 'h3';
}

/** Turns a report's blocks into elements, for a report's own page and for a model's page alike. */
export class ReportMarkup<Element> extends Parts<Element> {
  constructor(protected override readonly maker: ReportMaker<Element>) {
    super(maker);
  }

  /** Charts that follow one another stand side by side, where there is room. */
  blocks(blocks: readonly Block[]): Element[] {
    const rows: Block[][] = [];
    for (const block of blocks) {
      const last = rows.at(-1);
      if (last && 'chart' in last[0] && 'chart' in block) last.push(block);
      else rows.push([block]);
    }
    return rows.map((row) =>
      'chart' in row[0]
        ? this.maker.el(
            'div',
            { class: 'report-charts' },
            row.map((block) => this.block(block)),
          )
        : this.block(row[0]),
    );
  }

  private block(block: Block): Element {
    const { el, fold, heading } = this.maker;
    if ('answer' in block) return this.answer([block.answer].flat());
    if ('fold' in block) return fold(el('summary', {}, [block.fold]), () => this.blocks(block.blocks));
    if ('heading' in block) return el(heading, {}, [block.heading]);
    if ('text' in block) return el('p', { class: 'dim' }, [block.text]);
    if ('warning' in block) return this.warning(block.warning);
    if ('command' in block) return el('p', { class: 'command' }, [block.label, ' ', el('code', {}, [block.command])]);
    if ('chart' in block) return this.chart(block.chart);
    const { table, details } = block;
    const draw = (): Element => this.reportTable(table);
    return details ? fold(el('summary', {}, [details]), () => [draw()]) : draw();
  }

  private chart(chart: Chart): Element {
    const { el, document, adopt, isNarrow } = this.maker;
    const { svg, wide } = drawChart(chart, document, isNarrow());
    const swatches = swatchesOf(chart).map(({ name, colour }) =>
      el('span', {}, [el('b', { style: `color: ${colour}` }, ['● ']), name]),
    );
    return el('figure', wide ? { class: 'wide' } : {}, [
      el('figcaption', {}, [chart.title]),
      el('p', { class: 'key' }, [...swatches, ...keysOf(chart).map((key) => el('span', {}, [key]))]),
      el('div', { class: 'scroll' }, [adopt(svg)]),
    ]);
  }
}
