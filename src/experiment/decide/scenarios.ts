import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { clip, grouped, show } from '../../input/show.js';
import type { Outline } from '../../model/model.js';
import { checkName, type Setting, sameValue, valueText } from '../../model/parameters.js';
import { type ModelSource, modelSettings, type SettingOptions } from '../model-source.js';

const MAX_SCENARIOS = 200;

export interface ScenarioOptions extends Omit<SettingOptions, 'scenario'> {
  /** Which of the model's scenarios to compare. The default is all, unless `set` gives several settings. */
  scenario?: string | readonly string[] | undefined;
  /** A scenario's name, or the values that tell it from the others. The default is the first. */
  baseline?: string | Setting | undefined;
}

/** One column of a comparison. */
export interface Scenario {
  readonly name: string;
  readonly setting: Setting;
  /** The data files that this scenario uses in place of the model's. Only a model's page sets these. */
  readonly swapped?: ModelSource['swapped'];
}

/** The scenarios to compare: the model's own, the combinations of `set`, or each combination in each named scenario. */
export function scenariosOf(outline: Outline, { set, paired, scenario }: ScenarioOptions): Scenario[] {
  const swept = modelSettings(outline, { set, paired });
  const varying = Object.keys(swept[0]).filter((name) => swept.some((one) => !sameValue(one[name], swept[0][name])));
  const chosen = [...new Set([scenario ?? (swept.length > 1 ? [] : Object.keys(outline.scenarios))].flat())];
  const count = swept.length * Math.max(1, chosen.length);
  if (count < 2)
    throw new InputError(
      'there is only one setting, and nothing to compare it with; give the model scenarios, or list values, as in --set agents=12,13',
    );
  if (count > MAX_SCENARIOS)
    throw new InputError(
      `that makes ${grouped(count)} scenarios, and the limit is ${MAX_SCENARIOS}; to find the best of many, use optimise`,
    );
  return (chosen.length > 0 ? chosen : [undefined]).flatMap((one) =>
    modelSettings(outline, { set, paired, scenario: one }).map((setting) => {
      const values = varying.map((name) => `${name} ${valueText(setting[name]) || '""'}`);
      return { name: [...(chosen.length > 1 ? [one] : []), ...values].join(', '), setting };
    }),
  );
}

/** The index of the baseline. */
export function baselineIn(
  scenarios: readonly Scenario[],
  { parameters }: Outline,
  baseline: ScenarioOptions['baseline'],
): number {
  if (baseline === undefined) return 0;
  if (typeof baseline !== 'string' && (typeof baseline !== 'object' || baseline === null))
    refuse('baseline', "a scenario's name, or the values of its parameters", baseline);
  const values = typeof baseline === 'string' ? [] : Object.entries(baseline);
  for (const [name] of values) checkName('parameter', parameters, name);
  const found = scenarios.filter(({ name, setting }) =>
    typeof baseline === 'string' ? name === baseline : values.every(([key, value]) => sameValue(setting[key], value)),
  );
  if (found.length === 1) return scenarios.indexOf(found[0]);
  const names = clip((found.length > 0 ? found : scenarios).map(({ name }) => show(name)).join(', '), 400);
  throw new InputError(`the baseline ${show(baseline)} ${found.length > 0 ? 'could be any' : 'is none'} of ${names}`);
}
