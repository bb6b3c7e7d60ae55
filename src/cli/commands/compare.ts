import { scenariosOf } from '../../experiment/decide/scenarios.js';
import { oneValue } from '../../experiment/text-values.js';
import { checkName, type Setting } from '../../model/parameters.js';
import { compareModel } from '../../node/experiments/decisions.js';
import { tellOfTitles } from '../data-notice.js';
import { runAndPrint } from '../experiment-command.js';
import { assignments, type ModelFlags, openModel, type RunsFlags, runsHint, runsOptions } from '../model-flags.js';

interface CompareFlags extends ModelFlags, RunsFlags {
  scenario?: string[];
  baseline?: string;
}

/** A `--baseline` is a scenario's name, `name=value` for one parameter or several, or the value of the one that varies. */
function baselineOf(text: string, names: readonly string[], parameters: Setting): string | Setting {
  const [only, ...others] = names.filter((name) => Object.keys(parameters).some((key) => name === `${key} ${text}`));
  if (names.includes(text) || !text.includes('='))
    return only !== undefined && others.length === 0 && !names.includes(text) ? only : text;
  const values = assignments(
    '--baseline',
    'a scenario, or name=value',
    text.split(/,(?=\s*\p{L}[\p{L}\p{N}_]*\s*=)/u),
  ).map(([name, value]) => {
    checkName('parameter', parameters, name);
    return [name, oneValue(`The baseline's ${name}`, value, parameters[name])];
  });
  return Object.fromEntries(values);
}

export async function compare(path: string, flags: CompareFlags): Promise<void> {
  const size = runsOptions(flags);
  const [file, chosen] = await openModel(path, flags);
  const own = { ...chosen, ...size, scenario: flags.scenario };
  const names = (): string[] => scenariosOf(file.outline, own).map(({ name }) => name);
  const baseline =
    flags.baseline === undefined ? undefined : baselineOf(flags.baseline, names(), file.outline.parameters);
  await runAndPrint(flags, (options, bar) => compareModel(file, { ...options, ...own, baseline }, bar), runsHint(own));
  tellOfTitles(Object.values(file.data));
}
