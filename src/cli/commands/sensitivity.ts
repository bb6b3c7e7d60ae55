import { varyModel } from '../../node/experiments/sensitivity.js';
import { tellOfTitles } from '../data-notice.js';
import { runAndPrint } from '../experiment-command.js';
import { assignments, type ModelFlags, openModel, runsHint, runsOptions } from '../model-flags.js';

interface SensitivityFlags extends ModelFlags {
  scenario?: string;
  vary?: string[];
  resample?: string[];
  runs?: string;
}

export async function sensitivity(path: string, flags: SensitivityFlags): Promise<void> {
  const { runs } = runsOptions(flags);
  const given = flags.vary?.map((text) => (text.includes('=') ? text : `${text}=10%`));
  const vary = Object.fromEntries(assignments('--vary', 'name=10%, or name=low..high', given));
  const [file, { set }] = await openModel(path, flags);
  const own = { set, runs, vary, scenario: flags.scenario, resample: flags.resample };
  await runAndPrint(flags, (options, bar) => varyModel(file, { ...options, ...own }, bar), runsHint(own));
  tellOfTitles(Object.values(file.data));
}
