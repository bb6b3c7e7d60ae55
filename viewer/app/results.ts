import { JOINT_NOTE } from '../../src/experiment/decide/comparison-report.js';
import { INTERVALS_NOTE } from '../../src/experiment/report/sweep-view.js';
import { whole } from '../../src/input/checks.js';
import { counted, grouped } from '../../src/input/show.js';
import { button, download, el } from '../shared/dom.js';
import { allRight, numberField } from '../shared/field.js';
import { findingsView, type Watch } from './findings.js';
import type { PageModel } from './model.js';
import type { Findings, Study } from './study.js';

export interface ResultActions {
  readonly watch: Watch;
  pin(): void;
}

const RERUN =
  ' Both were run afresh on the same seeds, so the baseline has other runs, and other figures, than when it was pinned.';

function watcher({ names }: Study, { runs, summaries }: Findings, watch: Watch): HTMLElement {
  let run = 1;
  const field = numberField(
    `Run (1 to ${grouped(runs)})`,
    run,
    (value) => whole('The run', value, 1, runs),
    (value) => {
      run = value;
    },
  );
  const side = el(
    'select',
    { 'aria-label': 'Whose run' },
    ...summaries.map((_, task) => el('option', {}, names[task])),
  );
  side.selectedIndex = summaries.length - 1;
  const form = el(
    'form',
    { class: 'watcher', novalidate: '' },
    field,
    ...(summaries.length > 1 ? [side] : []),
    el('button', {}, 'Watch'),
  );
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (allRight(form)) watch(side.selectedIndex, run);
  });
  return form;
}

function method(study: Study, { runs, compared }: Findings): HTMLElement {
  const command = study.command();
  const pairing = `A difference is taken run by run, so luck mostly cancels out. It is real if its interval leaves out 0. ${JOINT_NOTE}`;
  return el(
    'div',
    { class: 'method dim' },
    el('p', {}, `${runs > 1 ? INTERVALS_NOTE : 'One run gives no interval for a mean.'} ${compared ? pairing : ''}`),
    command === null
      ? ''
      : el('details', {}, el('summary', {}, 'The same from the command line'), el('code', {}, command)),
  );
}

/** All that is shown of a study. While it runs there are no `actions`. */
export function resultsView(model: PageModel, study: Study, actions: ResultActions | null): HTMLElement[] {
  const { findings, names, request } = study;
  if (findings === null) return [];
  const { runs, compared } = findings;
  const count = runs < request.runs ? `${grouped(runs)} of ${counted(request.runs, 'run')}` : counted(runs, 'run');
  const heading = el('h2', {}, `Results for ${names.toReversed().join(' against ')}`);
  const spelt = study.choices.flatMap((choice, nth) => {
    const words = model.describe(choice) || 'the defaults';
    return words === names[nth] ? [] : [`${compared ? ['Baseline: ', 'Against it: '][nth] : ''}${words}`];
  });
  const notes = [...spelt, `${count}${compared ? ' each' : ''}, seed ${request.seed}.${compared ? RERUN : ''}`];
  const figures = [
    el('header', {}, heading, ...notes.map((note) => el('p', { class: 'dim' }, note))),
    ...findingsView(model, study, findings, actions?.watch ?? null),
  ];
  if (actions === null) return figures;
  const stem = model.content.file.replace(/\.\w+$/, '');
  const tools = el(
    'div',
    { class: 'row' },
    button(
      { title: 'Compare the next result with these settings' },
      actions.pin,
      compared ? 'Pin this as the baseline instead' : 'Pin as baseline',
    ),
    button({}, () => download(`${stem}-summary.csv`, findings.summaryCsv), 'Summary CSV'),
    button({}, () => download(`${stem}-runs.csv`, study.runsCsv()), 'Runs CSV'),
  );
  return [...figures, tools, watcher(study, findings, actions.watch), method(study, findings)];
}
