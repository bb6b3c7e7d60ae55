import type { Lab } from '../../src/experiment/lab.js';
import { counted, messageOf } from '../../src/input/show.js';
import { setAddress } from '../player/playback/address.js';
import { button, download, el } from '../shared/dom.js';
import { allRight } from '../shared/field.js';
import { warning } from '../shared/table.js';
import { addressOf, enteredIn } from './address.js';
import { Form } from './form.js';
import { type Choice, isSame, type PageModel } from './model.js';
import { QuestionView } from './question-view.js';
import { QUESTIONS } from './questions.js';
import { resultsView } from './results.js';
import { RunStore } from './run-store.js';
import { copyOfPage, type Work } from './saved-work.js';
import { scenarioList } from './scenario-list.js';
import { Study } from './study.js';
import { afterRun, filesOf, SIZE_NAMES, type StudySpec, without } from './study-spec.js';
import { showRun } from './theatre.js';

/** Browsers limit how often a page may change its address. */
const SAVE_MS = 200;
const READY = 'Choose the settings, and press Run.';

/** The page of one model: its controls, the reader's scenarios, and the latest result. */
export class App {
  readonly element: HTMLElement;
  private readonly form: Form;
  private readonly stopButton = button({ disabled: '' }, () => this.stop(), 'Stop');
  private readonly runButton = el('button', { class: 'primary' }, 'Run');
  private readonly copyButton = button(
    { title: 'One file with your scenarios, their results and your data' },
    () => this.saveCopy(),
    'Save a copy',
  );
  private readonly progress = el('progress', { 'aria-label': 'Progress', value: 0, hidden: '' });
  private readonly status = el('p', { role: 'status' }, READY);
  private readonly problem = el('p', { class: 'problem', role: 'alert' });
  private readonly scenarios = el('div', { class: 'scenarios' });
  private readonly stale = el(
    'p',
    { class: 'warning stale', hidden: '' },
    'The settings have changed since this result. Press Run.',
  );
  private readonly figures = el('div', { class: 'stack' });
  private readonly results: HTMLElement;
  private readonly store = new RunStore();
  private study: Study | null = null;
  private questions: QuestionView[] = [];
  /** Resolves when the replay that covers the page is closed. Null while there is none. */
  private watching: Promise<void> | null = null;
  /** The scenario that the latest press of Run added. It is cleared when that study ends. */
  private untried: Choice | undefined;
  private saveTimer: number | undefined;

  constructor(
    private readonly model: PageModel,
    tools: readonly HTMLElement[],
    notes: readonly HTMLElement[],
    { address, files, result }: Work,
    private readonly onSave: (work: Work, names: readonly string[]) => void,
  ) {
    const [entered, problems] = enteredIn(model, new URLSearchParams(address), files);
    const actions = el('div', { class: 'row actions' }, this.runButton, this.stopButton, this.progress);
    this.form = new Form(model, entered, () => this.changed(), actions);
    this.form.element.addEventListener('submit', (event) => {
      event.preventDefault();
      void this.run();
    });
    const { description } = model.outline;
    const parts = [this.scenarios, this.status, this.problem, this.stale, this.figures];
    this.results = el('section', { class: 'results stack', 'aria-label': 'Results' }, ...parts);
    const header = el(
      'header',
      {},
      el('div', { class: 'row' }, el('h1', {}, model.title), this.copyButton, ...tools),
      description ? el('p', { class: 'description' }, description) : '',
      ...notes,
      ...problems.map(warning),
    );
    this.element = el('main', { class: 'app' }, header, this.form.element, this.results);
    document.title = model.title;
    this.showScenarios();
    if (result) this.restore(result, files);
  }

  get work(): Work {
    const { model, study } = this;
    const { entered } = this.form;
    const findings = study?.findings;
    const files = filesOf([entered.choice, ...entered.scenarios]);
    return {
      address: String(addressOf(model, entered)),
      files: [...new Map(files.map((file) => [file.hash, file])).values()],
      result: study && findings?.details ? { address: this.keyOf(study.spec), findings, ...study.answers } : undefined,
    };
  }

  /** Whether the page shows a result, or is computing one. */
  get used(): boolean {
    return this.study !== null;
  }

