import { PAGE_RUNS_CAP } from '../../src/experiment/defaults.js';
import type { Size } from '../../src/experiment/plan.js';
import { positive, whole } from '../../src/input/checks.js';
import { InputError } from '../../src/input/input-error.js';
import { type Choice, isSame, type OwnFile, type PageModel } from './model.js';

export const MOST_SCENARIOS = 12;
/** Names are kept short because they appear in every sentence of a comparison. */
export const LONGEST_NAME = 48;

export interface Scenario extends Choice {
  readonly name: string;
}

/** Everything that determines a study's result. */
export interface StudySpec extends Size {
  readonly scenarios: readonly Scenario[];
  /** The index of the baseline in `scenarios`. */
  readonly baseline: number;
}

/** All that a reader has entered: the scenarios so far, and the choice that the controls show. */
export interface Entered extends StudySpec {
  readonly choice: Choice;
}

/** The label and the check of each field that sizes an experiment. */
export const SIZES = {
  runs: ['Runs', (value: unknown) => whole('Runs', value, 1, PAGE_RUNS_CAP)],
  seed: ['Seed', (value: unknown) => whole('Seed', value)],
  timeout: ['Timeout (s)', (value: unknown) => positive('The timeout', value)],
} as const;

export const SIZE_NAMES = Object.keys(SIZES) as (keyof typeof SIZES)[];

export const filesOf = (choices: readonly Choice[]): OwnFile[] => choices.flatMap(({ files }) => Object.values(files));

/** Commands and workers know a file by its name, so another file of the same name gets a number. */
function apart(file: OwnFile, others: readonly OwnFile[]): OwnFile {
  for (let nth = 1; ; nth++) {
    const name = nth === 1 ? file.file : file.file.replace(/(\.\w+)?$/, ` (${nth})$1`);
    if (others.every((other) => other.file !== name || other.hash === file.hash)) return { ...file, file: name };
  }
}

/** Returns the scenarios with `choice` appended, unless it is already among them. */
export function withChoice(
  model: PageModel,
  scenarios: readonly Scenario[],
  choice: Choice,
  given?: string,
): readonly Scenario[] {
  if (scenarios.some((one) => isSame(one, choice))) return scenarios;
  if (scenarios.length >= MOST_SCENARIOS)
    throw new InputError(`A page compares at most ${MOST_SCENARIOS} scenarios. Remove one to make room`);
  const entries = Object.entries(choice.files).map(([name, file]) => [name, apart(file, filesOf(scenarios))]);
  const added = { setting: choice.setting, files: Object.fromEntries(entries) };
  let name = given || model.describe(added);
  for (let nth = scenarios.length + 1; name.length > LONGEST_NAME || scenarios.some((one) => one.name === name); nth++)
    name = `scenario ${nth}`;
  return [...scenarios, { ...added, name }];
}

/**
 * The scenarios and the baseline after the reader presses Run with this choice. A changed setting is compared with the
 * baseline's setting on the same files, so that the verdict is on the change alone. With no scenarios yet, it is
 * compared with the model's defaults.
 */
export function afterRun(model: PageModel, spec: StudySpec, choice: Choice): Pick<StudySpec, 'scenarios' | 'baseline'> {
  const { scenarios, baseline } = spec;
  if (scenarios.some((one) => isSame(one, choice))) return { scenarios, baseline };
  const reference = { setting: scenarios[baseline]?.setting ?? model.outline.parameters, files: choice.files };
  if (isSame(reference, choice)) return { scenarios: withChoice(model, scenarios, choice), baseline };
  const all = withChoice(model, withChoice(model, scenarios, reference), choice);
  return { scenarios: all, baseline: all.findIndex((one) => isSame(one, reference)) };
}

/** Removes the `nth` scenario. If that was the baseline, the first scenario becomes the baseline. */
export function without({ scenarios, baseline }: StudySpec, nth: number): Pick<StudySpec, 'scenarios' | 'baseline'> {
  return { scenarios: scenarios.toSpliced(nth, 1), baseline: nth === baseline ? 0 : baseline - Number(nth < baseline) };
}
