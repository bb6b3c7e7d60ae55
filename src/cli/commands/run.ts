import { modelSettings } from '../../experiment/model-experiment.js';
import type { Measure } from '../../experiment/summary.js';
import { splitValues } from '../../experiment/sweep-values.js';
import { splitTexts } from '../../experiment/text-values.js';
import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { parseNumber } from '../../input/parse-chance.js';
import type { Setting, Value } from '../../model/parameters.js';
import { checkParameter } from '../../model/parameters.js';
import { sweepModel } from '../../node/experiments/model.js';
import { ModelFile } from '../../node/experiments/model-file.js';
import { checkDistinct, checkWritable } from '../../node/files/write-atomic.js';
import { deliverLog, type LogFlags, wantsLog } from '../deliver-log.js';
import { type ExperimentFlags, runAndPrint } from '../experiment-command.js';
import { timeoutFlag, wholeFlag } from '../flag-values.js';
import { warn } from '../terminal.js';

interface RunFlags extends ExperimentFlags, LogFlags {
  set?: string[];
  paired?: string;
  runs?: string;
}

/** The values of one `--set`, read as the type of the parameter's default. */
function valuesOf(name: string, list: string, usual: Value): Value[] {
  if (typeof usual === 'string') return splitTexts(name, list);
  return splitValues(name, list).map((text) => {
    if (typeof usual === 'boolean')
      return /^(true|false)$/i.test(text) ? /t/i.test(text) : refuse(name, 'true or false', text);
    if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
    return Number.isFinite(parseNumber(text)) ? parseNumber(text) : refuse(name, 'a number', text);
  });
}

function assignments(texts: readonly string[], defaults: Setting): Record<string, Value[]> {
  const given = new Map<string, Value[]>();
  for (const text of texts) {
    const [, name, list] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? refuse('--set', 'name=values', text);
    checkParameter(defaults, name);
    if (given.has(name)) throw new InputError(`--set gives ${name} twice; list its values with commas`);
    given.set(name, valuesOf(name, list, defaults[name]));
  }
  return Object.fromEntries(given);
}

export async function run(path: string, flags: RunFlags): Promise<void> {
  const runs = wholeFlag('--runs', flags.runs ?? (wantsLog(flags) ? '1' : '10'), 1);
  if (flags.log !== undefined) checkWritable(flags.log);
  checkDistinct(flags.log, path);
  const file = await ModelFile.open(path, flags.queue !== undefined);
  const [set, paired] = [
    assignments(flags.set ?? [], file.defaults),
    flags.paired?.split(',').map((name) => name.trim()),
  ];
  if (wantsLog(flags) && runs * modelSettings(file.defaults, set, paired).length > 1)
    throw new InputError('--log and --view take one run of one setting');

  const done = await runAndPrint(flags, (options, bar) => sweepModel(file, { ...options, set, paired, runs }, bar));
  if (!wantsLog(flags) || done === null) return;
  const [{ setting, measures, failed }] = done.settings;
  const recorded = await file.record(setting, done.seed, timeoutFlag(flags.timeout)).catch((error: InputError) => {
    warn(`there is no log: ${error.message}`);
    process.exitCode = 1;
  });
  if (!recorded) return;
  const { log, outcome } = recorded;
  const same = ([name, { mean }]: [string, Measure]): boolean => mean === null || mean === Number(outcome?.[name]);
  if ((outcome === null) !== failed > 0 || !Object.entries(measures).every(same))
    warn('the run went otherwise when it was made again for the log; draw from sim.random(), not Math.random()');
  await deliverLog(log, flags);
}
