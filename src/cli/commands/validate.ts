import { validateModel } from '../../node/experiments/checks.js';
import { tellOfTitles } from '../data-notice.js';
import { runAndPrint } from '../experiment-command.js';
import { type ModelFlags, openModel, runsHint, runsOptions } from '../model-flags.js';

interface ValidateFlags extends ModelFlags {
  scenario?: string;
  split?: string;
  tolerance?: string;
  runs?: string;
}

export async function validate(path: string, flags: ValidateFlags): Promise<void> {
  const { scenario, split, tolerance } = flags;
  const { runs } = runsOptions(flags);
  const [file, { set }] = await openModel(path, flags);
  const own = { set, scenario, split, tolerance, runs };
  const result = await runAndPrint(
    flags,
    (options, bar) => validateModel(file, { ...options, ...own }, bar),
    runsHint(own),
  );
  tellOfTitles(Object.values(file.data));
  if (result?.verdict === 'differs') process.exitCode = 1;
}