  /** Runs the scenarios again. */
  rerun(): void {
    if (this.form.entered.scenarios.length > 0) void this.conduct(this.form.entered);
  }

  /** Closes the replay, if one is open. */
  async back(): Promise<void> {
    if (this.watching) history.back();
    await this.watching;
  }

  destroy(): void {
    clearTimeout(this.saveTimer);
    this.study?.discard();
    this.study = null;
  }

  private keyOf(spec: StudySpec): string {
    return String(addressOf(this.model, { ...spec, choice: { setting: this.model.outline.parameters, files: {} } }));
  }

  /** Shows a saved result, if it was made from exactly the scenarios that the page has now. */
  private restore({ address, findings, ...answers }: NonNullable<Work['result']>, files: Work['files']): void {
    const [spec] = enteredIn(this.model, new URLSearchParams(address), files);
    const { scenarios, baseline } = this.form.entered;
    if (this.keyOf({ ...spec, scenarios, baseline }) !== address) return;
    this.study = new Study(this.model, spec, this.store, findings);
    this.study.answers = answers;
    this.status.textContent = 'These are the saved results.';
    this.showResults(this.study);
  }

  private save(): void {
    clearTimeout(this.saveTimer);
    const { work } = this;
    setAddress(new URLSearchParams(work.address));
    this.onSave(
      work,
      this.form.entered.scenarios.map(({ name }) => name),
    );
  }

  private async saveCopy(): Promise<void> {
    download(`${this.model.stem}-scenarios.html`, await copyOfPage(this.model.content, this.work));
  }

  private changed(): void {
    clearTimeout(this.saveTimer);
    this.saveTimer = window.setTimeout(() => this.save(), SAVE_MS);
    this.markStale();
  }

  private markStale(): void {
    const [{ entered }, spec] = [this.form, this.study?.findings ? this.study.spec : undefined];
    this.stale.hidden =
      spec === undefined ||
      (SIZE_NAMES.every((name) => spec[name] === entered[name]) &&
        spec.scenarios.some((one) => isSame(one, entered.choice)));
  }

  private showScenarios(): void {
    const focused = this.scenarios.contains(document.activeElement) ? document.activeElement?.id : undefined;
    const actions = {
      change: (changes: Partial<StudySpec>) => this.rearrange(changes),
      load: this.form.load.bind(this.form),
    };
    this.scenarios.replaceChildren(...scenarioList(this.model, () => this.form.entered, actions));
    if (focused !== undefined) (document.getElementById(focused) ?? this.runButton).focus({ preventScroll: true });
  }

  private showResults(study: Study): void {
    const watch = (task: number, run: number): unknown => this.watch(study, task, run);
    if (this.questions[0]?.study !== study)
      this.questions = QUESTIONS.map((question) => new QuestionView(question, this.model, study, () => this.save()));
    this.figures.replaceChildren(
      ...resultsView(this.model, study, {
        watch,
        questions: this.questions,
        withRuns: (use) => this.withRuns(study, use),
      }),
    );
    this.markStale();
  }

  /** Applies a change to the list of scenarios, and updates any result that is shown. Renaming needs no new runs. */
  private rearrange(changes: Partial<StudySpec>): void {
    const { form, study } = this;
    const before = form.entered.scenarios;
    form.change(changes);
    const { scenarios, baseline, choice } = form.entered;
    if (scenarios.length !== before.length) this.showScenarios();
    // The next Run would bring a removed scenario back, if the controls still showed it.
    const shows = (some: StudySpec['scenarios']): boolean => some.some((one) => isSame(one, choice));
    if (scenarios.length > 0 && shows(before) && !shows(scenarios)) form.load(scenarios[baseline]);
    const isRenamed = scenarios.length === before.length && baseline === study?.spec.baseline;
    if (study && isRenamed) {
      study.spec = { ...study.spec, scenarios };
      this.showResults(study);
      this.save();
      return;
    }
    if (scenarios.length > 0 && study) {
      void this.conduct({ ...study.spec, scenarios, baseline });
      return;
    }
    this.destroy();
    this.figures.replaceChildren();
    this.setRunning(false, READY);
    this.changed();
  }

