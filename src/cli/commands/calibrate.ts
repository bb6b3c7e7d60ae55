import { withFineStep } from '../../experiment/sweep-values.js';
import { calibrateModel } from '../../node/experiments/checks.js';
import { tellOfTitles } from '../data-notice.js';
import { runAndPrint } from '../experiment-command.js';
import { wholeFlag } from '../flag-values.js';
import { assignments, type ModelFlags, openModel } from '../model-flags.js';

interface CalibrateFlags extends ModelFlags {
  scenario?: string;
  match?: string[];
  budget: string;
}

export async function calibrate(path: string, flags: CalibrateFlags): Promise<void> {
  const match = Object.fromEntries(assignments('--match', 'measure=value', flags.match));
  const budget = wholeFlag('--budget', flags.budget, 1);
  const [file, { set }] = await openModel(path, flags, withFineStep);
  const own = { set, scenario: flags.scenario, match, budget };
  await runAndPrint(flags, (options, bar) => calibrateModel(file, { ...options, ...own }, bar), '--budget sets fewer');
  tellOfTitles(Object.values(file.data));
}
