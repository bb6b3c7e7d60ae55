import jstat from 'jstat';
import { extent, mean, sum, variance } from 'simple-statistics';
import { refuse, whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { parseNumber } from '../../input/parse-chance.js';
import type { DataFiles } from '../../model/data/data-file.js';
import { labelOf } from '../../model/labels.js';
import type { Setting } from '../../model/parameters.js';
import { RandomStream } from '../../random/random-stream.js';
import type { Interval } from '../../stats/intervals.js';
import { dot, leastSquares } from '../../stats/least-squares.js';
import { checkMeasures } from '../decide/precision.js';
import { proposeAndObserve } from '../decide/proposal.js';
import { type Point, spaceOf } from '../decide/space.js';
import { type Candidate, Trials } from '../decide/trials.js';
import { TOLERANCE } from '../defaults.js';
import type { Experiment } from '../experiment.js';
import type { Bench } from '../lab.js';
import {
  type ModelSource,
  modelReplay,
  modelTask,
  modelView,
  type SettingOptions,
  unrepeatableWarnings,
} from '../model-source.js';
import { MAX_SETTINGS, type Size, type Success, valueIn, withoutCheck } from '../plan.js';
import { isShare, measureOf, publicSummary, type SettingSummary } from '../summary.js';
import { calibrationBlocks } from './calibration-report.js';
import { LogCheck } from './log-check.js';
import type { LogFigure } from './log-figures.js';
import { matcher, type Region, Unknown } from './matcher.js';
import { type Target, termsFor } from './mismatch.js';
import { allowedFor, offsetOf } from './verdicts.js';

const MOST_UNKNOWNS = 6;
/** A round of the search needs a few runs for each term of its quadratic. */
const leastBudget = (unknowns: number): number => 100 + 15 * (unknowns + 1) * (unknowns + 2);
/** The best setting gets this share of the budget, on fresh seeds. */
const FRESH_SHARE = 0.1;
/** A rate is taken to be known as well as this many runs would show it, since one run gives only yes or no. */
const RUNS_IN_A_RATE = 100;
/**
 * Inputs cannot be told apart if the others explain this share of one's variance among the places that fit. Less will do
 * if some input is left open over its whole range, and very little if there are fewer figures than inputs.
 */
const CONFOUNDED = { usual: 0.9, open: 0.5, tooFewFigures: 0.1 };

/** The options that say what to calibrate. */
export interface MatchOptions extends Omit<SettingOptions, 'paired'> {
  /** The value that each measure is to have, such as `{ lost: '8%' }`. The default is to match the model's `observed` log. */
  match?: Readonly<Record<string, number | string>> | undefined;
}

/** What `runCalibration` gives, and `sandtable calibrate --json` prints. */
export interface CalibrationResult {
  readonly seed: number;
  readonly verdict: 'matched' | 'no match';
  /** The setting that comes nearest, with its figures on fresh seeds. */
  readonly best: SettingSummary;
  /** By parameter, the least and greatest value that the match does not rule out. Empty if nothing matches. */
  readonly plausible: Readonly<Record<string, Interval>>;
  /** The parameters that cannot be told apart. */
  readonly confounded: readonly string[];
  /** Each figure that was to be matched, and the model's at the best setting. */
  readonly figures: readonly { readonly name: string; readonly wanted: number; readonly simulated: number }[];
  readonly runs: number;
  readonly warnings: readonly string[];
}

function matchTarget([name, given]: [string, number | string]): Target {
  const value = typeof given === 'string' ? parseNumber(given) : given;
  if (!Number.isFinite(value)) refuse(`The value to match for ${name}`, 'a number, such as 4.5 or 8%', given);
  return { name, value, offset: value > 0 ? value / 4 : null, blur: Math.abs(value) / 1000 || 1e-9, weight: 1 };
}

function logTarget(figure: LogFigure): Target {
  return {
    name: figure.name,
    value: figure.value,
    offset: offsetOf(figure),
    blur: allowedFor(figure, 0.01) || 1e-9,
    weight: 1,
  };
}

/** An interval, rounded outwards to about three digits of its width. */
function rounded([low, high]: Interval): Interval {
  const step = 10 ** Math.floor(Math.log10((high - low || Math.abs(high) || 1) / 20));
  return [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)].map((end) =>
    Number((end * step).toPrecision(12)),
  ) as [number, number];
}

