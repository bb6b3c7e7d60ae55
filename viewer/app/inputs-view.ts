import { TIMEOUTS } from '../../src/experiment/defaults.js';
import { Lab } from '../../src/experiment/lab.js';
import { modelWords } from '../../src/experiment/model-source.js';
import { longerTimeout, shellCommand } from '../../src/experiment/replay-command.js';
import type { Block } from '../../src/experiment/report/report.js';
import { sensitivity } from '../../src/experiment/sensitivity/sensitivity.js';
import { messageOf } from '../../src/input/show.js';
import { button, el } from '../shared/dom.js';
import { warning } from '../shared/table.js';
import { blocksView } from './blocks-view.js';
import { isSame, type PageModel } from './model.js';
import { withNames } from './names.js';
import type { Study } from './study.js';
import { filesOf } from './study-spec.js';

const QUESTION = 'Which inputs matter?';

/** What `sandtable sensitivity` gives, as plain data that a copy of the page can hold. */
export interface InputsAnswer {
  readonly blocks: readonly Block[];
  readonly warnings: readonly string[];
  /** The command that gives the same answer. Null if there is none. */
  readonly command: string | null;
}

async function answerFor(study: Study, signal: AbortSignal, progress: HTMLProgressElement): Promise<InputsAnswer> {
  const { source, choice, connect } = study.baseline();
  const { runs, seed, timeout } = study.spec;
  const experiment = sensitivity(source, { set: choice.setting }, { runs, seed, timeout });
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
    : shellCommand(['sandtable', 'sensitivity', ...modelWords(source, choice.setting), ...size]);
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

/** A button that runs `sandtable sensitivity` on a study's baseline, and the place for its answer. */
export class InputsView {
  private readonly element: HTMLElement;
  private readonly answer = el('div', { class: 'stack', 'aria-live': 'polite' });
  private readonly progress = el('progress', { 'aria-label': 'Progress of the inputs', hidden: '' });
  private readonly button = button(
    { title: 'Move each number down and up by a tenth, and rank the effects' },
    () => this.ask(),
    QUESTION,
  );
  private stopper: AbortController | null = null;

  constructor(
    private readonly model: PageModel,
    readonly study: Study,
    private readonly onAnswer: () => void,
  ) {
    this.element = el(
      'section',
      { class: 'sensitivity stack' },
      el('div', { class: 'row' }, this.button, this.progress),
      this.answer,
    );
  }

  /** Updates the view and returns its element, or an empty text if the model has no numeric parameter. */
  draw(): HTMLElement | '' {
    const { study, model } = this;
    const { choice } = study.baseline();
    if (study.inputs) {
      const { warnings, blocks, command } = study.inputs;
      const name = study.spec.scenarios.find((one) => isSame(one, choice))?.name ?? model.describe(choice);
      this.answer.replaceChildren(
        el('h3', {}, `The inputs of ${name}`),
        ...warnings.map(warning),
        blocksView(blocks),
        commandView(command),
      );
    }
    return Object.values(choice.setting).some(Number.isFinite) ? this.element : '';
  }

  private async ask(): Promise<void> {
    if (this.stopper !== null) return this.stopper.abort();
    const { signal } = this.setStopper(new AbortController());
    try {
      this.study.inputs = await answerFor(this.study, signal, this.progress);
      this.draw();
      this.onAnswer();
    } catch (error) {
      if (!signal.aborted) this.answer.replaceChildren(el('p', { class: 'problem' }, messageOf(error)));
    }
    this.setStopper(null);
  }

  private setStopper<Stopper extends AbortController | null>(stopper: Stopper): Stopper {
    this.stopper = stopper;
    this.button.textContent = stopper ? 'Stop asking' : QUESTION;
    this.progress.hidden = stopper === null;
    return stopper;
  }
}
