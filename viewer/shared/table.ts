import { el } from './dom.js';

type TableCell = Node | string;

/** Longer than this, a mean may also break at its ±. */
const LONGEST_WHOLE = 18;

/** A figure that breaks only between its parts, and never inside brackets. */
export function figure(text: string): HTMLElement {
  const parts = text
    .split(/ (?=[[(]|real|noise|too few)/)
    .flatMap((part) => (part.length > LONGEST_WHOLE ? part.split(/ (?=±)/) : [part]))
    .map((part) => el('span', { class: 'whole' }, part));
  return el('span', {}, ...parts.flatMap((part, nth) => (nth > 0 ? [' ', part] : [part])));
}

/** A table whose rows are headed by their first cells. Each cell knows its column, for a narrow screen to show. */
export function table(columns: readonly string[], rows: readonly (readonly TableCell[])[]): HTMLElement {
  const line = ([head, ...cells]: readonly TableCell[]): HTMLElement =>
    el(
      'tr',
      {},
      el('th', { scope: 'row' }, head),
      ...cells.map((cell, nth) => el('td', { 'data-column': columns[nth + 1] }, el('div', {}, cell))),
    );
  const head = el('tr', {}, ...columns.map((name) => el('th', { scope: 'col' }, name)));
  return el('div', { class: 'sheet' }, el('table', {}, el('thead', {}, head), el('tbody', {}, ...rows.map(line))));
}

export const warning = (text: string): HTMLElement => el('p', { class: 'warning' }, el('b', {}, 'Warning. '), text);