/** The unknowns whose plausible values are wide only because others can make up for them. */
function confoundedIn({ cloud }: Region, unknowns: readonly Unknown[], figures: number): string[] {
  const widths = unknowns.map(({ marks }, axis) => {
    const [low, high] = extent(cloud.map((place) => place[axis]));
    return (high - low) / (marks[marks.length - 1] - marks[0]);
  });
  const threshold =
    CONFOUNDED[figures < unknowns.length ? 'tooFewFigures' : Math.max(...widths) > 0.9 ? 'open' : 'usual'];
  const names = unknowns.flatMap(({ name }, axis) => {
    if (unknowns.length < 2 || widths[axis] < 0.1) return [];
    const own = cloud.map((place) => place[axis]);
    const others = cloud.map((place) => place.toSpliced(axis, 1));
    const observations = others
      .map(termsFor(others))
      .map((features, nth) => ({ features, value: own[nth], weight: 1 }));
    const fit = leastSquares(
      observations,
      observations[0].features.map(() => 1e-6),
    );
    const unexplained = mean(observations.map(({ features, value }) => (value - dot(features, fit)) ** 2));
    return unexplained < (1 - threshold) * variance(own) ? [name] : [];
  });
  return names.length > 1 ? names : [];
}

/** The setting of the space that fits best, among the corners around the region's centre and its other places. */
function bestPoint({ mismatch, cloud }: Region, unknowns: readonly Unknown[]): Point {
  const corners = cloud.flatMap((place) =>
    unknowns.reduce<Point[]>(
      (points, one, axis) => points.flatMap((point) => [0, 1].map((up) => [...point, one.stepBelow(place[axis]) + up])),
      [[]],
    ),
  );
  const scores = corners.map((point) => mismatch.at(point.map((step, axis) => unknowns[axis].marks[step])));
  return corners[scores.indexOf(extent(scores)[0])];
}

