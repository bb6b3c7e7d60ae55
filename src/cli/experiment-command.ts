import { join } from 'node:path';
import type { Conducted } from '../experiment/experiment.js';
import { FILES } from '../node/checkpoint/manifest.js';
import type { Observer, RunnerOptions } from '../node/experiments/perform.js';
import { MAX_WORKERS } from '../node/workers/local-executor.js';
import { seedFlag, timeoutFlag, wholeFlag } from './flag-values.js';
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

function runnerOptions({ seed, timeout, workers, queue, out }: ExperimentFlags): RunnerOptions {
  if (queue !== undefined && workers !== undefined)
    warn('--workers has no effect with --queue; give it to each "sandtable worker"');
  return { seed: seedFlag(seed), timeout: timeoutFlag(timeout), workers: workersFlag(workers), queue, out };
}

/**
 * Runs an experiment with a progress bar, prints its results, and sets the exit code. Null means interrupted.
 * The bar shows `hint` if the experiment is slow.
 */
export async function runAndPrint<Json>(
  flags: ExperimentFlags,
  start: (options: RunnerOptions, observer: Observer) => Promise<Conducted<Json>>,
  hint?: string,
): Promise<Json | null> {
  const { out } = flags;
  const interrupt = new AbortController();
  const onSignal = (): void => interrupt.abort();
  const options = { ...runnerOptions(flags), signal: interrupt.signal };
  const bar = new ProgressBar(hint);
  process.once('SIGINT', onSignal).once('SIGTERM', onSignal);
  try {
    const { json, report, failed, runs, warnings, sheets } = await start(options, bar).finally(() => bar.close());
    if (flags.json) printJson(json);
    else print(reportText(report));
    warnings.forEach(warn);
    const files = [FILES.summary, FILES.runs, ...(sheets.length > 6 ? [`${sheets.length} tables and series`] : sheets)];
    if (out !== undefined) tell(`Wrote ${join(out, FILES.report)}, ${files.join(', ')} and ${FILES.json}`);
    else if (!flags.json && runs > 1)
      tell('Add --out DIR for a report with charts, CSV files, and a replay command for every run.');
    if (failed > 0) process.exitCode = 1;
    return json;
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
    tell(
      out === undefined
        ? 'Interrupted. With --out DIR, the work could be resumed.'
        : 'Interrupted. The same command resumes.',
    );
    process.exitCode = 130;
    return null;
  } finally {
    process.off('SIGINT', onSignal).off('SIGTERM', onSignal);
  }
}
