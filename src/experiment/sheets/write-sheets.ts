import { InputError } from '../../input/input-error.js';
import { grouped } from '../../input/show.js';
import { type ChunkHead, headOf } from '../../log/chunk.js';
import { sameValue, valueText } from '../../model/parameters.js';
import type { Checkpoint, Draft } from '../checkpoint.js';
import type { Lab } from '../lab.js';
import { DATE } from '../plan.js';
import type { Block } from '../report/report.js';
import type { Summary } from '../summary.js';
import { MeanSeries } from './mean-series.js';
import { isByPeriod, PooledSeries } from './pooled-series.js';
import { SeriesFile, type WarmUp } from './series-file.js';
import { Settling } from './settling.js';
import { TableFile } from './table-file.js';

const MAX_FILES = 1000;
const MOST_CHARTED = 24;

/** A sheet is a table or series that the runs recorded. These are the sheets' file names, charts and warnings. */
export interface Sheets {
  readonly files: readonly string[];
  readonly blocks: readonly Block[];
  readonly warmUps: readonly WarmUp[];
  readonly warnings: readonly string[];
}

type Store = Pick<Checkpoint, 'chunks' | 'draft'>;

function* chunksIn(
  checkpoint: Store,
  lab: Lab,
  task: number,
): Generator<{ run: number; chunk: Uint8Array; head: ChunkHead }> {
  for (const { rows, first } of lab.batchesOf(task)) {
    for (const [nth, row] of rows.entries()) {
      if (!('outcome' in row) || !row.stored) continue;
      for (const chunk of checkpoint.chunks(row.stored)) yield { run: first + nth, chunk, head: headOf(chunk) };
    }
  }
}

/** A file name that is valid on any system, and that differs from those `taken` in more than letter case. */
function fileName({ kind, name }: ChunkHead, taken: Iterable<string>): string {
  const used = new Set(Array.from(taken, (one) => one.toLowerCase()));
  const stem = [...name.normalize().replace(/[^\p{L}\p{N}_-]+/gu, '-')].slice(0, 50).join('');
  for (let nth = 1; ; nth++) {
    const file = `${kind}-${stem}${nth > 1 ? `-${nth}` : ''}.csv`;
    if (!used.has(file.toLowerCase())) return file;
  }
}

/** Writes a CSV file for each table and series that the runs have stored, a chunk at a time. */
export function writeSheets(checkpoint: Store, lab: Lab, summaries: readonly Summary[]): Sheets {
  const { experiment } = lab;
  const labels = summaries.map((_, task) => lab.label(task));
  const parameters = Object.keys(labels[0]);
  const varying = parameters.filter((name) => labels.some((label) => !sameValue(label[name], labels[0][name])));
  // Settings that read different files can have different dates, and their charts then count the days.
  const dates = new Set(summaries.map(({ remarks }) => remarks.get(DATE)?.text));
  const clock = { unit: experiment.unit, date: dates.size === 1 ? [...dates][0] : undefined };
  const drafts = new Map<string, Draft>();
  const [tables, series] = [new Map<string, TableFile>(), new Map<string, SeriesFile>()];
  const open = (head: ChunkHead): Draft => {
    if (drafts.size >= MAX_FILES)
      throw new InputError(
        `the runs have over ${grouped(MAX_FILES)} tables and series between them, which is the limit`,
      );
    const name = fileName(head, drafts.keys());
    return drafts.set(name, checkpoint.draft(name)).get(name) as Draft;
  };
  for (const task of labels.keys()) {
    for (const { head } of chunksIn(checkpoint, lab, task)) {
      const { kind, name } = head;
      if (kind === 'table')
        tables
          .set(name, tables.get(name) ?? new TableFile(open(head)))
          .get(name)
          ?.survey(head);
      else {
        const file = series.get(name) ?? new SeriesFile(open(head), name, clock);
        file.isShare ||= head.columns[0]?.includes('share') === true;
        series.set(name, file);
      }
    }
  }

  for (const file of [...tables.values(), ...series.values()]) file.begin(parameters);
  for (const [task, label] of labels.entries()) {
    const setting = parameters.map((name) => label[name]);
    const [means, periods] = [new Map<string, MeanSeries>(), new Map<string, PooledSeries>()];
    for (const { run, chunk, head } of chunksIn(checkpoint, lab, task)) {
      const { kind, name } = head;
      if (kind === 'table') tables.get(name)?.add([...setting, run], chunk, head);
      else if (isByPeriod(head))
        periods
          .set(name, periods.get(name) ?? new PooledSeries())
          .get(name)
          ?.add(run, chunk, head);
      else if (head.columns.length > 0)
        means
          .set(name, means.get(name) ?? new MeanSeries())
          .get(name)
          ?.add(run, chunk, head);
    }
    const title = experiment.title
      ? experiment.title(task)
      : varying.map((name) => `${name} ${valueText(label[name])}`).join(', ');
    const { runs: made, failed } = summaries[task];
    const settlings = new Map(Array.from(means, ([name, mean]) => [name, new Settling(mean, made - failed)]));
    for (const { run, chunk, head } of means.size > 0 && title !== null ? chunksIn(checkpoint, lab, task) : [])
      if (head.kind === 'series') settlings.get(head.name)?.add(run, chunk, head);
    for (const [name, settling] of settlings)
      series.get(name)?.add(label, title, means.get(name) as MeanSeries, made - failed, settling.result());
    for (const [name, pooled] of periods) series.get(name)?.add(label, title, pooled, 0);
  }
  for (const draft of drafts.values()) draft.publish();

  const tracked = [...series.values()];
  const blocks = tracked.slice(0, MOST_CHARTED).flatMap((one) => one.blocks());
  const more = `These are the first ${MOST_CHARTED} of ${grouped(series.size)} series; each has its CSV file.`;
  if (tracked.length > MOST_CHARTED) blocks.push({ text: more, pageOnly: true });
  return {
    files: [...drafts.keys()],
    blocks: blocks.length > 0 ? [{ heading: 'Over time' }, ...blocks] : [],
    warmUps: tracked.flatMap((one) => one.warmUps),
    warnings: tracked.flatMap((one) => one.warnings()),
  };
}
