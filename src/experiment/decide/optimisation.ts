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
import { MAX_RUNS, MAX_SETTINGS, type Size } from '../plan.js';
import type { WarmUp } from '../sheets/series-file.js';
import { inOneForm, publicSummary, type SettingSummary, type Summary } from '../summary.js';
import { fallbackFor, objectionsTo } from './fresh-check.js';
import { FrontierSearch, suitsFrontier } from './frontier.js';
import { optimisationBlocks, optimisationWarnings } from './optimisation-report.js';
import { criteriaOf, type ProblemOptions } from './problem.js';
import { ranked } from './ranking.js';
import { marginOf } from './score-estimate.js';
import { search } from './search.js';
import { type Selected, Selection } from './selection.js';
import { spaceOf, varyingIn } from './space.js';
import { type Candidate, FIRST_RUNS, Trials } from './trials.js';

const LEAST_BUDGET = 10;
/** The runs on fresh seeds: a tenth of the budget at most, and half as many as the winner had, within these. */
const [LEAST_FRESH, MOST_FRESH] = [30, 200];
const PILOTS = 10;
const MOST_RIVALS = 100;

/** A setting that could not be ruled out. Its figures are from the runs of the selection. */
export interface Rival {
  readonly setting: Setting;
  readonly runs: number;
  readonly measures: SettingSummary['measures'];
  /** Its objective less the winner's, on the seeds that both had. Null without a winner or a run. */
  readonly difference: { readonly mean: number; readonly interval: Interval | null } | null;
}

/** What `runOptimisation` gives, and `sandtable optimise --json` prints. */
export interface OptimisationResult {
  readonly seed: number;
  /**
   * `clear`: every other setting that was tried is ruled out. `tied`: but for some that are just as good.
   * `undecided`: the budget was too small, or there is a doubt. `infeasible`: nothing that was tried meets the requirements.
   */
  readonly verdict: 'clear' | 'tied' | 'undecided' | 'infeasible';
  /** The winner, with its figures from fresh seeds. It was shown to meet the requirements. Null if no setting was. */
  readonly best: SettingSummary | null;
  /** The likeliest 100, of `rivalCount`. */
  readonly rivals: readonly Rival[];
  readonly rivalCount: number;
  /** The number of runs in all, the fresh ones included. */
  readonly runs: number;
  readonly budget: number;
  /** How many settings there are, and how many were run. */
  readonly settingCount: number;
  readonly tried: number;
  /** Whether there were too many to consider them all. */
  readonly searched: boolean;
  readonly warmUps?: readonly WarmUp[];
  readonly warnings: readonly string[];
}

/** The options that say what to optimise, and over which settings. */
export interface SearchOptions extends SettingOptions, ProblemOptions {
  /** A scenario to start the search from. Unless `scenario` names another, it also gives the parameters that do not vary. */
  from?: string | undefined;
}

/** The best setting of a space, within a budget of runs. */
export function optimisation(
  file: ModelSource,
  options: SearchOptions,
  { runs: budget, seed, timeout }: Size,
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
  const trials = new Trials(space, criteria, budget - reserve);
  const searched =
    space.size > MAX_SETTINGS || space.size * FIRST_RUNS > Math.max(trials.left / 3, Math.min(trials.left, 200));
  let selected: Selected = { winner: undefined, fallbacks: [], rivals: [], finished: false };
  /** The settings that were run on fresh seeds. Their tasks follow those of the trials. */
  const checked: Candidate[] = [];

  async function steer(bench: Bench): Promise<void> {
    const random = new RandomStream(seed, 'the search');
    const pilots = Array.from({ length: PILOTS }, () =>
      space.axes.map(({ steps }) => Math.floor(random.next() * steps.length)),
    );
    await trials.pilot(bench, start ? [start, ...pilots] : pilots);
    let candidates = searched ? [] : space.all().map((point) => trials.at(point));
    if (searched && suitsFrontier(trials)) {
      // It ends close to the limits, so a fallback may need fresh runs too.
      trials.holdBack(Math.floor(Math.min(reserve, budget / 50)));
      candidates = await new FrontierSearch(trials, random, start).run(bench);
    }
    if (candidates.length === 0) candidates = await search(bench, trials, random);
    if (start) candidates.push(trials.at(start));
    selected = await new Selection(trials, candidates, searched).run(bench);
    const { winner, fallbacks, rivals } = selected;
    if (winner === undefined) return;
    const fresh = await check(bench, winner, budget - trials.spent);
    const left = budget - trials.spent - fresh.runs;
    if (left < LEAST_FRESH || objectionsTo(trials, winner, fresh).missed.length === 0) return;
    const fallback = fallbackFor(trials, winner, fresh, fallbacks);
    if (fallback === undefined) return;
    const others = [winner, ...rivals.filter((one) => one !== fallback)];
    selected = { winner: fallback, fallbacks: [], rivals: others, finished: false };
    await check(bench, fallback, left);
  }

  async function check(bench: Bench, candidate: Candidate, left: number): Promise<Summary> {
    const runs = Math.min(left, MOST_FRESH, Math.max(LEAST_FRESH, Math.floor(candidate.runs / 2)));
    const task = bench.add({ ...modelTask(candidate.setting), heat: 1 });
    checked.push(candidate);
    await bench.extend([[task, runs]]);
    return bench.summary(task);
  }

  const settingOf = (task: number): Setting => (trials.tried[task] ?? checked[task - trials.tried.length]).setting;
  const isFresh = (task: number): boolean => task >= trials.tried.length;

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
      common: true,
      adaptive: true,
      search: true,
      leastBatch: FIRST_RUNS,
    },
    steer,
    watch: (task, _run, row) => trials.watch(task, row),
    label: (task) => ({ ...settingOf(task), 'fresh seeds': isFresh(task) }),
    title: (task) => (isFresh(task) && task === trials.tried.length + checked.length - 1 ? 'the best' : null),
    replay: (task, runSeed) => modelReplay(file, settingOf(task), runSeed, timeout),
    namesFiles: true,
    unit: file.outline.unit,
    present(given, unrepeatable) {
      const summaries = inOneForm(
        given,
        criteria.flatMap(({ name, percent }) => (percent ? [name] : [])),
      );
      const { finished } = selected;
      const { missed, surprised } = selected.winner
        ? objectionsTo(trials, selected.winner, summaries[summaries.length - 1])
        : { missed: [], surprised: false };
      // A setting whose fresh runs miss a requirement has not been shown to meet it after all.
      const [winner, rivals] =
        missed.length > 0
          ? [undefined, [selected.winner as Candidate, ...selected.rivals]]
          : [selected.winner, selected.rivals];
      const fresh = winner && summaries[summaries.length - 1];
      const fullest = new Map(trials.tried.toSorted((a, b) => b.heat - a.heat).map((one) => [one.point.join(), one]));
      const distinct = trials.tried.filter((one) => fullest.get(one.point.join()) === one);
      const patchy = winner !== undefined && criteria.some((_, nth) => trials.own(winner, nth).count < winner.runs);
      const sure = winner ? (rivals.length > 0 ? 'tied' : 'clear') : 'infeasible';
      const json = {
        seed,
        verdict: finished && missed.length === 0 && !surprised && !patchy ? sure : 'undecided',
        best: fresh ? publicSummary(fresh) : null,
        rivals: rivals.slice(0, MOST_RIVALS).map((candidate) => {
          const { setting, runs, task } = candidate;
          return {
            setting,
            runs,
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
