import { timeText } from '../calendar/time-text.js';
import type { ExperimentResult } from '../experiment/model-experiment.js';
import type { Measure } from '../experiment/summary.js';
import { EXITS, flowOf } from '../flow/flow.js';
import type { InputError } from '../input/input-error.js';
import { clip, plain, show } from '../input/show.js';
import { eventText } from '../log/narrate.js';
import { type Layout, presented, type SimulationLog } from '../log/simulation-log.js';
import type { ModelFile } from '../node/experiments/model-file.js';
import { deliverLog, type LogFlags, type logFile } from './deliver-log.js';
import type { ExperimentFlags } from './experiment-command.js';
import { timeoutFlag } from './flag-values.js';
import { warn } from './terminal.js';

function traceLines({ header, events }: SimulationLog): string[] {
  const clock = header.start;
  const names = events.flatMap((event) => (event.type === 'spawn' ? [event.name] : []));
  const times = events.map(({ t }) => timeText(t, clock));
  const width = times.reduce((most, time) => Math.max(most, time.length), 0);
  return events.map(
    (event, nth) => `${times[nth].padEnd(width)}  ${plain(eventText(event, (id) => names[id - 1], clock))}`,
  );
}

function checkPlaces(named: readonly string[], log: SimulationLog): void {
  const onSites = log.events.flatMap((event) => (event.type === 'site' ? event.places.map(([name]) => name) : []));
  const known = [...new Set([...flowOf(log).places.map(({ name }) => name), ...onSites, ...EXITS])];
  const strange = named.filter((name) => !known.includes(name));
  if (strange.length === 0) return;
  warn(
    `the layout names ${clip(strange.map(show).join(', '), 200)}, but this run's places are ${clip(known.map(show).join(', '), 500)}`,
  );
}

/** Makes the one run of an experiment again with a log, and prints, writes or shows that. */
export async function showRun(
  file: ModelFile,
  done: ExperimentResult,
  { output, layout }: { output: ReturnType<typeof logFile>; layout: Layout | undefined },
  flags: ExperimentFlags & LogFlags & { trace?: boolean },
): Promise<void> {
  const [{ setting, measures, failed }] = done.settings;
  const recorded = await file.record(setting, done.seed, timeoutFlag(flags.timeout)).catch((error: InputError) => {
    warn(`there is no log: ${error.message}`);
    process.exitCode = 1;
  });
  if (!recorded) return;
  const { log, outcome, game } = recorded;
  const same = ([name, { mean }]: [string, Measure]): boolean => mean === null || mean === Number(outcome?.[name]);
  if ((outcome === null) !== failed > 0 || !Object.entries(measures).every(same))
    warn('the run went otherwise when it was made again for the log; draw from sim.random(), not Math.random()');
  if (flags.trace) (flags.json ? process.stderr : process.stdout).write(`\n${traceLines(log).join('\n')}\n`);
  if (layout?.places) checkPlaces(Object.keys(layout.places), log);
  output?.checkDistinct(file.filesRead());
  await deliverLog(game ?? presented(log, { layout, title: file.outline.title }), output, flags);
}
