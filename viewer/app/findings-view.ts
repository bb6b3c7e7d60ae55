import type { Compared } from '../../src/experiment/decide/comparison.js';
import {
  comparisonAnswer,
  comparisonCharts,
  differenceCell,
  oftenText,
} from '../../src/experiment/decide/comparison-report.js';
import { steadyNote, weightingNote } from '../../src/experiment/report/figure-notes.js';
import { measureText, RANGE_HEADING, RANGE_NOTE, rangeText, runText } from '../../src/experiment/report/figures.js';
import { type ErrorKind, measureOf } from '../../src/experiment/summary.js';
import { counted } from '../../src/input/show.js';
import { button, el } from '../shared/dom.js';
import { answer, figure, table, warning } from '../shared/table.js';
import { blocksView } from './blocks-view.js';
import type { Findings } from './findings.js';
import { own, type PageModel } from './model.js';

const MOST_ERRORS = 5;
/** How many figures stand side by side in a table. */
const ABREAST = 4;

/** Opens the replay of a run (counted from 1) of the scenario with index `task`. */
export type Watch = (task: number, run: number) => void;

/** A figure, and under it its difference from the baseline. */
function cell(column: Compared, measure: string): HTMLElement {
  const difference = column.differences?.[measure];
  const [range, often] = [rangeText(measureOf(column, measure)), difference && oftenText(column, measure)];
  const asides = [range && `${RANGE_HEADING} ${range}`, often && `Run by run, ${often}`];
  return el(
    'span',
    {},
    figure(measureText(measureOf(column, measure), column.runs)),
    difference
      ? el('span', { class: difference.real ? 'gap real' : 'gap' }, ' ', figure(differenceCell(column, measure)))
      : '',
    ...asides.map((text) => (text ? el('small', { class: 'aside dim' }, ' ', text) : '')),
  );
}

/** With few measures, each scenario is a row. Otherwise they are columns, and the baseline leads each table. */
function comparedTables(
  { label }: PageModel,
  columns: readonly Compared[],
  measures: readonly string[],
): HTMLElement[] {
  const [base, ...others] = columns.toSorted((a, b) => Number(a.differences !== null) - Number(b.differences !== null));
  const heading = (column: Compared): string => (column === base ? `${base.name} (baseline)` : column.name);
  if (measures.length <= ABREAST) {
    const rows = [base, ...others].map((column) => [heading(column), ...measures.map((name) => cell(column, name))]);
    return [table(['Scenario', ...measures.map(label)], rows)];
  }
  return Array.from({ length: Math.ceil(others.length / (ABREAST - 1)) }, () => {
    const some = [base, ...others.splice(0, ABREAST - 1)];
    const rows = measures.map((name) => [label(name), ...some.map((column) => cell(column, name))]);
    return table(['Measure', ...some.map(heading)], rows);
  });
}

function plainTable({ label }: PageModel, { columns, details, runs }: Findings, watch: Watch): HTMLElement {
  const rows = Object.entries(columns[0].measures).map(([name, measure]) => {
    const ends = own(details?.extremes, name) ?? [];
    const links = [0, 1].map((side) => {
      if (ends[side] === undefined) return '';
      const { run, value } = ends[side];
      return button({ class: 'link', title: `Watch run ${run}` }, () => watch(0, run), runText(value, measure));
    });
    return [label(name), figure(measureText(measure, runs)), rangeText(measure), ...links];
  });
  return table(['Measure', 'Estimate', RANGE_HEADING, 'Lowest run', 'Highest run'], rows);
}

function failures(
  errors: readonly ErrorKind[],
  whose: string,
  watch: ((run: number) => void) | undefined,
): HTMLElement[] {
  const kinds = errors.toSorted((a, b) => b.count - a.count);
  const lines = kinds.slice(0, MOST_ERRORS).map(({ count, run, error }) => {
    // A run that had to be stopped leaves no log.
    const link =
      watch && !error.startsWith('stopped after') ? [' ', button({}, () => watch(run), `Watch run ${run}`)] : [];
    return el('p', { class: 'problem' }, `${counted(count, 'run')}${whose} failed: ${error}`, ...link);
  });
  return kinds.length > MOST_ERRORS ? [...lines, el('p', {}, "The runs' CSV file has the other errors.")] : lines;
}

/** The figures of a study. Until it has ended there is no verdict in words, and no chart. */
export function findingsView(model: PageModel, findings: Findings, watch: Watch): HTMLElement[] {
  const { columns, errors, warnings, details } = findings;
  const compared = columns.length > 1 ? (columns as readonly Compared[]) : undefined;
  const measures = [...new Set(columns.flatMap((column) => Object.keys(column.measures)))];
  const mishaps = errors.flatMap((kinds, task) =>
    failures(kinds, compared ? ` of ${compared[task].name}` : '', details && ((run) => watch(task, run))),
  );
  if (measures.length === 0) return [...warnings.map(warning), ...mishaps];
  const lines = compared && details ? comparisonAnswer(compared, measures, model.label) : [];
  const differences = compared && details ? comparisonCharts(compared, measures, model.label) : [];
  const notes = [...weightingNote(columns, measures, model.label), ...steadyNote(columns, measures), RANGE_NOTE];
  return [
    answer(lines),
    ...warnings.map(warning),
    ...mishaps,
    ...(compared ? comparedTables(model, compared, measures) : [plainTable(model, findings, watch)]),
    ...notes.map((note) => el('p', { class: 'dim' }, note)),
    blocksView([...differences, ...(details?.blocks ?? [])]),
  ].filter((part) => part.hasChildNodes());
}
