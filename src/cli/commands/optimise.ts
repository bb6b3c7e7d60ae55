import { criteriaOf, type ProblemOptions } from '../../experiment/decide/problem.js';
import { optimiseModel } from '../../node/experiments/decisions.js';
import { tellOfTitles } from '../data-notice.js';
import { runAndPrint } from '../experiment-command.js';
import { wholeFlag } from '../flag-values.js';
import { type ModelFlags, openModel } from '../model-flags.js';

interface OptimiseFlags extends ModelFlags, ProblemOptions {
  scenario?: string;
  from?: string;
  budget: string;
}

export async function optimise(path: string, flags: OptimiseFlags): Promise<void> {
  const { minimise, minimize, maximise, maximize, require, scenario } = flags;
  const own = {
    minimise,
    minimize,
    maximise,
    maximize,
    require,
    scenario,
    from: flags.from,
    budget: wholeFlag('--budget', flags.budget, 1),
  };
  criteriaOf(own); // A mistake is reported before the model is loaded.
  const [file, chosen] = await openModel(path, flags);
  await runAndPrint(flags, (options, bar) => optimiseModel(file, { ...options, ...chosen, ...own }, bar));
  tellOfTitles(Object.values(file.data));
}
