import { modelSettings } from '../../experiment/model-experiment.js';
import { splitValues } from '../../experiment/sweep-values.js';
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
function assignment(defaults: Setting, text: string): [string, Value[]] {
  const [, name, list] = /^([^=]+)=(.*)$/s.exec(text) ?? refuse('--set', 'name=values', text);
  checkParameter(defaults, name);
  if (typeof defaults[name] === 'string') return [name, list.split(',')];
  const parse = (one: string): Value => {
    if (typeof defaults[name] === 'boolean')
      return /^(true|false)$/i.test(one) ? /t/i.test(one) : refuse(name, 'true or false', one);
    return Number.isFinite(parseNumber(one)) ? parseNumber(one) : refuse(name, 'a number', one);
  };
  return [name, splitValues(name, list).map(parse)];
}

export async function run(path: string, flags: RunFlags): Promise<void> {
  const runs = wholeFlag('--runs', flags.runs ?? (wantsLog(flags) ? '1' : '10'), 1);
  if (flags.log !== undefined) checkWritable(flags.log);
  checkDistinct(flags.log, path);
  const file = await ModelFile.open(path);
  const given = (flags.set ?? []).map((text) => assignment(file.defaults, text));
  const twice = given.find(([name], nth) => given.findIndex(([other]) => other === name) !== nth);
  if (twice) throw new InputError(`--set gives ${twice[0]} twice; list its values with commas`);
  const [set, paired] = [Object.fromEntries(given), flags.paired?.split(',').map((name) => name.trim())];
  if (wantsLog(flags) && runs * modelSettings(file.defaults, set, paired).length > 1)
    throw new InputError('--log and --view take one run of one setting');

  const done = await runAndPrint(flags, (options, bar) => sweepModel(file, { ...options, set, paired, runs }, bar));
  if (!wantsLog(flags) || done === null) return;
  const [{ setting }] = done.settings;
  const log = await file.record(setting, done.seed, timeoutFlag(flags.timeout)).catch((error: InputError) => {
    warn(`there is no log: ${error.message}`);
    process.exitCode = 1;
  });
  const result = log?.events.at(-1);
  if (result?.type === 'result' && result.truncated) warn(`the log is full, and ends at time ${result.t}`);
  if (log) await deliverLog(log, flags);
}
