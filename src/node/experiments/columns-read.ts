import { MODEL_LABEL, USER_MODEL } from '../../experiment/kind-names.js';
import { modelSettings } from '../../experiment/model-source.js';
import { SET_UP_ONLY } from '../../experiment/plan.js';
import type { ColumnUse } from '../../model/data/columns.js';
import type { Outline } from '../../model/model.js';
import type { Setting, Value } from '../../model/parameters.js';
import { isChoice } from '../../model/ranges.js';
import type { Bundle } from '../code/bundle.js';
import { type Kind, kindNamed } from '../workers/kinds.js';
import { ProcessLane } from '../workers/process-lane.js';

const MOST_SETTINGS = 30;
/** Whole runs are watched for this many seconds in all. After that, each is watched only until it runs its simulation. */
const WATCHED_FOR = 3;

/** The defaults, each scenario, and each other value of a boolean or a choice, since any of those can lead to other columns. */
export function settingsToWatch(outline: Outline): Setting[] {
  const { parameters, scenarios, ranges = {} } = outline;
  const changes = Object.entries(parameters).flatMap(([name, usual]) => {
    const range = Object.hasOwn(ranges, name) ? ranges[name] : undefined;
    const choices: readonly Value[] = typeof usual === 'string' && range && isChoice(range) ? range : [];
    return (typeof usual === 'boolean' ? [!usual] : choices).map((value) => ({ set: { [name]: value } }));
  });
  const options = [{}, ...Object.keys(scenarios).map((scenario) => ({ scenario })), ...changes];
  const settings = options.map((one) => modelSettings(outline, one)[0]);
  return [...new Map(settings.map((one) => [JSON.stringify(one), one])).values()].slice(0, MOST_SETTINGS);
}

/** Makes a run of each setting, and gives the columns that the model reads, by the name of each of its tables. */
export async function columnsRead(
  code: Bundle,
  settings: readonly Setting[],
  timeout: number,
): Promise<Record<string, ColumnUse>> {
  const tables = Object.entries(code.data ?? {}).filter(([, { content }]) => typeof content !== 'string');
  const seen: Record<string, ColumnUse>[] = [];
  const lane = new ProcessLane(kindNamed(USER_MODEL) as Kind, () => {});
  const watch = async (setting: Setting, seconds: number): Promise<boolean> => {
    const job = { kind: USER_MODEL, probe: 'columns', seed: 1, count: 1, printable: 0, timeout: seconds };
    const reply = await lane.run<Record<string, ColumnUse>>({
      ...job,
      setting,
      files: [{ ...code, label: MODEL_LABEL }],
    });
    return 'rows' in reply && 'outcome' in reply.rows[0] && seen.push(reply.rows[0].outcome) > 0;
  };
  const end = performance.now() + 1000 * WATCHED_FOR;
  try {
    for (const [nth, setting] of tables.length > 0 ? settings.entries() : []) {
      const isWhole = nth === 0 || performance.now() < end;
      if (!(isWhole && (await watch(setting, timeout)))) await watch({ ...setting, [SET_UP_ONLY]: true }, timeout);
    }
  } finally {
    await lane.close();
  }
  const useOf = (name: string): ColumnUse => {
    const all = (part: 'read' | 'timed'): string[] => [...new Set(seen.flatMap((uses) => uses[name][part]))];
    const any = (part: 'names' | 'firstDay'): boolean => seen.some((uses) => uses[name][part]);
    return { read: all('read'), timed: all('timed'), names: any('names'), firstDay: any('firstDay') };
  };
  return Object.fromEntries(tables.map(([name]) => [name, useOf(name)]));
}