/** The experiment that finds the inputs with which a model matches some figures, or its log. `runs` is its budget. */
export function calibration(
  file: ModelSource,
  data: DataFiles,
  options: MatchOptions,
  { runs: budget, ...size }: Size,
): Experiment<CalibrationResult> {
  const { seed, timeout } = size;
  const space = spaceOf(file.outline, options);
  const unknowns = space.axes.map((axis) => new Unknown(axis));
  if (unknowns.length === 0 || unknowns.length > MOST_UNKNOWNS)
    throw new InputError(`give a range for each of 1 to ${MOST_UNKNOWNS} inputs to find, as in --set patience=1..20`);
  whole('The budget of runs', budget, leastBudget(unknowns.length), MAX_SETTINGS);
  let targets = Object.entries(options.match ?? {}).map(matchTarget);
  if (targets.length === 0 && file.outline.observed === undefined)
    throw new InputError('say what to match, as in --match wait=4.5, or give the model an observed log');
  const check = targets.length === 0 ? new LogCheck(file.outline, data) : null;
  const fresh = Math.floor(FRESH_SHARE * budget);
  const [rows, settings] = [new Map<number, Success>(), new Map<number, Setting>()];
  let [logged, region, best, bestTask]: [LogFigure[], Region | null, Point, number] = [[], null, [], -1];
  let trials: Trials | undefined;

  function read(bench: Bench, candidates: readonly Candidate[]): { targets: Target[]; values: (number[] | null)[] } {
    const own = candidates.map(({ task }) => rows.get(task as number));
    const summaries = candidates.map(({ task }) => bench.summary(task as number));
    if (!own.some(Boolean)) throw new InputError(summaries[0].failures[0].error);
    if (check === null)
      checkMeasures(
        targets.map(({ name }) => name),
        summaries,
      );
    const valuesOf = (name: string): unknown[] => own.map((row) => (row ? valueIn(row, name) : null));
    // A figure of the log that most runs lack is left out. The share who reach its step still shows the gap.
    targets = targets
      .filter(({ name }) => check === null || valuesOf(name).filter((value) => value !== null).length > own.length / 2)
      .map((one) =>
        valuesOf(one.name).some((value) => typeof value === 'boolean')
          ? { ...one, offset: null, weight: RUNS_IN_A_RATE }
          : one,
      );
    const values = own.map((row) => targets.map(({ name }) => Number((row && valueIn(row, name)) ?? Number.NaN)));
    return { targets, values: values.map((list) => (list.every(Number.isFinite) ? list : null)) };
  }

  async function steer(bench: Bench): Promise<void> {
    const middle = space.settingAt(unknowns.map(({ marks }) => marks.length >> 1));
    if (check) {
      settings.set(0, middle);
      await check.survey(bench, middle);
      // The figures by period and the spread are too many and too noisy to steer by.
      logged = check
        .figures()
        .filter(({ value, x, family }) => !Number.isNaN(value) && x === undefined && family !== 'spread');
      targets = logged.map(logTarget);
    }
    trials = new Trials(space, [], budget - fresh, check?.job);
    region = await proposeAndObserve(
      bench,
      trials,
      matcher(trials, unknowns, (some) => read(bench, some), new RandomStream(seed, 'the search')),
    );
    if (region === null)
      throw new InputError(
        `too few runs gave values for ${targets.map(({ name }) => name).join(', ')}; narrow the ranges to where the model works`,
      );
    best = bestPoint(region, unknowns);
    bestTask = bench.add(modelTask(space.settingAt(best)));
    settings.set(bestTask, space.settingAt(best));
    await bench.extend([[bestTask, fresh]]);
  }

  const settingOf = (task: number): Setting => settings.get(task) ?? (trials as Trials).tried[task].setting;

  return {
    plan: { ...size, tasks: [], runs: 1, common: true, adaptive: true, search: true },
    steer,
    watch(task, _run, row) {
      if (!check?.watch(task, row) && task !== bestTask && 'outcome' in row)
        rows.set(task, { outcome: row.outcome, ...(row.remarks && { remarks: row.remarks }) });
    },
    label: (task) => ({ ...settingOf(task), 'fresh seeds': task === bestTask }),
    title: (task) => (task === bestTask ? 'the best' : null),
    replay: (task, runSeed) => modelReplay(file, settingOf(task), runSeed, timeout),
    namesFiles: true,
    unit: file.outline.unit,
    present(summaries, unrepeatable) {
      const { mismatch, least, centre, cloud } = region as Region;
      const [atCentre, atBest] = [centre, best.map((step, axis) => unknowns[axis].marks[step])].map((place) =>
        mismatch.figuresAt(place),
      );
      const isTolerable = (target: Target, nth: number): boolean =>
        logged.some(
          (figure) =>
            figure.name === target.name && Math.abs(atCentre[nth] - figure.value) <= allowedFor(figure, TOLERANCE),
        );
      const matches = least <= jstat.chisquare.inv(0.99, targets.length) || targets.every(isTolerable);
      const plausible = unknowns.map((one, axis) => {
        const [low, high] = rounded(extent(cloud.map((place) => one.valueAt(place[axis]))));
        return [one.name, [Math.max(low, one.values[0]), Math.min(high, one.values[one.values.length - 1])]];
      });
      const summary = summaries[bestTask];
      const json = {
        seed,
        verdict: matches ? 'matched' : 'no match',
        best: publicSummary(summary),
        plausible: Object.fromEntries(matches ? plausible : []),
        confounded: matches ? confoundedIn(region as Region, unknowns, targets.length) : [],
        figures: targets.map(({ name, value }, nth) => ({
          name,
          wanted: value,
          simulated: (check ? null : measureOf(summary, name)?.mean) ?? atBest[nth],
        })),
        runs: sum(summaries.map(({ runs }) => runs)),
      } as const;
      const [view, all] = [[summary], summaries.map(withoutCheck)].map((some) => modelView(file, some, timeout));
      const chosen = best.map((step, axis) => unknowns[axis].values[step]);
      const basis = check?.notes() ?? [
        'A figure to match is taken to hold as much chance as one run, so a run should be as long as the time over which it was measured.',
      ];
      return {
        json,
        warnings: [...unrepeatableWarnings(unrepeatable), ...view.warnings()],
        rows: view.csvRows(),
        report: {
          title: file.name,
          blocks: [
            ...calibrationBlocks(
              json,
              unknowns,
              chosen,
              (name) => labelOf(file.outline, name),
              (name) =>
                isShare(measureOf(summary, name)) || logged.some((one) => one.name === name && one.family === 'shares'),
            ),
            { text: basis.join(' ') },
            {
              label: 'To replay a run of the best setting:',
              command: modelReplay(file, summary.setting, summary.firstSeed, timeout),
            },
            ...view.deadlock(),
            ...all.failures(),
          ],
        },
      };
    },
  };
}
