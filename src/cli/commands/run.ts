import { modelSettings } from '../../experiment/model-source.js';
import type { Measure } from '../../experiment/summary.js';
import { EXITS, flowOf } from '../../flow/flow.js';
import { InputError } from '../../input/input-error.js';
import { clip, plain, show } from '../../input/show.js';
import { timeText } from '../../input/time-unit.js';
import { eventText } from '../../log/narrate.js';
import { presented, type SimulationLog } from '../../log/simulation-log.js';
import { RESAMPLED, samplesIn } from '../../model/data/sample.js';
import { sweepModel } from '../../node/experiments/model.js';
import { tellOfTitles } from '../data-notice.js';
import { deliverLog, type LogFlags, logFile, wantsLog } from '../deliver-log.js';
import { runAndPrint } from '../experiment-command.js';
import { timeoutFlag } from '../flag-values.js';
import { type ModelFlags, openModel, type RunsFlags, runsHint, runsOptions } from '../model-flags.js';
import { warn } from '../terminal.js';

interface RunFlags extends ModelFlags, RunsFlags, LogFlags {
  scenario?: string;
  commonSeeds?: boolean;
  trace?: boolean;
  resampled?: string;
}

function traceLines({ header, events }: SimulationLog): string[] {
  const { unit } = header.start;
  const names = events.flatMap((event) => (event.type === 'spawn' ? [event.name] : []));
  const times = events.map(({ t }) => timeText(t, unit));
  const width = times.reduce((most, time) => Math.max(most, time.length), 0);
  return events.map(
    (event, nth) => `${times[nth].padEnd(width)}  ${plain(eventText(event, (id) => names[id - 1], unit))}`,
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

export async function run(path: string, flags: RunFlags): Promise<void> {
  const single = wantsLog(flags) || flags.trace === true;
  const size = runsOptions(single ? { runs: '1', ...flags } : flags);
  const [file, chosen] = await openModel(path, flags);
  const output = logFile(flags, file.paths);
  const { resampled } = flags;
  if (resampled !== undefined) {
    const { resampledIn } = await import('../../node/experiments/sensitivity.js');
    await resampledIn(
      file,
      Array.from(samplesIn(resampled), ([data, { column }]) => ({ data, column })),
    );
  }
  const own = {
    ...(resampled !== undefined && { also: { [RESAMPLED]: resampled } }),
    ...chosen,
    ...size,
    scenario: flags.scenario,
    commonSeeds: flags.commonSeeds,
  };
  if (single && (size.runs !== 1 || size.precision || modelSettings(file.outline, own).length > 1))
    throw new InputError('--trace, --log and --view take one run of one setting');
  const layout = wantsLog(flags) ? file.layout() : undefined;

  const done = await runAndPrint(
    flags,
    (options, bar) => sweepModel(file, { ...options, ...own }, bar),
    runsHint(size),
  );
  tellOfTitles(Object.values(file.data));
  if (!single || done === null) return;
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
