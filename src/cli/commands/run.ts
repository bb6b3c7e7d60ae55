import { modelSettings } from '../../experiment/model-source.js';
import { InputError } from '../../input/input-error.js';
import { RESAMPLED, samplesIn } from '../../model/data/sample.js';
import { sweepModel } from '../../node/experiments/model.js';
import { tellOfTitles } from '../data-notice.js';
import { type LogFlags, logFile, wantsLog } from '../deliver-log.js';
import { runAndPrint } from '../experiment-command.js';
import { type ModelFlags, openModel, type RunsFlags, runsHint, runsOptions } from '../model-flags.js';

interface RunFlags extends ModelFlags, RunsFlags, LogFlags {
  scenario?: string;
  commonSeeds?: boolean;
  trace?: boolean;
  resampled?: string;
}

export async function run(path: string, flags: RunFlags): Promise<void> {
  const single = wantsLog(flags) || flags.trace === true;
  const size = runsOptions(single ? { runs: '1', ...flags } : flags);
  const [file, chosen] = await openModel(path, flags);
  const output = logFile(flags, file.paths);
  const { resampled } = flags;
  if (resampled !== undefined) {
    const { resampledIn } = await import('../../node/experiments/sensitivity.js');
    await resampledIn(
      file,
      Array.from(samplesIn(resampled), ([data, { column }]) => ({ data, column })),
    );
  }
  const own = {
    ...(resampled !== undefined && { also: { [RESAMPLED]: resampled } }),
    ...chosen,
    ...size,
    scenario: flags.scenario,
    commonSeeds: flags.commonSeeds,
  };
  if (single && (size.runs !== 1 || size.precision || modelSettings(file.outline, own).length > 1))
    throw new InputError('--trace, --log and --view take one run of one setting');
  const layout = wantsLog(flags) ? file.layout() : undefined;

  const done = await runAndPrint(
    flags,
    (options, bar) => sweepModel(file, { ...options, ...own }, bar),
    runsHint(size),
  );
  tellOfTitles(Object.values(file.data));
  if (!single || done === null) return;
  await (await import('../show-run.js')).showRun(file, done, { output, layout }, flags);
}
