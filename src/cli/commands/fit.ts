import { existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { timeUnit } from '../../calendar/time-unit.js';
import { fitGroups, fitTable } from '../../experiment/fit/fit.js';
import { HISTOGRAM_TITLE } from '../../experiment/fit/fit-charts.js';
import { fitReport, groupsReport } from '../../experiment/fit/fit-report.js';
import type { Condition, Question } from '../../experiment/fit/subject.js';
import type { Report } from '../../experiment/report/report.js';
import { refuse } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { Columns } from '../../model/data/columns.js';
import { Selection } from '../../model/data/selection.js';
import { FILES } from '../../node/checkpoint/manifest.js';
import { fileError } from '../../node/files/file-error.js';
import { type FileKind, OutputFile } from '../../node/files/output-file.js';
import { readDataFile } from '../../node/files/read-data.js';
import { tellOfTitles } from '../data-notice.js';
import { wholeFlag } from '../flag-values.js';
import { type ReadingFlags, readingOptions } from '../reading-flags.js';
import { reportText } from '../report-text.js';
import { print, printJson, tell, warn } from '../terminal.js';

interface FitFlags extends Omit<Question, 'where' | 'censored'>, ReadingFlags {
  where?: string[];
  censored?: string[];
  by?: string;
  unit: string;
  seed: string;
  out?: string;
  json?: boolean;
}

const JSON_FILE = 'fit.json';

const FIT_JSON: FileKind = {
  name: 'the result of a fit',
  matches: (text) => /^\{\s*"(column|by)":/.test(text) && text.includes('"fits":'),
};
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

/** The same column given twice means either value. */
function conditionsOf(flag: string, texts: readonly string[] = []): Condition[] {
  const conditions = new Map<string, string[]>();
  for (const text of texts) {
    const [, column, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? refuse(flag, 'column=value', text);
    conditions.set(column, [...(conditions.get(column) ?? []), value.trim()]);
  }
  return [...conditions];
}

function questionOf({ column, from, to, gaps, where, censored }: FitFlags): Question {
  if ((from === undefined) !== (to === undefined)) throw new InputError('--from and --to go together');
  if ([column, from, gaps].filter((one) => one !== undefined).length > 1)
    throw new InputError('give only one of --column, --from with --to, and --gaps');
  if (gaps !== undefined && censored) throw new InputError('--censored cannot go with --gaps');
  return {
    column,
    from,
    to,
    gaps,
    where: conditionsOf('--where', where),
    censored: conditionsOf('--censored', censored),
  };
}

function answer(
  table: Selection,
  question: Question,
  by: string | undefined,
  seed: number,
  name: string,
): [Report, { warnings: readonly string[] }] {
  if (by === undefined) {
    const fitting = fitTable(table, question, seed);
    return [fitReport(fitting, name), fitting.result];
  }
  const fittings = fitGroups(table, question, by, seed);
  if (fittings.every(([, fitting]) => typeof fitting === 'string'))
    throw new InputError(`no group can be fitted; in the first, ${fittings[0]?.[1] ?? 'there is no row'}`, {
      file: name,
    });
  const groups = fittings.map(([group, fitting]) =>
    typeof fitting === 'string' ? { group, error: fitting } : { group, ...fitting.result },
  );
  // The table gives both readings of durations that pass through closed hours, so that warning is not repeated for each group.
  const warnings = groups.flatMap((one) =>
    'error' in one ? [] : one.warnings.slice(one.workingTime ? 1 : 0).map((text) => `${one.group}: ${text}`),
  );
  const result = { by, groups, warnings };
  return [groupsReport(fittings, by, name), result];
}

export async function fit(file: string, flags: FitFlags): Promise<void> {
  const { out, json } = flags;
  const [question, unit, seed] = [questionOf(flags), timeUnit('--unit', flags.unit), wholeFlag('--seed', flags.seed)];
  const data = await readDataFile(file, readingOptions(flags));
  const { content } = data;
  if (typeof content === 'string') throw new InputError('fit reads a CSV, TSV or .xlsx file, and not JSON', { file });
  const [report, result] = answer(new Selection(new Columns(content, unit)), question, flags.by, seed, basename(file));
  if (out !== undefined) {
    const [jsonFile, reportFile] = outputsIn(out, file);
    const { reportHtml } = await import('../../experiment/report/html.js');
    jsonFile.write(`${JSON.stringify(result, null, 2)}\n`);
    reportFile.write(reportHtml(report));
  }
  if (json) printJson(result);
  else print(reportText(report));
  tellOfTitles([data]);
  result.warnings.forEach(warn);
  if (out !== undefined) tell(`Wrote ${join(out, FILES.report)} and ${JSON_FILE}`);
  else if (!json) tell('Add --out DIR for a report with a histogram and Q–Q plots.');
}
