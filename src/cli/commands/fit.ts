import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fitColumn } from '../../experiment/fit/fit.js';
import { fitReport, HISTOGRAM_TITLE } from '../../experiment/fit/fit-report.js';
import { InputError } from '../../input/input-error.js';
import { type TimeUnit, timeUnit } from '../../input/time-unit.js';
import { isJson } from '../../model/data/data-file.js';
import { readGrid } from '../../model/data/read-grid.js';
import { FILES } from '../../node/checkpoint/manifest.js';
import { fileError } from '../../node/files/file-error.js';
import { type FileKind, OutputFile } from '../../node/files/output-file.js';
import { readDataFile } from '../../node/files/read-data.js';
import { reportText } from '../report-text.js';
import { print, printJson, tell, warn } from '../terminal.js';

interface FitFlags {
  column?: string;
  unit: string;
  out?: string;
  json?: boolean;
}

const JSON_FILE = 'fit.json';

const FIT_JSON: FileKind = { name: 'the result of a fit', matches: (text) => JSON.parse(text).fits };
const FIT_REPORT: FileKind = {
  name: 'the report of a fit',
  matches: (text) => /^<!doctype html/.test(text) && text.includes(HISTOGRAM_TITLE),
};

function outputsIn(out: string, input: string): [json: OutputFile, report: OutputFile] {
  if (existsSync(join(out, FILES.manifest)))
    throw new InputError('it has an experiment; use another folder', { file: out });
  try {
    mkdirSync(out, { recursive: true });
  } catch (error) {
    throw fileError(out, 'write to', error);
  }
  return [
    new OutputFile(join(out, JSON_FILE), FIT_JSON, [input]),
    new OutputFile(join(out, FILES.report), FIT_REPORT, [input]),
  ];
}

export async function fit(file: string, { column, unit, out, json }: FitFlags): Promise<void> {
  if (isJson(file)) throw new InputError('fit reads a CSV or TSV file, and not JSON', { file });
  const fitting = fitColumn(readGrid(readDataFile(file).text, file), column, timeUnit('--unit', unit) as TimeUnit);
  const [report, { result }] = [fitReport(fitting, basename(file)), fitting];
  if (out !== undefined) {
    const [jsonFile, reportFile] = outputsIn(out, file);
    const { reportHtml } = await import('../../experiment/report/html.js');
    jsonFile.write(`${JSON.stringify(result, null, 2)}\n`);
    reportFile.write(reportHtml(report));
  }
  if (json) printJson(result);
  else print(reportText(report));
  result.warnings.forEach(warn);
  if (out !== undefined) tell(`Wrote ${join(out, FILES.report)} and ${JSON_FILE}`);
  else if (!json) tell('Add --out DIR for a report with a histogram and Q–Q plots.');
}
