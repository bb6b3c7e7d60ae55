import { whole } from '../../input/checks.js';
import { InputError } from '../../input/input-error.js';
import { type Setting, sameValue } from '../../model/parameters.js';
import { RandomStream } from '../../random/random-stream.js';
import type { Interval } from '../../stats/intervals.js';
import type { Experiment } from '../experiment.js';
import type { Bench } from '../lab.js';
import {
  dataNote,
  type ModelSource,
  modelReplay,
  modelSettings,
  modelTask,
  modelView,
  type SettingOptions,
  unrepeatableWarnings,
} from '../model-source.js';
import { MAX_RUNS, type Size } from '../plan.js';
import type { WarmUp } from '../sheets/series-file.js';
import { measureOf, publicSummary, type SettingSummary, type Summary } from '../summary.js';
import { fallbackFor, objectionsTo } from './fresh-check.js';
import { optimisationBlocks, optimisationWarnings } from './optimisation-report.js';
import { type Optimum, optimiser } from './optimiser.js';
import { criteriaOf, type ProblemOptions } from './problem.js';
import { proposeAndObserve } from './proposal.js';
import { ranked } from './ranking.js';
import { marginOf } from './score-estimate.js';
import { spaceOf, varyingIn } from './space.js';
import { amountOf, type Candidate, FIRST_RUNS, Trials } from './trials.js';

const LEAST_BUDGET = 10;
/**
 * Bounds on the winner's runs on fresh seeds. Within them it gets half as many runs as it had in the selection, as far
 * as the budget allows.
 */
const [LEAST_FRESH, MOST_FRESH] = [30, 200];
/** The heat (set of seeds) that is reserved for the fresh runs, so that they are independent of the winner's choice. */
const FRESH_HEAT = 1;
const MOST_RIVALS = 100;

/** A setting that could not be ruled out. Its figures are from the runs of the selection. */
export interface Rival {
  readonly setting: Setting;
  readonly runs: number;
  readonly measures: SettingSummary['measures'];
  /** The rival's objective minus the winner's, on the seeds that both had. Null without a winner or a run. */
  readonly difference: { readonly mean: number; readonly interval: Interval | null } | null;
}

/** What `runOptimisation` gives, and `sandtable optimise --json` prints. */
export interface OptimisationResult {
  readonly seed: number;
  /**
   * `clear`: every other setting that was tried is ruled out. `tied`: the only settings left are just as good.
   * `undecided`: the budget was too small, or the result is in doubt. `infeasible`: no setting that was tried meets the
   * requirements.
   */
  readonly verdict: 'clear' | 'tied' | 'undecided' | 'infeasible';
  /** The winner, with its figures from fresh seeds. Null if no setting was shown to meet the requirements. */
  readonly best: SettingSummary | null;
  /** The winner's value of what was minimised or maximised. For a list, that is its total. */
  readonly objective: number | null;
  /** The results of the scenario that the option `from` names, on the winner's fresh seeds. */
  readonly from?: SettingSummary & { readonly scenario: string; readonly objective: number | null };
  /** The settings that could not be ruled out, the most promising first. At most 100 of `rivalCount` are listed. */
  readonly rivals: readonly Rival[];
  readonly rivalCount: number;
  /** The number of runs in all, the fresh ones included. */
  readonly runs: number;
  readonly budget: number;
  /** How many settings there are, and how many were run. */
  readonly settingCount: number;
  readonly tried: number;
  /** Whether there were too many settings to try them all, so that a search was used. */
  readonly searched: boolean;
  readonly warmUps?: readonly WarmUp[];
  readonly warnings: readonly string[];
}

/** The options that say what to optimise, and over which settings. */
export interface SearchOptions extends SettingOptions, ProblemOptions {
  /**
   * A scenario to start the search from. Unless `scenario` names another, it also gives the parameters that do not
   * vary.
   */
  from?: string | undefined;
}

const sameSetting = (a: Setting, b: Setting): boolean => Object.keys(a).every((name) => sameValue(a[name], b[name]));

