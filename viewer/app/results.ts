import { csv, forExcel } from '../../src/experiment/csv.js';
import { JOINT_NOTE } from '../../src/experiment/decide/comparison-report.js';
import type { Lab } from '../../src/experiment/lab.js';
import { dataNote } from '../../src/experiment/model-source.js';
import { INTERVALS_NOTE } from '../../src/experiment/report/sweep-view.js';
import { runsCsv } from '../../src/experiment/runs-csv.js';
import { whole } from '../../src/input/checks.js';
import { counted, grouped } from '../../src/input/show.js';
import { valueText } from '../../src/model/parameters.js';
import { button, download, el } from '../shared/dom.js';
import { allRight, numberField } from '../shared/field.js';
import { type Findings, sheetFile } from './findings.js';
import { findingsView, type Watch } from './findings-view.js';
import type { PageModel } from './model.js';
import { withNames } from './names.js';
import { commandView, type QuestionView } from './question-view.js';
import type { Study } from './study.js';
import type { StudySpec } from './study-spec.js';

export interface ResultActions {
  readonly watch: Watch;
  readonly questions: readonly QuestionView[];
  /** Calls `use` with a lab that holds the study's runs, after making again any runs that the page no longer has. */
  withRuns(use: (lab: Lab) => void): void;
}

const PAIRING = `The scenarios share their seeds, and a difference is taken run by run, so luck mostly cancels out. It is real if its interval leaves out 0. ${JOINT_NOTE}`;

function watcher({ names }: Study, { runs }: Findings, watch: Watch): HTMLElement {
  let run = 1;
  const field = numberField(
    `Run (1 to ${grouped(runs)})`,
    run,
    (value) => whole('The run', value, 1, runs),
    (value) => {
      run = value;
    },
  );
  const side = el('select', { 'aria-label': 'Whose run' }, ...names.map((name) => el('option', {}, name)));
  side.selectedIndex = names.length - 1;
  const form = el(
    'form',
    { class: 'watcher', novalidate: '' },
    field,
    ...(names.length > 1 ? [side] : []),
    el('button', {}, 'Watch'),
  );
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (allRight(form)) watch(side.selectedIndex, run);
  });
  return form;
}

function method({ outline }: PageModel, study: Study, findings: Findings): HTMLElement {
  const command = study.command(findings);
  const intervals = findings.runs > 1 ? INTERVALS_NOTE : 'One run gives no interval for a mean.';
  return el(
    'div',
    { class: 'method dim' },
    el('p', {}, `${intervals} ${study.names.length > 1 ? PAIRING : ''}`),
    ...dataNote({ outline }).map(({ text }) => el('p', {}, text)),
    commandView(command),
  );
}

function downloads(
  { stem }: PageModel,
  { summary, details, runs }: Findings,
  { withRuns }: ResultActions,
): HTMLElement {
  const offer = (title: string, fileOf: (lab: Lab) => { name: string; text: string }): HTMLElement => {
    const save = (lab: Lab): void => {
      const { name, text } = fileOf(lab);
      download(`${stem}-${name}`, text);
    };
    return button({}, () => withRuns(save), `${title} CSV`);
  };
  return el(
    'div',
    { class: 'row' },
    button({}, () => download(`${stem}-summary.csv`, forExcel(csv(summary))), 'Summary CSV'),
    offer('Runs', (lab) => ({ name: 'runs.csv', text: forExcel([...runsCsv(lab, runs)].join('')) })),
    ...(details?.sheets ?? []).map((sheet) => offer(sheet.name, (lab) => sheetFile(lab, sheet))),
  );
}

/** Every value and file of the baseline, since a printed page has no controls to show them. */
function baselineText({ label, content }: PageModel, { scenarios, baseline }: StudySpec): string {
  const { setting, files } = scenarios[baseline];
  const parts = [
    ...Object.entries(setting).map(([name, value]) => `${label(name)} ${valueText(value)}`),
    ...Object.entries({ ...content.data, ...files }).map(([name, { file }]) => `${label(name)} from ${file}`),
  ];
  return parts.length > 0 ? `${scenarios.length > 1 ? 'The baseline has' : 'It has'} ${parts.join('; ')}.` : '';
}

/** All that is shown of a study. */
export function resultsView(model: PageModel, study: Study, actions: ResultActions): (HTMLElement | '')[] {
  const { names, spec } = study;
  const findings = withNames(study.findings, names);
  if (findings === null) return [];
  const { runs, details } = findings;
  const count = runs < spec.runs ? `${grouped(runs)} of ${counted(spec.runs, 'run')}` : counted(runs, 'run');
  const others = names.toSpliced(spec.baseline, 1);
  const subject = [...(others.length > 1 ? [counted(others.length, 'scenario')] : others), names[spec.baseline]];
  const size = `${count}${others.length > 0 ? ' each, on common seeds' : ''}. Seed ${spec.seed}.`;
  return [
    el(
      'header',
      {},
      el('h2', {}, `Results for ${subject.join(' against ')}`),
      el('p', { class: 'dim' }, size),
      el('p', { class: 'dim baseline' }, baselineText(model, spec)),
    ),
    ...findingsView(model, findings, actions.watch),
    ...(details
      ? [
          downloads(model, findings, actions),
          watcher(study, findings, actions.watch),
          method(model, study, findings),
          ...actions.questions.map((question) => question.draw()),
        ]
      : []),
  ];
}
