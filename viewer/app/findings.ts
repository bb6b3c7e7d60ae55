import { type csv, forExcel } from '../../src/experiment/csv.js';
import type { Compared } from '../../src/experiment/decide/comparison.js';
import type { Lab } from '../../src/experiment/lab.js';
import { type Row, valueIn } from '../../src/experiment/plan.js';
import type { Unrepeatable } from '../../src/experiment/repeat-check.js';
import type { Block } from '../../src/experiment/report/report.js';
import { pooledTallies, spreadChart } from '../../src/experiment/report/spread.js';
import { writeSheets } from '../../src/experiment/sheets/write-sheets.js';
import type { ErrorKind, SettingSummary } from '../../src/experiment/summary.js';
import { byteSize } from '../../src/input/show.js';
import { type ChunkHead, headOf } from '../../src/log/chunk.js';
import type { PageModel } from './model.js';
import { carriedBy, MOST_SHEET_BYTES, sheetStore } from './run-store.js';

/** How many tallies' histograms are shown open. The rest are collapsed. */
const OPEN_SPREADS = 2;

/** One run, counted from 1, and what it gave. */
export interface Extreme {
  readonly run: number;
  readonly value: number | boolean;
}

/** A sheet is a table or series that the runs recorded, which the reader can download as a CSV file. */
export type Sheet = Pick<ChunkHead, 'kind' | 'name'>;

/**
 * A study's results after `runs` runs, the same as the command's. They are plain data, so a saved copy can hold them.
 */
export interface Findings {
  readonly runs: number;
  /** A summary for each scenario. With several scenarios, these include the differences from the baseline. */
  readonly columns: readonly (SettingSummary | Compared)[];
  readonly errors: readonly (readonly ErrorKind[])[];
  readonly warnings: readonly string[];
  /** The rows of the summary's CSV file. */
  readonly summary: Parameters<typeof csv>[0];
  /** What is worked out only when the runs have ended. */
  readonly details?: Details;
}

interface Details {
  /** Of the first scenario: for each measure, its lowest and highest run. */
  readonly extremes: Readonly<Record<string, readonly Extreme[]>>;
  /** The charts of series and tallies. */
  readonly blocks: readonly Block[];
  readonly sheets: readonly Sheet[];
}

const rowsOf = (lab: Lab, task: number): Row[] => [...lab.batchesOf(task)].flatMap(({ rows }) => rows);

export function findingsOf(lab: Lab, unrepeatable: readonly Unrepeatable[]): Findings {
  // Copy the summaries, because later runs would change the lists inside them.
  const summaries = structuredClone(lab.summaries());
  const { json, warnings, rows } = lab.experiment.present(summaries, unrepeatable);
  return {
    runs: summaries[0].runs,
    columns: (json as { settings: SettingSummary[] }).settings,
    errors: summaries.map(({ errors }) => [...errors.values()]),
    warnings,
    summary: rows,
  };
}

function extremesOf(rows: readonly Row[], measure: string): Extreme[] {
  const ends: Extreme[] = [];
  for (const [nth, row] of rows.entries()) {
    const value = 'outcome' in row ? valueIn(row, measure) : null;
    if (value === null || typeof value === 'string') continue;
    if (!(value >= ends[0]?.value)) ends[0] = { run: nth + 1, value };
    if (!(value <= ends[1]?.value)) ends[1] = { run: nth + 1, value };
  }
  return ends;
}

function spreads(model: PageModel, names: readonly string[], rows: readonly Row[][]): Block[] {
  const pooled = rows.map(pooledTallies);
  const charts = [...new Set(pooled.flatMap((tables) => [...tables.keys()]))].map((prefix) => ({
    chart: spreadChart(
      model.label(prefix.slice(0, -1)) || 'the observations',
      pooled.flatMap((tables, task) =>
        [...tables].filter(([key]) => key === prefix).map(([, table]) => [names[task], table] as const),
      ),
    ),
  }));
  const folded = charts.splice(OPEN_SPREADS);
  return folded.length > 0 ? [...charts, { fold: 'The spreads of the other tallies', blocks: folded }] : charts;
}

/** Completes the findings with the details that need a pass over every run. */
export function inFull(model: PageModel, names: readonly string[], lab: Lab, findings: Findings): Findings {
  const rows = names.map((_, task) => rowsOf(lab, task));
  const carried = rows.flat().flatMap((row) => carriedBy(row) ?? []);
  const lost = new Set(carried.flatMap((one) => one.lost ?? []));
  const heads = carried.flatMap(({ chunks }) => chunks.map(headOf)).filter(({ kind }) => !lost.has(kind));
  const sheets = [...new Map(heads.map(({ kind, name }) => [kind + name, { kind, name }])).values()];
  const series = writeSheets(
    sheetStore(({ kind }) => kind === 'series' && !lost.has(kind)),
    lab,
    lab.summaries(),
  );
  const tooLarge = Array.from(
    lost,
    (kind) =>
      `The runs' ${kind === 'table' ? 'tables' : kind} are over ${byteSize(MOST_SHEET_BYTES)}, so the page leaves them out. Make fewer runs, or use the command with --out.`,
  );
  const extremes = Object.keys(findings.columns[0].measures).map((name) => [name, extremesOf(rows[0], name)]);
  return {
    ...findings,
    warnings: [...findings.warnings, ...series.warnings, ...tooLarge],
    details: {
      extremes: Object.fromEntries(extremes),
      blocks: [...spreads(model, names, rows), ...series.blocks],
      sheets,
    },
  };
}

/** The CSV file of one table or series. */
export function sheetFile(lab: Lab, sheet: Sheet): { name: string; text: string } {
  const store = sheetStore(({ kind, name }) => kind === sheet.kind && name === sheet.name);
  writeSheets(store, lab, lab.summaries());
  const [[name, parts]] = store.files;
  return { name, text: forExcel(parts.join('')) };
}
