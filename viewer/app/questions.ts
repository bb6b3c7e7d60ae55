import { VALIDATION_RUNS } from '../../src/experiment/defaults.js';
import type { Experiment } from '../../src/experiment/experiment.js';
import { sensitivity } from '../../src/experiment/sensitivity/sensitivity.js';
import type { PageModel } from './model.js';
import type { Study } from './study.js';

/** An experiment that a reader can ask for about a study's baseline. */
export interface Question {
  /** Where a study and the saved work keep its answer. */
  readonly key: 'inputs' | 'check';
  /** The command that answers it. */
  readonly command: 'sensitivity' | 'validate';
  readonly text: string;
  readonly hint: string;
  heading(baseline: string): string;
  suits(model: PageModel, study: Study): boolean;
  experiment(model: PageModel, study: Study): Promise<Experiment<unknown>>;
}

const INPUTS: Question = {
  key: 'inputs',
  command: 'sensitivity',
  text: 'Which inputs matter?',
  hint: 'Move each number down and up by a tenth, and rank the effects',
  heading: (baseline) => `The inputs of ${baseline}`,
  suits: (_model, study) => Object.values(study.baseline().choice.setting).some(Number.isFinite),
  async experiment(_model, study) {
    const [{ source, choice }, { runs, seed, timeout }] = [study.baseline(), study.spec];
    return sensitivity(source, { set: choice.setting }, { runs, seed, timeout });
  },
};

const CHECK: Question = {
  key: 'check',
  command: 'validate',
  text: 'Does the model match the log?',
  hint: 'Compare what the model does with what happened in the data file',
  heading: (baseline) => `The log against ${baseline}`,
  suits: ({ outline }) => outline.observed !== undefined,
  async experiment({ content }, study) {
    if (!READS_DATA) throw new Error('the model has no data');
    const { validation } = await import('../../src/experiment/validate/validation.js');
    const [{ source, choice }, { seed, timeout }] = [study.baseline(), study.spec];
    const data = { ...content.data, ...choice.files };
    return validation(source, data, { set: choice.setting }, { runs: VALIDATION_RUNS, seed, timeout });
  },
};

export const QUESTIONS = [CHECK, INPUTS];
