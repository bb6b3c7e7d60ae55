import { CALIBRATION_BUDGET, TIMEOUTS, VALIDATION_RUNS } from '../../experiment/defaults.js';
import { type CalibrationResult, calibration, type MatchOptions } from '../../experiment/validate/calibration.js';
import { type CheckOptions, type ValidationResult, validation } from '../../experiment/validate/validation.js';
import type { OnModel } from './model.js';
import { ModelFile, type ModelOptions } from './model-file.js';
import { checkOptions, perform, type RunnerOptions, sizeOf } from './perform.js';

/** The options of `runValidation`. */
export interface ValidationOptions extends RunnerOptions, ModelOptions, CheckOptions {
  /** How many times the model imitates the log. The default is 100. */
  runs?: number | undefined;
}

/** The options of `runCalibration`. */
export interface CalibrationOptions extends RunnerOptions, ModelOptions, MatchOptions {
  /** The runs in all. The default is 1,000. */
  budget?: number | undefined;
}

const COMMON = ['model', 'data', 'startDate', 'set', 'scenario'];

export const validateModel: OnModel<ValidationOptions, ValidationResult> = (file, options, observer) => {
  const size = sizeOf(options.runs ?? VALIDATION_RUNS, TIMEOUTS.model, options, file.startDate);
  return perform(() => validation(file, file.data, options, size), file.inputs, options, observer);
};

export const calibrateModel: OnModel<CalibrationOptions, CalibrationResult> = (file, options, observer) => {
  const size = sizeOf(options.budget ?? CALIBRATION_BUDGET, TIMEOUTS.model, options, file.startDate);
  return perform(() => calibration(file, file.data, options, size), file.inputs, options, observer);
};

export async function runValidation(options: ValidationOptions): Promise<ValidationResult> {
  checkOptions('runValidation', options, [...COMMON, 'runs', 'split', 'tolerance']);
  return (await validateModel(await ModelFile.open(options.model, options), options)).json;
}

export async function runCalibration(options: CalibrationOptions): Promise<CalibrationResult> {
  checkOptions('runCalibration', options, [...COMMON, 'budget', 'match']);
  return (await calibrateModel(await ModelFile.open(options.model, options), options)).json;
}
