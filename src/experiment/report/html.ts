import { plain } from '../../input/show.js';
import { chartSvg, PALETTE, seriesOf } from './charts.js';
import type { Block, Chart, Report, Table } from './report.js';

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1b2230; max-width: 62em; margin: 2em auto; padding: 0 1em; }
h2 { margin-top: 2em; border-bottom: 1px solid #d5dae3; }
.warning { background: #fff4dc; border-left: 4px solid #c77700; padding: 0.5em 0.8em; overflow-wrap: anywhere; }
figure { margin: 1.5em 0; }
figcaption { font-weight: 600; }
.key span { margin-right: 1.2em; white-space: nowrap; }
.scroll { overflow-x: auto; margin: 1em 0; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25em 0.7em; text-align: right; vertical-align: top; border-bottom: 1px solid #e4e8ef; }
td { white-space: nowrap; }
.words { text-align: left; white-space: normal; }
code { font-size: 13px; background: #eef1f6; padding: 0.15em 0.4em; border-radius: 4px; user-select: all; overflow-wrap: anywhere; }
td.words:nth-child(2) { min-width: 12em; }
td code { display: block; min-width: 22em; }
summary { cursor: pointer; color: #1f63c9; white-space: nowrap; }
`;

function text(value: string): string {
  return plain(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function tableHtml({ columns, rows, words, commands }: Table): string {
  const cells = (tag: string, row: readonly string[]): string =>
    row.map((cell, nth) => `<${tag}${words.includes(nth) ? ' class="words"' : ''}>${text(cell)}</${tag}>`).join('');
  const replay = (nth: number): string =>
    commands
      ? `<td class="words"><details><summary>replay</summary><code>${text(commands[nth])}</code></details></td>`
      : '';
  const body = rows.map((row, nth) => `<tr>${cells('td', row)}${replay(nth)}</tr>`).join('\n');
  return `<div class="scroll"><table><thead><tr>${cells('th', columns)}</tr></thead><tbody>\n${body}</tbody></table></div>`;
}

function chartHtml(chart: Chart): string {
  const series = seriesOf(chart);
  const swatches = series.map((name, nth) => `<span><b style="color: ${PALETTE[nth]}">●</b> ${text(name)}</span>`);
  const key = series.length > 1 ? `<div class="key">${swatches.join(' ')}</div>` : '';
  const doubt = chart.type === 'intervals' && chart.points.some(({ doubtful }) => doubtful);
  const note = doubt
    ? '<div class="key">○ Some of its runs gave no value, or were deadlocked: see the table.</div>'
    : '';
  return `<figure><figcaption>${text(chart.title)}</figcaption>${key}${note}${chartSvg(chart)}</figure>`;
}

function blockHtml(block: Block): string {
  if ('heading' in block) return `<h2>${text(block.heading)}</h2>`;
  if ('text' in block) return `<p>${text(block.text)}</p>`;
  if ('warning' in block) return `<p class="warning"><b>Warning.</b> ${text(block.warning)}</p>`;
  if ('command' in block) return `<p>${text(block.label)}<br><code>${text(block.command)}</code></p>`;
  if ('chart' in block) return chartHtml(block.chart);
  const table = tableHtml(block.table);
  return block.details ? `<details><summary>${text(block.details)}</summary>${table}</details>` : table;
}

/** A report as one page that needs nothing else, and runs no script. */
export function reportHtml({ title, blocks }: Report): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${text(title)}</title>
<style>${STYLE}</style>
<h1>${text(title)}</h1>
${blocks.map(blockHtml).join('\n')}
</html>
`;
}
