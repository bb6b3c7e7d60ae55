import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fitColumn } from '../../experiment/fit/fit.js';
import { fitReport } from '../../experiment/fit/fit-report.js';
import { InputError } from '../../input/input-error.js';
import { type TimeUnit, timeUnit } from '../../input/time-unit.js';
import { isJson } from '../../model/data/data-file.js';
import { readGrid } from '../../model/data/read-grid.js';
import { FILES } from '../../node/checkpoint/manifest.js';
import { fileError } from '../../node/files/file-error.js';
import { readDataFile } from '../../node/files/read-data.js';
import { checkDistinct, writeAtomic } from '../../node/files/write-atomic.js';
import { reportText } from '../report-text.js';
import { print, printJson, tell, warn } from '../terminal.js';

interface FitFlags {
  column?: string;
  unit: string;
  out?: string;
  json?: boolean;
}

const JSON_FILE = 'fit.json';

/** An earlier fit's report is replaced, and no other. */
function prepare(out: string, input: string): void {
  if (
    existsSync(join(out, FILES.manifest)) ||
    (existsSync(join(out, FILES.report)) && !existsSync(join(out, JSON_FILE)))
  )
    throw new InputError(`it has an experiment or another ${FILES.report}; use another folder`, { file: out });
  for (const name of [FILES.report, JSON_FILE]) checkDistinct(join(out, name), input);
  try {
    mkdirSync(out, { recursive: true });
  } catch (error) {
    throw fileError(out, 'write to', error);
  }
}

export async function fit(file: string, { column, unit, out, json }: FitFlags): Promise<void> {
  if (isJson(file)) throw new InputError('fit reads a CSV or TSV file, and not JSON', { file });
  const fitting = fitColumn(readGrid(readDataFile(file).text, file), column, timeUnit('--unit', unit) as TimeUnit);
  const [report, { result }] = [fitReport(fitting, basename(file)), fitting];
  if (out !== undefined) {
    prepare(out, file);
    const { reportHtml } = await import('../../experiment/report/html.js');
    writeAtomic(join(out, JSON_FILE), `${JSON.stringify(result, null, 2)}\n`);
    writeAtomic(join(out, FILES.report), reportHtml(report));
  }
  if (json) printJson(result);
  else print(reportText(report));
  result.warnings.forEach(warn);
  if (out !== undefined) tell(`Wrote ${join(out, FILES.report)} and ${JSON_FILE}`);
  else if (!json) tell('Add --out DIR for a report with a histogram and Q–Q plots.');
}
