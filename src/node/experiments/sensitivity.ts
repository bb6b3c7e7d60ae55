import { MODEL_RUNS, TIMEOUTS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import { modelSettings } from '../../experiment/model-source.js';
import {
  type Resampled,
  type SensitivityResult,
  sensitivity,
  type VariationOptions,
} from '../../experiment/sensitivity/sensitivity.js';
import { InputError } from '../../input/input-error.js';
import type { RawTable } from '../../model/data/raw-table.js';
import { type Resampling, resamplingIn } from '../../model/data/sample.js';
import { checkName, type Setting } from '../../model/parameters.js';
import { ModelFile, type ModelOptions } from './model-file.js';
import { checkOptions, type Observer, perform, type RunnerOptions, sizeOf } from './perform.js';

/** The options of `runSensitivity`. */
export interface SensitivityOptions extends RunnerOptions, ModelOptions, VariationOptions {
  /** For the baseline, and for each value of each input. The default is 200. */
  runs?: number | undefined;
  /** Data files to bootstrap, by their names in the model: `'calls'` for its days, or its rows if it has no dates; `'calls:team'` for the groups of a column. */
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

/** The rows of one day are often alike, so a dated log is drawn by days unless a column is named. */
async function withDays(
  file: ModelFile,
  wanted: Resampling[],
  setting: Setting,
  timeout: number,
): Promise<Resampling[]> {
  if (wanted.every(({ column }) => column !== undefined)) return wanted;
  const [{ Columns }, { usualDayColumn }, uses] = await Promise.all([
    import('../../model/data/columns.js'),
    import('../../model/data/resample.js'),
    file.columnsRead([setting], timeout),
  ]);
  return wanted.map(({ data, column }) => {
    if (column !== undefined || !Object.hasOwn(uses, data)) return { data, column };
    const table = new Columns(file.data[data].content as RawTable, file.outline.unit);
    return { data, column: usualDayColumn(table, uses[data].timed) };
  });
}

export async function varyModel(
  file: ModelFile,
  options: Omit<SensitivityOptions, 'model'>,
  observer?: Observer,
): Promise<Conducted<SensitivityResult>> {
  const size = sizeOf(options.runs ?? MODEL_RUNS, TIMEOUTS.model, options, file.startDate);
  const [wanted, [baseline]] = [
    [options.resample ?? []].flat().map(resamplingIn),
    modelSettings(file.outline, options),
  ];
  const resampled = await resampledIn(file, await withDays(file, wanted, baseline, size.timeout));
  return perform(() => sensitivity(file, options, size, resampled), file.inputs, options, observer);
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