/** The experiment that looks for the best setting within a budget of runs. */
export function optimisation(
  file: ModelSource,
  options: SearchOptions,
  { runs: budget, seed, timeout, startDate }: Size,
): Experiment<OptimisationResult> {
  const { from, scenario = from } = options;
  const [space, criteria] = [spaceOf(file.outline, { ...options, scenario }), criteriaOf(options)];
  const origin = from === undefined ? undefined : modelSettings(file.outline, { scenario: from })[0];
  const start = origin && space.pointNear(origin);
  const begun = start && space.settingAt(start);
  const isStartMoved = begun && varyingIn(space).some((name) => !sameValue(begun[name], origin[name]));
  whole('The budget of runs', budget, LEAST_BUDGET, MAX_RUNS);
  if (space.size < 2)
    throw new InputError('there is only one setting to choose from; give ranges, as in --set agents=10..20');
  const reserve = Math.max(2, Math.min(MOST_FRESH, Math.floor(budget / 10)));
  const trials = new Trials(space, criteria, budget - reserve * (origin ? 2 : 1));
  let selected: Optimum = { winner: undefined, fallbacks: [], rivals: [], finished: false, searched: false };
  /** The settings that were run on fresh seeds. Their task numbers follow those of `trials.tried`. */
  const checked: Setting[] = [];
  /** The task numbers of the fresh runs of the winner and of the starting scenario; -1 until those are made. */
  let [winnerTask, originTask] = [-1, -1];

  async function steer(bench: Bench): Promise<void> {
    selected = await proposeAndObserve(bench, trials, optimiser(trials, new RandomStream(seed, 'the search'), start));
    const { winner, fallbacks, rivals } = selected;
    if (winner === undefined) return;
    let left = budget - trials.spent;
    const check = async (setting: Setting, runs: number): Promise<number> => {
      const known = checked.findIndex((one) => sameSetting(one, setting));
      if (known >= 0) return trials.tried.length + known;
      const task = bench.add({ ...modelTask(setting), heat: FRESH_HEAT });
      checked.push(setting);
      left -= runs;
      await bench.extend([[task, runs]]);
      return task;
    };
    const freshRuns = ({ runs }: Candidate, most: number): number =>
      trials.isExact ? 1 : Math.min(most, MOST_FRESH, Math.max(LEAST_FRESH, Math.floor(runs / 2)));
    const runs = freshRuns(winner, Math.floor(left / (origin ? 2 : 1)));
    winnerTask = await check(winner.setting, runs);
    if (origin) originTask = await check(origin, runs);
    const fresh = bench.summary(winnerTask);
    if (left < LEAST_FRESH || objectionsTo(trials, winner, fresh).missed.length === 0) return;
    const fallback = fallbackFor(trials, winner, fresh, fallbacks);
    if (fallback === undefined) return;
    const others = [winner, ...rivals.filter((one) => one !== fallback)];
    selected = { ...selected, winner: fallback, fallbacks: [], rivals: others, finished: false };
    winnerTask = await check(fallback.setting, freshRuns(fallback, left));
  }

  const settingOf = (task: number): Setting => trials.tried[task]?.setting ?? checked[task - trials.tried.length];
  const isFresh = (task: number): boolean => task >= trials.tried.length;

  /** A summary's objective: its figure for that measure, or its value of that parameter. */
  function objectiveOf(summary: Summary): number | null {
    const [{ name }] = criteria;
    return trials.isParameter(0)
      ? Number(amountOf(summary.setting[name]).toPrecision(12))
      : (measureOf(summary, name)?.mean ?? null);
  }

  function differenceOf(candidate: Candidate): Rival['difference'] {
    const gap = selected.winner && trials.gap(candidate, selected.winner, 0);
    if (gap === undefined || !Number.isFinite(gap.mean)) return null;
    const [mean, half] = [criteria[0].sign * gap.mean + 0, marginOf(gap)];
    return { mean, interval: half < Infinity ? [mean - half, mean + half] : null };
  }

  return {
    plan: {
      tasks: [],
      runs: FIRST_RUNS,
      seed,
      timeout,
      ...(startDate !== undefined && { startDate }),
      common: true,
      adaptive: true,
      search: true,
      leastBatch: FIRST_RUNS,
    },
    steer,
    watch: (task, _run, row) => trials.watch(task, row),
    label: (task) => ({ ...settingOf(task), 'fresh seeds': isFresh(task) }),
    title: (task) => (task === winnerTask ? 'the best' : task === originTask ? (from ?? null) : null),
    replay: (task, runSeed) => modelReplay(file, settingOf(task), runSeed, timeout),
    namesFiles: true,
    unit: file.outline.unit,
    present(summaries, unrepeatable) {
      const { finished, searched } = selected;
      const { missed, surprised } = selected.winner
        ? objectionsTo(trials, selected.winner, summaries[winnerTask])
        : { missed: [], surprised: false };
      // A setting whose fresh runs miss a requirement has not been shown to meet it after all.
      const [winner, rivals] =
        missed.length > 0
          ? [undefined, [selected.winner as Candidate, ...selected.rivals]]
          : [selected.winner, selected.rivals];
      const fresh = winner && summaries[winnerTask];
      const fullest = new Map(trials.tried.toSorted((a, b) => b.heat - a.heat).map((one) => [one.point.join(), one]));
      const distinct = trials.tried.filter((one) => fullest.get(one.point.join()) === one);
      const patchy = winner !== undefined && criteria.some((_, nth) => trials.own(winner, nth).count < winner.runs);
      const sure = winner ? (rivals.length > 0 ? 'tied' : 'clear') : 'infeasible';
      const json = {
        seed,
        verdict:
          finished && missed.length === 0 && !surprised && !patchy && unrepeatable.length === 0 ? sure : 'undecided',
        best: fresh ? publicSummary(fresh) : null,
        objective: fresh ? objectiveOf(fresh) : null,
        ...(fresh &&
          from !== undefined && {
            from: {
              scenario: from,
              objective: objectiveOf(summaries[originTask]),
              ...publicSummary(summaries[originTask]),
            },
          }),
        rivals: rivals.slice(0, MOST_RIVALS).map((candidate) => {
          const { setting, task } = candidate;
          return {
            setting,
            runs: task === null ? 0 : summaries[task].runs,
            measures: task === null ? {} : summaries[task].measures,
            difference: winner ? differenceOf(candidate) : null,
          };
        }),
        rivalCount: rivals.length,
        runs: summaries.reduce((sum, { runs }) => sum + runs, 0),
        budget,
        settingCount: space.size,
        tried: distinct.length,
        searched,
      } as const;
      const order = ranked(
        trials,
        distinct.filter((one) => !trials.isBarred(one) && one.heat === 0),
        winner,
      ).map(({ candidate }) => summaries[candidate.task as number]);
      const view = modelView(file, summaries, timeout);
      const facts = {
        file,
        timeout,
        result: json,
        criteria,
        space,
        finished,
        patchy,
        isExact: trials.isExact,
        unusable: distinct.filter((one) => !trials.isUsable(one)).length,
        missed,
        surprised,
        fresh,
        order,
        winner: winner && summaries[winner.task as number],
        tried: distinct.map(({ task }) => summaries[task as number]),
        all: summaries,
        movedStart: isStartMoved ? begun : undefined,
      };
      const [header, ...rows] = view.csvRows();
      return {
        json,
        warnings: [...unrepeatableWarnings(unrepeatable), ...optimisationWarnings(facts)],
        rows: [[...header, 'fresh seeds'], ...rows.map((row, task) => [...row, isFresh(task)])],
        report: {
          title: file.name,
          blocks: [...optimisationBlocks(facts), ...dataNote(file), ...view.deadlock(), ...view.failures()],
        },
      };
    },
  };
}
