import { counted, messageOf } from '../../src/input/show.js';
import { addressFields, setAddress } from '../player/playback/address.js';
import { openShow } from '../player/shows/index.js';
import { button, el } from '../shared/dom.js';
import { warning } from '../shared/table.js';
import { Form } from './form.js';
import { changedFiles, type PageModel } from './model.js';
import { resultsView } from './results.js';
import { Study } from './study.js';
import { addressOf, requestIn, type StudySpec } from './study-spec.js';
import { showRun } from './theatre.js';

/** Browsers limit how often a page may change its address. */
const ADDRESS_MS = 200;

/** The page of one model: its controls, and the latest result. */
export class App {
  readonly element: HTMLElement;
  private readonly form: Form;
  private readonly stopButton = button({ disabled: '' }, () => this.stop(), 'Stop');
  private readonly runButton = el('button', { class: 'primary' }, 'Run');
  private readonly progress = el('progress', { 'aria-label': 'Progress', value: 0, hidden: '' });
  private readonly status = el('p', { role: 'status' }, 'Choose the settings, and press Run.');
  private readonly problem = el('p', { class: 'problem', role: 'alert' });
  private readonly pinned = el('p', { class: 'pinned' });
  private readonly stale = el(
    'p',
    { class: 'warning', hidden: '' },
    'The settings have changed since this result. Press Run.',
  );
  private readonly figures = el('div', { class: 'stack' });
  private readonly results: HTMLElement;
  private study: Study | null = null;
  /** While a run is shown in place of the page: until it no longer is. */
  private watching: Promise<void> | null = null;
  private addressTimer: number | undefined;

  constructor(
    private readonly model: PageModel,
    exits: readonly HTMLElement[],
    before?: StudySpec,
  ) {
    const [request, problems] = requestIn(model, addressFields(), before);
    const actions = el('div', { class: 'row actions' }, this.runButton, this.stopButton, this.progress);
    this.form = new Form(
      model,
      request,
      () => this.changed(),
      () => this.run(),
      actions,
    );
    const { description } = model.outline;
    const parts = [this.pinned, this.status, this.problem, this.stale, this.figures];
    this.results = el('section', { class: 'results stack', 'aria-label': 'Results' }, ...parts);
    this.element = el(
      'main',
      { class: 'app' },
      el(
        'header',
        {},
        el('div', { class: 'row' }, el('h1', {}, model.title), ...exits),
        description ? el('p', { class: 'description' }, description) : '',
        ...problems.map(warning),
      ),
      this.form.element,
      this.results,
    );
    document.title = model.title;
    this.showPinned();
  }

  get request(): StudySpec {
    return this.form.request;
  }

  /** Whether Run has been pressed. */
  get used(): boolean {
    return this.study !== null;
  }

  /** Presses Run. */
  submit(): void {
    this.form.element.requestSubmit();
  }

  /** Comes back from a run that is being watched. */
  async back(): Promise<void> {
    if (this.watching) history.back();
    await this.watching;
  }

  destroy(): void {
    clearTimeout(this.addressTimer);
    this.study?.stop();
    this.study = null;
  }

  /** Puts the settings into the address, at once. */
  saveAddress(): void {
    clearTimeout(this.addressTimer);
    setAddress(addressOf(this.model, this.request));
  }

  private changed(): void {
    const { model, request, study } = this;
    clearTimeout(this.addressTimer);
    this.addressTimer = window.setTimeout(() => this.saveAddress(), ADDRESS_MS);
    const key = (one: StudySpec): string => String(addressOf(model, { ...one, baseline: null }));
    const same =
      study && key(study.request) === key(request) && changedFiles(study.request.choice, request.choice).length === 0;
    this.stale.hidden = !study?.findings || same === true;
    this.showPinned();
  }

  private showPinned(): void {
    const { baseline } = this.request;
    const unpin = button({}, () => [this.form.change({ baseline: null }), this.runButton.focus()], 'Unpin');
    const text =
      baseline && `Baseline: ${this.model.describe(baseline) || 'the defaults'}. Run compares the settings with it.`;
    this.pinned.replaceChildren(...(text ? [el('span', {}, text), unpin] : []));
  }

  private stop(): void {
    this.study?.stop();
    this.runButton.focus();
  }

  private async run(): Promise<void> {
    const { model, request, progress, status, figures } = this;
    this.study?.stop();
    const study = new Study(model, request, (share) => Object.assign(progress, { value: share }));
    this.study = study;
    this.changed();
    this.saveAddress();
    this.setRunning(true);
    status.textContent = 'Running…';
    figures.replaceChildren();
    // On a phone, the results are below the settings.
    if (this.results.offsetTop > this.form.element.offsetTop) this.results.scrollIntoView();
    const problem = await study
      .run(() => figures.replaceChildren(...resultsView(model, study, null)))
      .then(() => '', messageOf);
    if (this.study !== study) return;
    const runs = study.findings?.runs ?? 0;
    this.setRunning(false);
    this.problem.textContent = problem;
    status.textContent = runs === request.runs ? 'Finished.' : `Stopped after ${counted(runs, 'run')}.`;
    const pin = (): void => {
      this.form.change({ baseline: request.choice });
      status.textContent = 'Pinned. Change the settings, and press Run.';
    };
    figures.replaceChildren(...resultsView(model, study, { pin, watch: (task, run) => this.watch(study, task, run) }));
    this.changed();
  }

  private setRunning(running: boolean): void {
    if (!running && document.activeElement === this.stopButton) this.runButton.focus();
    this.stopButton.disabled = !running;
    this.progress.hidden = !running;
    this.progress.value = 0;
    this.problem.textContent = '';
  }

  private async watch(study: Study, task: number, run: number): Promise<void> {
    if (this.watching) return;
    const from = document.activeElement as HTMLElement | null;
    this.status.textContent = `Recording run ${run}…`;
    this.problem.textContent = '';
    try {
      const log = await study.log(task, run);
      const makeShow = await openShow(log);
      if (this.study !== study || this.watching) return;
      this.status.textContent = '';
      this.saveAddress();
      this.watching = showRun(this.element, log, makeShow, `Run ${run} of ${study.names[task]}`);
      await this.watching;
      from?.focus({ preventScroll: true });
    } catch (error) {
      this.status.textContent = '';
      this.problem.textContent = `Run ${run} cannot be shown: ${messageOf(error)}`;
      this.problem.scrollIntoView({ block: 'nearest' });
    }
    this.watching = null;
  }
}
