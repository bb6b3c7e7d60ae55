import { MODEL_RUNS, TIMEOUTS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import {
  type Resampled,
  type SensitivityResult,
  sensitivity,
  type VariationOptions,
} from '../../experiment/sensitivity/sensitivity.js';
import { InputError } from '../../input/input-error.js';
import { type Resampling, resamplingIn } from '../../model/data/sample.js';
import { checkName } from '../../model/parameters.js';
import { ModelFile, type ModelOptions } from './model-file.js';
import { checkOptions, type Observer, perform, type RunnerOptions, sizeOf } from './perform.js';

/** The options of `runSensitivity`. */
export interface SensitivityOptions extends RunnerOptions, ModelOptions, VariationOptions {
  /** For the baseline, and for each value of each input. The default is 200. */
  runs?: number | undefined;
  /** Data files to bootstrap, by their names in the model: `'calls'` for its rows, or `'calls:day'` for the groups of a column. */
  resample?: string | readonly string[] | undefined;
}

/** Checks what is to be resampled, and counts its rows or groups. */
export async function resampledIn(file: ModelFile, wanted: readonly Resampling[]): Promise<Resampled[]> {
  if (wanted.length === 0) return [];
  const [{ Columns }, { sampleSizeOf }] = await Promise.all([
    import('../../model/data/columns.js'),
    import('../../model/data/resample.js'),
  ]);
  return wanted.map(({ data, column }, nth) => {
    checkName('data file', file.data, data);
    if (wanted.findIndex((other) => other.data === data) < nth)
      throw new InputError(`${data} can be resampled in only one way at a time`);
    const { content, file: path } = file.data[data];
    if (typeof content === 'string')
      throw new InputError('it is JSON, and only a table can be resampled', { file: path });
    return { data, column, ...sampleSizeOf(new Columns(content, file.outline.unit), column) };
  });
}

export async function varyModel(
  file: ModelFile,
  options: Omit<SensitivityOptions, 'model'>,
  observer?: Observer,
): Promise<Conducted<SensitivityResult>> {
  const resampled = await resampledIn(file, [options.resample ?? []].flat().map(resamplingIn));
  const size = sizeOf(options.runs ?? MODEL_RUNS, TIMEOUTS.model, options, file.startDate);
  return perform(sensitivity(file, options, size, resampled), file.inputs, options, observer);
}

export async function runSensitivity(options: SensitivityOptions): Promise<SensitivityResult> {
  checkOptions('runSensitivity', options, [
    'model',
    'data',
    'startDate',
    'set',
    'scenario',
    'runs',
    'vary',
    'resample',
  ]);
  return (await varyModel(await ModelFile.open(options.model, options), options)).json;
}
