import { TIMEOUTS } from '../../src/experiment/defaults.js';
import { Lab } from '../../src/experiment/lab.js';
import { modelWords } from '../../src/experiment/model-source.js';
import { longerTimeout, shellCommand } from '../../src/experiment/replay-command.js';
import { sensitivity } from '../../src/experiment/sensitivity/sensitivity.js';
import { messageOf } from '../../src/input/show.js';
import { button, el } from '../shared/dom.js';
import { warning } from '../shared/table.js';
import { reportView } from './blocks-view.js';
import type { Study } from './study.js';

const QUESTION = 'Which inputs matter?';

/** A button that runs `sandtable sensitivity` on a study's baseline, and the place for its answer. */
export function inputsView(study: Study): HTMLElement | '' {
  const { source, setting, connect } = study.baseline();
  if (!Object.values(setting).some(Number.isFinite)) return '';
  const { runs, seed, timeout, baseline } = study.spec;
  const answer = el('div', { class: 'stack', 'aria-live': 'polite' });
  const progress = el('progress', { 'aria-label': 'Progress of the inputs', hidden: '' });
  let stopper: AbortController | null = null;

  async function run({ signal }: AbortController): Promise<(HTMLElement | '')[]> {
    const experiment = sensitivity(source, { set: setting }, { runs, seed, timeout });
    const lab = new Lab(experiment, undefined, {
      connect,
      signal: AbortSignal.any([signal, study.ended]),
      begin: (max) => Object.assign(progress, { max, value: 0 }),
      progress: (made) => Object.assign(progress, { value: progress.value + made }),
    });
    await experiment.steer?.(lab).finally(() => lab.close());
    const { report, warnings } = experiment.present(lab.summaries(), []);
    const size = ['--runs', `${runs}`, '--seed', `${seed}`, ...longerTimeout(timeout, TIMEOUTS.model)];
    const command = shellCommand(['sandtable', 'sensitivity', ...modelWords(source, setting), ...size]);
    return [
      el('h3', {}, `The inputs of ${study.names[baseline]}`),
      ...warnings.map(warning),
      ...reportView(report.blocks),
      el(
        'details',
        { class: 'method dim' },
        el('summary', {}, 'The same from the command line'),
        el('code', {}, command),
      ),
    ];
  }

  const ask = button(
    { title: 'Move each number down and up by a tenth, and rank the effects' },
    async () => {
      if (stopper !== null) return stopper.abort();
      const own = new AbortController();
      [stopper, ask.textContent, progress.hidden] = [own, 'Stop asking', false];
      const parts = await run(own).catch((error) =>
        own.signal.aborted ? [] : [el('p', { class: 'problem' }, messageOf(error))],
      );
      [stopper, ask.textContent, progress.hidden] = [null, QUESTION, true];
      answer.replaceChildren(...parts);
    },
    QUESTION,
  );
  return el('section', { class: 'sensitivity stack' }, el('div', { class: 'row' }, ask, progress), answer);
}
