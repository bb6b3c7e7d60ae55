/**
 * The experiments of the `sandtable` command, as functions. They need Node.
 * @module sandtable/experiment
 */

// Each experiment is loaded on demand, because model files import this too.
import type { ComparisonResult } from '../experiment/decide/comparison.js';
import type { OptimisationResult } from '../experiment/decide/optimisation.js';
import type { ExperimentResult } from '../experiment/model-experiment.js';
import type { SensitivityResult } from '../experiment/sensitivity/sensitivity.js';
import type { CalibrationResult } from '../experiment/validate/calibration.js';
import type { ValidationResult } from '../experiment/validate/validation.js';
import type { DataTable } from '../model/data/data-table.js';
import type { ArenaResult } from '../wargame/contest/arena.js';
import type { TournamentResult } from '../wargame/contest/tournament.js';
import type { ZombieSweepResult } from '../zombies/studies/zombie-experiment.js';
import type * as arena from './experiments/arena.js';
import type * as checks from './experiments/checks.js';
import type * as decisions from './experiments/decisions.js';
import type { DiscoveryOptions, DiscoveryResult } from './experiments/discover.js';
import type * as model from './experiments/model.js';
import type { SensitivityOptions } from './experiments/sensitivity.js';
import type * as zombies from './experiments/zombies.js';
import type { ReadDataOptions } from './files/read-data.js';

export type { LogColumns } from '../discovery/log-columns.js';
export type { DiscoveredRole } from '../discovery/report.js';
export type { TimeSpent } from '../discovery/time-spent.js';
export type { Compared, ComparisonResult } from '../experiment/decide/comparison.js';
export type { OptimisationResult, Rival } from '../experiment/decide/optimisation.js';
export type { Difference } from '../experiment/decide/pairs.js';
export type { Precision } from '../experiment/decide/precision.js';
export type { ExperimentResult } from '../experiment/model-experiment.js';
export type { Uncertainty } from '../experiment/sensitivity/bootstrap.js';
export type { Effect } from '../experiment/sensitivity/effects.js';
export type { Variation } from '../experiment/sensitivity/inputs.js';
export type { SensitivityResult } from '../experiment/sensitivity/sensitivity.js';
export type { WarmUp } from '../experiment/sheets/series-file.js';
export type { FailedRun, Measure, SettingSummary } from '../experiment/summary.js';
export type { CalibrationResult } from '../experiment/validate/calibration.js';
export type { ValidationResult } from '../experiment/validate/validation.js';
export type { CheckedFigure, Verdict } from '../experiment/validate/verdicts.js';
export { defineModel, type Model } from '../model/model.js';
export type { Setting, Value, Widened } from '../model/parameters.js';
export type { Estimate, Interval } from '../stats/intervals.js';
export type { ArenaResult, Prize, Ranked } from '../wargame/contest/arena.js';
export type { EntryFacts, PlayedBoard } from '../wargame/contest/contest.js';
export type { LossCauses } from '../wargame/contest/losses.js';
export type { BoardScore, Gap, Standing } from '../wargame/contest/record.js';
export type { Meeting, Rated, Score, TournamentResult } from '../wargame/contest/tournament.js';
export type { ZombieSweepSettings } from '../zombies/studies/sweep.js';
export type { ZombieSummary, ZombieSweepResult } from '../zombies/studies/zombie-experiment.js';
export type { ArenaOptions, ContestOptions } from './experiments/arena.js';
export type { CalibrationOptions, ValidationOptions } from './experiments/checks.js';
export type { ComparisonOptions, OptimisationOptions } from './experiments/decisions.js';
export type { DiscoveryOptions, DiscoveryResult } from './experiments/discover.js';
export type { ExperimentOptions } from './experiments/model.js';
export type { RunnerOptions } from './experiments/perform.js';
export type { SensitivityOptions } from './experiments/sensitivity.js';
export type { ZombieSweepOptions } from './experiments/zombies.js';
export type { ReadDataOptions } from './files/read-data.js';

/**
 * What `sandtable run` does. A run that fails is counted in the result; bad options reject with an InputError.
 * @example
 * ```ts
 * import { runExperiment } from 'sandtable/experiment';
 *
 * const { settings } = await runExperiment({ model: 'examples/bank.ts', runs: 10, workers: 1 });
 * console.log(settings[0].runs); // 10
 * ```
 */
export const runExperiment = async (options: model.ExperimentOptions): Promise<ExperimentResult> =>
  (await import('./experiments/model.js')).runExperiment(options);

/** What `sandtable compare` does. */
export const runComparison = async (options: decisions.ComparisonOptions): Promise<ComparisonResult> =>
  (await import('./experiments/decisions.js')).runComparison(options);

/** What `sandtable optimise` does. */
export const runOptimisation = async (options: decisions.OptimisationOptions): Promise<OptimisationResult> =>
  (await import('./experiments/decisions.js')).runOptimisation(options);

/** What `sandtable sensitivity` does. */
export const runSensitivity = async (options: SensitivityOptions): Promise<SensitivityResult> =>
  (await import('./experiments/sensitivity.js')).runSensitivity(options);

/** What `sandtable validate` does. */
export const runValidation = async (options: checks.ValidationOptions): Promise<ValidationResult> =>
  (await import('./experiments/checks.js')).runValidation(options);

/** What `sandtable calibrate` does. */
export const runCalibration = async (options: checks.CalibrationOptions): Promise<CalibrationResult> =>
  (await import('./experiments/checks.js')).runCalibration(options);

/** What `sandtable discover` does. It writes a model, its data and a report in the folder `out`. */
export const discover = async (options: DiscoveryOptions): Promise<DiscoveryResult> =>
  (await (await import('./experiments/discover.js')).discoverModel(options)).json;

/** What `sandtable war arena` does. A bad entry is listed in the result. */
export const runArena = async (options: arena.ArenaOptions): Promise<ArenaResult> =>
  (await (await import('./experiments/arena.js')).holdArena(options)).json;

/** What `sandtable war tournament` does. A bad entry is listed in the result. */
export const runTournament = async (options: arena.ContestOptions): Promise<TournamentResult> =>
  (await (await import('./experiments/arena.js')).holdTournament(options)).json;

/** What `sandtable zombies sweep` does. */
export const runZombieSweep = async (options: zombies.ZombieSweepOptions = {}): Promise<ZombieSweepResult> =>
  (await (await import('./experiments/zombies.js')).sweepZombies(options)).json;

/** Reads a data file as an experiment does, for a test or a program that calls a model's `run` itself. */
export const readData = async <Path extends string>(
  path: Path,
  options?: ReadDataOptions,
): Promise<Path extends `${string}.json` ? unknown : DataTable> =>
  (await import('./files/read-data.js')).readData(path, options);
