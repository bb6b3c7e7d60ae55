import type { Table } from './report.js';

/** A mean whose text is longer than this may also wrap at its ±. */
const LONGEST_WHOLE = 18;
/** A table with more rows than this scrolls under its headings. */
const LONG_TABLE = 30;

/** Builds DOM elements for a live page, or HTML text for a report file. A string child is always plain text. */
export interface Maker<Element> {
  el(tag: string, attributes: Readonly<Record<string, string>>, children: readonly (Element | string)[]): Element;
  /** Whether the page can sort its tables, and offers commands to replay their rows. */
  readonly isReport?: boolean;
}

/** The tables, answers and warnings that reports, a model's page and the studio have in common. */
export class Parts<Element> {
  constructor(protected readonly maker: Maker<Element>) {}

  /** A figure whose text wraps only between its parts, and never inside brackets. */
  figure(text: string): Element {
    const { el } = this.maker;
    const parts = text
      .split(/ (?=[[(]|real|noise|too few)/)
      .flatMap((part) => (part.length > LONGEST_WHOLE ? part.split(/ (?=±)/) : [part]))
      .map((part) => el('span', { class: 'whole' }, [part]));
    return el(
      'span',
      {},
      parts.flatMap((part, nth) => (nth > 0 ? [' ', part] : [part])),
    );
  }

  warning(text: string): Element {
    const { el } = this.maker;
    return el('p', { class: 'warning' }, [el('b', {}, ['Warning.']), ' ', text]);
  }

  answer(lines: readonly string[]): Element {
    const { el } = this.maker;
    return el(
      'div',
      { class: 'answer' },
      lines.map((line) => el('p', {}, [line])),
    );
  }

  /**
   * A table. In a live page the first cell heads its row, and other cells carry their column's name for narrow screens.
   */
  table(
    columns: readonly string[],
    rows: readonly (readonly (Element | string)[])[],
    { words = [], sortable }: Partial<Pick<Table, 'words' | 'sortable'>> = {},
  ): Element {
    const { el, isReport } = this.maker;
    const kind = (nth: number): Record<string, string> => (words.includes(nth) ? { class: 'words' } : {});
    const sorts = sortable && isReport;
    const head = columns.map((name, nth) => el('th', kind(nth), [sorts ? el('button', {}, [name]) : name]));
    const cell = (content: Element | string, nth: number): Element => {
      if (isReport) return el('td', kind(nth), [content]);
      if (nth === 0) return el('th', { scope: 'row' }, [content]);
      return el('td', { 'data-column': columns[nth] }, [el('div', {}, [content])]);
    };
    const body = rows.map((row) => el('tr', {}, row.map(cell)));
    return el('div', { class: sorts && rows.length > LONG_TABLE ? 'sheet long' : 'sheet' }, [
      el('table', {}, [el('thead', {}, [el('tr', {}, head)]), el('tbody', {}, body)]),
    ]);
  }

  protected reportTable({ columns, rows, words, commands, sortable, strong }: Table): Element {
    const { el, isReport } = this.maker;
    const cellOf = (text: string, row: number, column: number): Element | string => {
      if (strong?.(row, column)) return el('b', {}, [text]);
      if (isReport) return text;
      return column > 0 ? this.figure(text) : text.startsWith(' ') ? el('span', { class: 'inner' }, [text]) : text;
    };
    const replayOf = (command: string | null): Element | string =>
      command ? el('details', {}, [el('summary', {}, ['replay']), el('code', {}, [command])]) : '';
    const cells = rows.map((row, at) => [
      ...row.map((text, nth) => cellOf(text, at, nth)),
      ...(commands && isReport ? [replayOf(commands[at])] : []),
    ]);
    return this.table(columns, cells, { words: [...words, columns.length], sortable });
  }
}
