import type { PrecisionOptions } from '../experiment/decide/precision.js';
import type { SettingOptions } from '../experiment/model-source.js';
import { itemRanges, valuesOf } from '../experiment/text-values.js';
import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import type { Outline } from '../model/model.js';
import { checkName, type Value } from '../model/parameters.js';
import { ModelFile } from '../node/experiments/model-file.js';
import type { ExperimentFlags } from './experiment-command.js';
import { namesFlag, wholeFlag } from './flag-values.js';

/** The flags of every command that runs a user's model. */
export interface ModelFlags extends ExperimentFlags {
  set?: string[];
  paired?: string;
  data?: string[];
  startDate?: string;
}

/** What the uses of a flag give for each name, from `name=text`. */
export function assignments(flag: string, form: string, texts: readonly string[] = []): [string, string][] {
  const given = new Map<string, string>();
  for (const text of texts) {
    const [, name, rest] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? refuse(flag, form, text);
    const advice = flag === '--set' ? '; list its values with commas' : '';
    if (given.has(name)) throw new InputError(`${flag} gives ${name} twice${advice}`);
    given.set(name, rest);
  }
  return [...given];
}

/** A text can have spaces of its own, so `fifo lifo` from PowerShell is a list only if the model knows each word as a value. */
function withTextCommas({ parameters, scenarios, ranges }: Outline, name: string, list: string): string {
  const known: unknown[] = [parameters, ...Object.values(scenarios), ranges ?? {}].flatMap(
    (values): unknown => values[name],
  );
  const words = list.trim().split(/\s+/);
  return !known.includes(list) && words.every((word) => known.includes(word)) ? words.join() : list;
}

/** Opens the model with its data, and reads the flags that depend on its parameters. `rewrite` can change the text of each `--set`. */
export async function openModel(
  path: string,
  flags: ModelFlags,
  rewrite = (list: string, _usual: Value): string => list,
): Promise<[ModelFile, SettingOptions]> {
  const data = Object.fromEntries(assignments('--data', 'name=file', flags.data));
  const file = await ModelFile.open(path, { data, startDate: flags.startDate, queue: flags.queue });
  const { parameters } = file.outline;
  const set = assignments('--set', 'name=values', flags.set).map(([name, written]) => {
    checkName('parameter', parameters, name);
    const list = rewrite(written, parameters[name]);
    if (itemRanges(name, list, parameters[name])) return [name, list];
    return [name, valuesOf(name, withTextCommas(file.outline, name, list), parameters[name])];
  });
  return [file, { set: Object.fromEntries(set), paired: namesFlag(flags.paired) }];
}

/** The flags that decide how many runs there are. */
export interface RunsFlags {
  runs?: string;
  precision?: string[];
  maxRuns?: string;
}

export function runsOptions({ runs, precision, maxRuns }: RunsFlags): PrecisionOptions & { runs: number | undefined } {
  // One use of the flag can give several, as in wait=5%,lost=0.01.
  const widths = precision?.flatMap((text) =>
    text.split(/(?<==[^,=]*),(?=[^=]*=)|(?<==\s*[\d.]+%?)\s+(?=[a-z_][^,=]*=)/i),
  );
  return {
    runs: runs === undefined ? undefined : wholeFlag('--runs', runs, 1),
    precision: widths && Object.fromEntries(assignments('--precision', 'measure=5%, or measure=0.5', widths)),
    maxRuns: maxRuns === undefined ? undefined : wholeFlag('--max-runs', maxRuns, 1),
  };
}

/** What a slow experiment's progress bar suggests, unless the user has chosen the number of runs. */
export const runsHint = ({ runs }: { runs?: number | undefined }): string =>
  runs === undefined ? '--runs sets fewer' : '';
