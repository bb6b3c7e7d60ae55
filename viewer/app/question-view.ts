import { TIMEOUTS } from '../../src/experiment/defaults.js';
import { Lab } from '../../src/experiment/lab.js';
import { modelWords } from '../../src/experiment/model-source.js';
import { longerTimeout, shellCommand } from '../../src/experiment/replay-command.js';
import type { Block } from '../../src/experiment/report/report.js';
import { messageOf } from '../../src/input/show.js';
import { button, el } from '../shared/dom.js';
import { warning } from '../shared/table.js';
import { blocksView } from './blocks-view.js';
import { isSame, type PageModel } from './model.js';
import { withNames } from './names.js';
import type { Question } from './questions.js';
import type { Study } from './study.js';
import { filesOf } from './study-spec.js';

/** The answer to a question, as plain data that a copy of the page can hold. */
export interface Answer {
  readonly blocks: readonly Block[];
  readonly warnings: readonly string[];
  /** The command that gives the same answer. Null if there is none. */
  readonly command: string | null;
}

/** The answers that a study has so far. */
export type Answers = { [Key in Question['key']]?: Answer | undefined };

async function answerFor(
  question: Question,
  model: PageModel,
  study: Study,
  signal: AbortSignal,
  progress: HTMLProgressElement,
): Promise<Answer> {
  const { source, choice, connect } = study.baseline();
  const experiment = await question.experiment(model, study);
  const { runs, seed, timeout } = experiment.plan;
  const lab = new Lab(experiment, undefined, {
    connect,
    signal: AbortSignal.any([signal, study.ended]),
    begin: (max) => Object.assign(progress, { max, value: 0 }),
    progress: (made) => Object.assign(progress, { value: progress.value + made }),
  });
  await experiment.steer?.(lab).finally(() => lab.close());
  const { report, warnings } = experiment.present(lab.summaries(), []);
  const size = ['--runs', `${runs}`, '--seed', `${seed}`, ...longerTimeout(timeout, TIMEOUTS.model)];
  const command = filesOf([choice]).some(({ hasOwnOptions }) => hasOwnOptions)
    ? null
    : shellCommand(['sandtable', question.command, ...modelWords(source, choice.setting), ...size]);
  return { blocks: withNames(report.blocks, []), warnings, command };
}

/** A command, folded away. */
export const commandView = (command: string | null): HTMLElement | '' =>
  command === null
    ? ''
    : el(
        'details',
        { class: 'method dim' },
        el('summary', {}, 'The same from the command line'),
        el('code', {}, command),
      );

/** A button that asks a question about a study's baseline, and the place for its answer. */
export class QuestionView {
  private readonly element: HTMLElement;
  private readonly answer = el('div', { class: 'stack', 'aria-live': 'polite' });
  private readonly progress = el('progress', { 'aria-label': 'Progress of the answer', hidden: '' });
  private readonly button: HTMLElement;
  private stopper: AbortController | null = null;

  constructor(
    private readonly question: Question,
    private readonly model: PageModel,
    readonly study: Study,
    private readonly onAnswer: () => void,
  ) {
    this.button = button({ title: question.hint }, () => this.ask(), question.text);
    this.element = el(
      'section',
      { class: `question ${question.command} stack` },
      el('div', { class: 'row' }, this.button, this.progress),
      this.answer,
    );
  }

  /** Updates the view and returns its element, or an empty text if the question does not suit the model. */
  draw(): HTMLElement | '' {
    const { study, model, question } = this;
    const known = study.answers[question.key];
    const { choice } = study.baseline();
    if (known) {
      const { warnings, blocks, command } = known;
      const name = study.spec.scenarios.find((one) => isSame(one, choice))?.name ?? model.describe(choice);
      this.answer.replaceChildren(
        el('h3', {}, question.heading(name)),
        ...warnings.map(warning),
        blocksView(blocks),
        commandView(command),
      );
    }
    return question.suits(model, study) ? this.element : '';
  }

  private async ask(): Promise<void> {
    if (this.stopper !== null) return this.stopper.abort();
    const { signal } = this.setStopper(new AbortController());
    try {
      this.study.answers[this.question.key] = await answerFor(
        this.question,
        this.model,
        this.study,
        signal,
        this.progress,
      );
      this.draw();
      this.onAnswer();
    } catch (error) {
      if (!signal.aborted) this.answer.replaceChildren(el('p', { class: 'problem' }, messageOf(error)));
    }
    this.setStopper(null);
  }

  private setStopper<Stopper extends AbortController | null>(stopper: Stopper): Stopper {
    this.stopper = stopper;
    this.button.textContent = stopper ? 'Stop asking' : this.question.text;
    this.progress.hidden = stopper === null;
    return stopper;
  }
}
