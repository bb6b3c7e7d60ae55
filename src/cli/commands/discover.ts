import { join } from 'node:path';
import type { LogColumns } from '../../discovery/log-columns.js';
import { quoted } from '../../experiment/replay-command.js';
import { FILES } from '../../node/checkpoint/manifest.js';
import { discoverModel } from '../../node/experiments/discover.js';
import { workersFlag } from '../experiment-command.js';
import { seedFlag } from '../flag-values.js';
import { ProgressBar } from '../progress-bar.js';
import { type ReadingFlags, readingOptions } from '../reading-flags.js';
import { reportText } from '../report-text.js';
import { print, printJson, tell, warn } from '../terminal.js';

interface DiscoverFlags extends LogColumns, Pick<ReadingFlags, 'sheet' | 'header' | 'dates' | 'zone'> {
  out: string;
  seed?: string;
  workers?: string;
  json?: boolean;
}

export async function discover(log: string, { json: asJson, seed, workers, ...flags }: DiscoverFlags): Promise<void> {
  const { sheet, header, dates, zone } = readingOptions(flags);
  const options = { ...flags, log, sheet, header, dates, zone, seed: seedFlag(seed), workers: workersFlag(workers) };
  const bar = new ProgressBar();
  const { json, report } = await discoverModel(options, bar).finally(() => bar.close());
  if (asJson) printJson(json);
  else print(reportText(report));
  json.warnings.forEach(warn);
  tell(
    `Wrote ${join(flags.out, FILES.report)}, with a map of the process. To run the model: sandtable run ${quoted(json.model)}`,
  );
}
