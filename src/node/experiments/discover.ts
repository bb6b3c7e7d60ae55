import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { holdOut } from '../../discovery/hold-out.js';
import { type LogColumns, STANDARD_NAMES } from '../../discovery/log-columns.js';
import { eventsFile, MODEL_FILE, modelFiles } from '../../discovery/model-files.js';
import { DATA_FILES } from '../../discovery/model-source.js';
import { type Process, processOf } from '../../discovery/process.js';
import { readProcessLog } from '../../discovery/read-log.js';
import { type DiscoveredRole, processBlocks, rolesIn } from '../../discovery/report.js';
import type { TimeSpent } from '../../discovery/time-spent.js';
import { VALIDATION_RUNS } from '../../experiment/defaults.js';
import type { Conducted } from '../../experiment/experiment.js';
import { reportHtml } from '../../experiment/report/html.js';
import type { Block, Report } from '../../experiment/report/report.js';
import type { ValidationResult } from '../../experiment/validate/validation.js';
import { onlyKeys, refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { checkDataOptions, type DataOptions } from '../../model/data/options.js';
import { layoutNotice } from '../../model/data/raw-table.js';
import { FILES } from '../checkpoint/manifest.js';
import { GeneratedFiles } from '../files/generated-files.js';
import { readDataFile } from '../files/read-data.js';
import { validateModel } from './checks.js';
import { ModelFile } from './model-file.js';
import { type Observer, pathOf, type RunnerOptions } from './perform.js';

/** The options of `discover`. */
export interface DiscoveryOptions
  extends LogColumns,
    Pick<DataOptions, 'sheet' | 'header' | 'dates' | 'zone'>,
    Pick<RunnerOptions, 'workers' | 'signal'> {
  /** A CSV, TSV, .xlsx or XES file. It can be gzipped. */
  log: string | URL;
  /** The folder for the model, its data and the report. */
  out: string;
  /** For the runs of the validation. The default is 1. The model itself depends on the log alone. */
  seed?: number | undefined;
}

/** What `discover` gives, and `sandtable discover --json` prints. */
export interface DiscoveryResult {
  /** The path of the model. */
  readonly model: string;
  readonly cases: number;
  /** The log's mean, in hours. */
  readonly cycleTime: number;
  readonly roles: readonly DiscoveredRole[];
  /** The share of the cycle time that waiting for staff explains. */
  readonly queueShare: number;
  readonly timeSpent: TimeSpent;
  /** The check on the last fifth of the log, of a model that has not seen it. Null if the log is too short for that. */
  readonly validation: ValidationResult | null;
  readonly warnings: readonly string[];
}

const JSON_FILE = 'discovery.json';
const READING = ['sheet', 'header', 'dates', 'zone'];
/** The validation makes fewer runs of a large log, so that it simulates about this many tasks. */
const TASKS_TO_VALIDATE = 500_000;
const LEAST_RUNS = 10;

async function validateOnLastFifth(
  process: Process,
  options: DiscoveryOptions,
  observer?: Observer,
): Promise<Conducted<ValidationResult>> {
  const { out, seed = 1, workers, signal } = options;
  const { earlier, split, startDate, cases } = holdOut(process);
  const tasks = cases * (earlier.whole.traces.flat().length / earlier.whole.traces.length);
  const runs = Math.max(LEAST_RUNS, Math.min(VALIDATION_RUNS, Math.round(TASKS_TO_VALIDATE / tasks)));
  const folder = mkdtempSync(join(tmpdir(), 'sandtable-'));
  try {
    for (const [name, content] of Object.entries(modelFiles(earlier))) writeFileSync(join(folder, name), content);
    const file = await ModelFile.open(join(folder, MODEL_FILE), {
      data: { log: join(out, DATA_FILES.log) },
      startDate,
    });
    return await validateModel(file, { split, set: { cases }, runs, seed, workers, signal }, observer);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function validationBlocks({ demand }: Process, { report }: Conducted<ValidationResult>): Block[] {
  const thin = demand.thinsOut
    ? ' The log has fewer arrivals towards its end, as one of finished cases alone does, so expect gaps.'
    : '';
  return [
    { heading: 'A check on the last fifth of the log' },
    { text: `This is of a second model, which was discovered without that fifth.${thin}` },
    // The page puts answers first, and this one belongs under its heading.
    ...report.blocks.flatMap((block): Block[] => {
      if ('answer' in block) return [{ text: [block.answer].flat().join(' ') }];
      return 'command' in block ? [] : [{ ...block, pageOnly: true }];
    }),
  ];
}

/** `discover`, with its report. The model is written before its validation begins. */
export async function discoverModel(
  options: DiscoveryOptions,
  observer?: Observer,
): Promise<{ json: DiscoveryResult; report: Report }> {
  onlyKeys('discover', options, [
    'log',
    'out',
    ...Object.keys(STANDARD_NAMES),
    ...READING,
    'seed',
    'workers',
    'signal',
  ]);
  const { out, seed = 1, sheet, header, dates, zone } = options;
  const file = pathOf('log', "the path or URL of the log's file", options.log);
  if (typeof out !== 'string' || out === '') refuse('out', 'the path of a folder', out);
  whole('The seed', seed);
  const { content } = await readDataFile(file, checkDataOptions('discover: ', { sheet, header, dates, zone }));
  if (typeof content === 'string')
    throw new InputError('discover reads a CSV, TSV, .xlsx or XES file, and not JSON', { file });
  const folder = new GeneratedFiles(out, [MODEL_FILE, ...Object.values(DATA_FILES), FILES.report, JSON_FILE], file);
  const process = processOf(readProcessLog(content, options));
  folder.write({ [DATA_FILES.log]: eventsFile(process.log.traces), ...modelFiles(process) });
  const model = join(out, MODEL_FILE);
  observer?.tell(`Wrote ${model}. Checking it on the last fifth of the log.`);

  const warnings = [layoutNotice(content) ?? [], process.warnings].flat();
  const checked = await validateOnLastFifth(process, options, observer).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    warnings.push(`The model could not be checked on the last fifth of the log: ${error.message}.`);
    return null;
  });
  const [roles, { cycleTime, timeSpent, log }] = [rolesIn(process), process];
  const validation = checked?.json ?? null;
  const json = {
    model,
    cases: log.traces.length,
    cycleTime,
    roles,
    queueShare: timeSpent.queue.value,
    timeSpent,
    validation,
    warnings,
  };
  const blocks = [
    ...warnings.map((warning) => ({ warning })),
    ...processBlocks(process, roles),
    ...(checked ? validationBlocks(process, checked) : []),
  ];
  const report = { title: `The process in ${basename(file)}`, blocks };
  folder.write({ [FILES.report]: reportHtml(report), [JSON_FILE]: `${JSON.stringify(json, null, 2)}\n` });
  return { json, report };
}
