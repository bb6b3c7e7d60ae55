import { sha256 } from '@noble/hashes/sha2.js';
import { parseHTML } from 'linkedom/worker';
import { plain } from '../../input/show.js';
import { type ReportMaker, ReportMarkup } from './markup.js';
import type { Report } from './report.js';

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1b2230; max-width: 62em; margin: 2em auto; padding: 0 1em; }
h2 { margin-top: 2em; border-bottom: 1px solid #d5dae3; }
.warning { background: #fff4dc; border-left: 4px solid #c77700; padding: 0.5em 0.8em; overflow-wrap: anywhere; }
.answer { background: #eaf2ff; border-left: 4px solid #1f63c9; padding: 0.2em 0.8em; margin: 1em 0; font-size: 18px; }
.answer p { margin: 0.4em 0; }
p, h1, figcaption { overflow-wrap: anywhere; }
.report-charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24em), 1fr)); gap: 1.5em 2em; margin: 1.5em 0; }
figure { margin: 0; min-width: 0; max-width: 30em; }
figure svg { width: 100%; }
figure.wide { grid-column: 1 / -1; max-width: 54em; }
figure.wide svg { min-width: 44em; }
figcaption { font-weight: 600; }
.key { font-size: 14px; margin: 0; }
.command code { display: table; }
.key span { margin-right: 1.2em; display: inline-block; }
.scroll, .sheet { overflow-x: auto; }
.sheet { margin: 1em 0; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25em 0.7em; text-align: right; vertical-align: top; border-bottom: 1px solid #e4e8ef; }
td { white-space: nowrap; }
.words { text-align: left; white-space: pre-wrap; }
th:first-child, td:first-child { position: sticky; left: 0; background: white; }
th button { all: unset; cursor: pointer; color: #1f63c9; }
th button:focus-visible { outline: 2px solid; }
th[aria-sort=ascending] button::after { content: ' ▲'; }
th[aria-sort=descending] button::after { content: ' ▼'; }
@media (max-width: 40em) { th:first-child, td:first-child { position: static; } th, td { padding: 0.25em 0.4em; } td { white-space: normal; } }
.long { max-height: 80vh; }
.long th { position: sticky; top: 0; z-index: 1; background: white; }
details { margin: 0.4em 0; }
td details { margin: 0; }
code { font-size: 13px; background: #eef1f6; padding: 0.15em 0.4em; border-radius: 4px; user-select: all; overflow-wrap: anywhere; }
td.words:nth-child(2):not(:last-child) { min-width: 12em; }
td code { display: block; min-width: 22em; }
summary { cursor: pointer; color: #1f63c9; }
td summary { white-space: nowrap; }
`;

/** Sorts a table by the first number in each cell of a column, or else by its text. Cells without a number go last. */
const SORTING = `
for (const button of document.querySelectorAll('th button')) button.addEventListener('click', () => {
  const head = button.parentElement, body = head.closest('table').tBodies[0];
  const way = head.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const other of head.parentElement.cells) other.removeAttribute('aria-sort');
  head.setAttribute('aria-sort', way > 0 ? 'ascending' : 'descending');
  const rows = [...body.rows].map((row) => {
    const text = row.cells[head.cellIndex].textContent;
    return { row, text, number: parseFloat(text.replace('−', '-').replace(/,(?=[0-9]{3})/g, '')) };
  });
  rows.sort((a, b) => isNaN(a.number) - isNaN(b.number) || way * (a.number - b.number || a.text.localeCompare(b.text, 'en', { numeric: true })));
  body.replaceChildren(...rows.map(({ row }) => row));
});
`;

function text(value: string): string {
  return plain(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** HTML text. The wrapper distinguishes it from a plain string, which still has to be escaped. */
interface Html {
  readonly html: string;
}

const el: ReportMaker<Html>['el'] = (tag, attributes, children) => {
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${text(value)}"`);
  const content = children.map((child) => (typeof child === 'string' ? text(child) : child.html));
  return { html: `<${tag}${pairs.join('')}>${content.join('')}</${tag}>${tag === 'tr' ? '\n' : ''}` };
};

const markup = new ReportMarkup<Html>({
  el,
  isReport: true,
  heading: 'h2',
  get document() {
    return parseHTML('<html><body></body></html>').document;
  },
  adopt: (svg) => ({ html: svg.outerHTML }),
  isNarrow: () => false,
  fold: (summary, fill) => el('details', {}, [summary, ...fill()]),
});

/** A report as one page that needs nothing else. The only script that it may run is the one that sorts its tables. */
export function reportHtml({ title, blocks }: Report): string {
  // The answer comes before the warnings.
  const body = markup
    .blocks(blocks.toSorted((a, b) => Number('answer' in b) - Number('answer' in a)))
    .map(({ html }) => html)
    .join('\n');
  const hash = btoa(String.fromCharCode(...sha256(new TextEncoder().encode(SORTING))));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<title>${text(title)}</title>
<style>${STYLE}</style>
<h1>${text(title)}</h1>
${body}${body.includes('<button>') ? `\n<script>${SORTING}</script>` : ''}
</html>
`;
}
