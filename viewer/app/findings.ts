import type { Compared } from '../../src/experiment/decide/comparison.js';
import { comparisonAnswer, differenceCell } from '../../src/experiment/decide/comparison-report.js';
import type { Difference } from '../../src/experiment/decide/pairs.js';
import { steadyNote, weightingNote } from '../../src/experiment/report/figure-notes.js';
import { measureText, runText } from '../../src/experiment/report/figures.js';
import { measureOf, type Summary } from '../../src/experiment/summary.js';
import { counted } from '../../src/input/show.js';
import { button, el, svg } from '../shared/dom.js';
import { figure, table, warning } from '../shared/table.js';
import type { PageModel } from './model.js';
import { BASELINE, type Findings, type Study } from './study.js';

const MOST_ERRORS = 5;

/** Shows a run, counted from 1, of a task. */
export type Watch = (task: number, run: number) => void;

/** A difference's interval, against a line at 0. */
function whisker({ mean, interval, real }: Difference): SVGElement[] {
  const reach = Math.max(...(interval ?? [0]).map(Math.abs));
  if (mean === null || interval === null || reach === 0) return [];
  const [low, middle, high] = [interval[0], mean, interval[1]].map((value) => 30 + (26 * value) / reach);
  const marks = [svg('path', { class: 'nought', d: 'M30 0V16' }), svg('path', { d: `M${low} 8H${high}` })];
  const attributes = { class: real ? 'whisker real' : 'whisker', viewBox: '0 0 60 16', 'aria-hidden': 'true' };
  return [svg('svg', attributes, ...marks, svg('circle', { cx: middle, cy: 8, r: 3 }))];
}

function comparedTable({ label }: PageModel, [base, other]: readonly Compared[], measures: string[]): HTMLElement {
  const rows = measures.map((name) => {
    const difference = other.differences?.[name] as Difference;
    return [
      label(name),
      ...[base, other].map((column) => figure(measureText(measureOf(column, name), column.runs))),
      el(difference.real ? 'b' : 'span', { class: 'gap' }, figure(differenceCell(other, name)), ...whisker(difference)),
    ];
  });
  return table(
    ['Measure', base.name === BASELINE ? base.name : `${base.name} (baseline)`, other.name, 'Difference'],
    rows,
  );
}

function plainTable({ label }: PageModel, study: Study, summary: Summary, watch: Watch | null): HTMLElement {
  const rows = Object.entries(summary.measures).map(([name, measure]) => {
    const ends = watch ? study.extremes(0, name) : [];
    const links = [0, 1].map((side) => {
      if (ends[side] === undefined) return '';
      const { run, value } = ends[side];
      return button({ class: 'link', title: `Watch run ${run}` }, () => watch?.(0, run), runText(value, measure));
    });
    return [label(name), figure(measureText(measure, summary.runs)), ...links];
  });
  return table(['Measure', 'Estimate', 'Lowest run', 'Highest run'], rows);
}

function failures({ errors }: Summary, whose: string, watch: ((run: number) => void) | null): HTMLElement[] {
  const kinds = [...errors.values()].sort((a, b) => b.count - a.count);
  const lines = kinds.slice(0, MOST_ERRORS).map(({ count, run, error }) => {
    // A run that had to be stopped leaves no log.
    const link =
      watch && !error.startsWith('stopped after') ? [' ', button({}, () => watch(run), `Watch run ${run}`)] : [];
    return el('p', { class: 'problem' }, `${counted(count, 'run')}${whose} failed: ${error}`, ...link);
  });
  return kinds.length > MOST_ERRORS ? [...lines, el('p', {}, "The runs' CSV file has the other errors.")] : lines;
}

/** The figures of a study. Until it has ended there is no `watch`, and no verdict in words. */
export function findingsView(model: PageModel, study: Study, findings: Findings, watch: Watch | null): HTMLElement[] {
  const { summaries, compared, warnings } = findings;
  const measures = [...new Set(summaries.flatMap((summary) => Object.keys(summary.measures)))];
  const answer = compared && watch && measures.length > 0 ? comparisonAnswer(compared, measures, model.label) : [];
  const figures = (): HTMLElement =>
    compared ? comparedTable(model, compared, measures) : plainTable(model, study, summaries[0], watch);
  const notes = [...weightingNote(summaries, measures, model.label), ...steadyNote(summaries, measures)];
  return [
    ...(answer.length > 0 ? [el('div', { class: 'answer' }, ...answer.map((line) => el('p', {}, line)))] : []),
    ...warnings.map(warning),
    ...summaries.flatMap((summary, task) =>
      failures(summary, compared ? ` of ${study.names[task]}` : '', watch && ((run) => watch(task, run))),
    ),
    ...(measures.length > 0 ? [figures()] : []),
    ...notes.map((note) => el('p', { class: 'dim' }, note)),
  ];
}
