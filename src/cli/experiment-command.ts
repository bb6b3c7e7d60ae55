import { join } from 'node:path';
import { conduct, type Experiment } from '../experiment/experiment.js';
import { FILES, seedIn } from '../experiment/folder.js';
import { type Catalogue, LocalExecutor, MAX_WORKERS } from '../experiment/local-executor.js';
import { checkSize, type Executor } from '../experiment/plan.js';
import { seedOrDraw } from '../random/seed.js';
import { seedFlag, wholeFlag } from './flag-values.js';
import { ProgressBar } from './progress-bar.js';
import { reportText } from './report-text.js';
import { print, printJson, tell, warn } from './terminal.js';

/** The flags that every experiment takes. */
export interface ExperimentFlags {
  seed?: string;
  timeout: string;
  workers?: string;
  queue?: string;
  out?: string;
  json?: boolean;
}

export function workersFlag(text: string | undefined): number | undefined {
  return text === undefined ? undefined : wholeFlag('--workers', text, 1, MAX_WORKERS);
}

export function experimentSeed(flags: ExperimentFlags): number {
  return seedOrDraw(seedFlag(flags.seed) ?? seedIn(flags.out));
}

/** Runs an experiment with a progress bar, prints its results, and sets the exit code. */
export async function runAndPrint(
  experiment: Experiment<unknown>,
  catalogue: Catalogue,
  flags: ExperimentFlags,
): Promise<void> {
  const { out, queue } = flags;
  const { tasks, runs } = experiment.plan;
  const workers = workersFlag(flags.workers);
  if (queue !== undefined && workers !== undefined)
    warn('--workers has no effect with --queue; give it to each "sandtable worker"');
  const connect = async (): Promise<Executor> => {
    if (queue === undefined) return new LocalExecutor(catalogue, workers);
    const { QueueExecutor } = await import('../experiment/queue/queue-executor.js');
    return QueueExecutor.open({ url: queue, files: catalogue.files, out, tell: (notice) => bar.interject(notice) });
  };
  checkSize(tasks.length, runs);
  const interrupt = new AbortController();
  const onSignal = (): void => interrupt.abort();
  const bar = new ProgressBar(tasks.length * runs);
  process.once('SIGINT', onSignal).once('SIGTERM', onSignal);
  try {
    const { json, report, failed } = await conduct(experiment, {
      connect,
      out,
      signal: interrupt.signal,
      progress: (count, fresh) => bar.add(count, fresh),
    }).finally(() => bar.close());
    if (flags.json) printJson(json);
    else print(reportText(report));
    if (out !== undefined) tell(`Wrote ${join(out, FILES.report)}, ${FILES.summary}, ${FILES.runs} and ${FILES.json}`);
    else if (!flags.json && runs > 1)
      tell('Add --out DIR for a report with charts, CSV files, and a replay command for every run.');
    if (failed > 0) process.exitCode = 1;
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
    tell(
      out === undefined
        ? 'Interrupted. With --out DIR, the work could be resumed.'
        : 'Interrupted. The same command resumes.',
    );
    process.exitCode = 130;
  } finally {
    process.off('SIGINT', onSignal).off('SIGTERM', onSignal);
  }
}