  private stop(): void {
    this.study?.stop();
    this.runButton.focus();
  }

  private async run(): Promise<void> {
    const { form, model, results } = this;
    await form.filesTried();
    if (!allRight(form.element)) {
      this.status.textContent = 'Nothing was run. Correct the marked field, and press Run.';
      return;
    }
    if (results.getBoundingClientRect().top < 0 || results.offsetTop > form.element.offsetTop) results.scrollIntoView();
    const before = form.entered.scenarios;
    try {
      form.change(afterRun(model, form.entered, form.entered.choice));
    } catch (error) {
      this.status.textContent = `Nothing was run. ${messageOf(error)}, and press Run.`;
      return;
    }
    if (form.entered.scenarios === before) this.store.keepOnly([]);
    else this.untried = form.entered.choice;
    this.showScenarios();
    await this.conduct(form.entered);
  }

  private async conduct(spec: StudySpec): Promise<void> {
    const before = this.study;
    before?.discard();
    const study = new Study(this.model, spec, this.store);
    // The sensitivity results stay valid while the baseline, the runs, the seed and the timeout are unchanged.
    if (
      before &&
      SIZE_NAMES.every((name) => before.spec[name] === spec[name]) &&
      isSame(before.baseline().choice, study.baseline().choice)
    )
      study.answers = before.answers;
    this.study = study;
    this.save();
    this.setRunning(true, 'Running…');
    this.figures.replaceChildren();
    this.markStale();
    const show = (): unknown => this.study === study && this.showResults(study);
    const problem = await study.run((value) => Object.assign(this.progress, { value }), show).then(() => '', messageOf);
    if (this.study !== study) return;
    const { runs = 0, columns = [] } = study.findings ?? {};
    const ending = columns.every(({ failed }) => failed === runs) ? 'Every run failed.' : 'Finished.';
    this.setRunning(false, runs === spec.runs ? ending : `Stopped after ${counted(runs, 'run')}.`, problem);
    show();
    this.save();
    await this.dropIfUseless(study, problem);
  }

  /** Removes a new scenario that gave no figures, since it would spoil later comparisons. */
  private async dropIfUseless({ spec, findings }: Study, problem: string): Promise<void> {
    const nth = spec.scenarios.findIndex((one) => this.untried && isSame(one, this.untried));
    this.untried = undefined;
    if (nth < 0 || (findings ? findings.columns[nth].failed < findings.runs : problem === '')) return;
    const rest = without(spec, nth);
    this.form.change(rest);
    this.showScenarios();
    if (rest.scenarios.length > 0) await this.conduct({ ...spec, ...rest });
    if (this.form.entered.scenarios !== rest.scenarios) return;
    const ending = findings ? 'Every run of these settings failed' : 'These settings could not be run';
    this.status.textContent = `${ending}, so they were not kept as a scenario.`;
    if (rest.scenarios.length > 0) this.problem.textContent = problem || (findings?.errors[nth][0].error ?? '');
  }

  private setRunning(running: boolean, status: string, problem = ''): void {
    if (!running && document.activeElement === this.stopButton) this.runButton.focus();
    this.stopButton.disabled = !running;
    this.copyButton.disabled = running;
    this.progress.hidden = !running;
    this.progress.value = 0;
    this.status.textContent = status;
    this.problem.textContent = problem;
  }

  private async withRuns(study: Study, use: (lab: Lab) => void): Promise<void> {
    if (!this.stopButton.disabled) return;
    this.setRunning(true, 'Making the file…');
    const made = study.lab((value) => Object.assign(this.progress, { value }));
    const problem = await made.then(use).then(() => '', messageOf);
    if (this.study === study) this.setRunning(false, '', problem && `There is no file: ${problem}`);
  }

  private async watch(study: Study, task: number, run: number): Promise<void> {
    if (this.watching) return;
    const from = document.activeElement as HTMLElement | null;
    this.status.textContent = `Recording run ${run}…`;
    this.problem.textContent = '';
    try {
      const log = await study.log(task, run);
      if (this.study !== study || this.watching) return;
      this.status.textContent = '';
      this.save();
      this.watching = showRun(this.element, log, `Run ${run} of ${study.names[task]}`);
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
