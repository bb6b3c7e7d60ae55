import type { Setting, Value } from '../../model/parameters.js';
import { gapBetween } from '../../stats/gap.js';
import { differenceOf } from '../../stats/pooled-estimate.js';
import type { Bench } from '../lab.js';
import { modelTask } from '../model-source.js';
import { MAX_SETTINGS, type Row, valueIn } from '../plan.js';
import type { PooledFigure } from '../pooled-figures.js';
import type { Summary } from '../summary.js';
import { checkMeasures } from './precision.js';
import type { Criterion } from './problem.js';
import type { Proposal } from './proposal.js';
import { figureOf, pooledFigure, type ScoreEstimate } from './score-estimate.js';
import type { Point, Space } from './space.js';

/** The runs with which a setting begins. Each later round doubles them. */
export const FIRST_RUNS = 4;

/** A setting that is being considered. */
export interface Candidate {
  readonly point: Point;
  readonly setting: Setting;
  /**
   * A heat is a set of seeds that candidates share. The selection compares candidates in heat 0, and the search scouts
   * in other heats.
   */
  readonly heat: number;
  /** For each criterion, each run's score; NaN for a run without one. */
  readonly scores: number[][];
  /**
   * The pooled figures after each round, keyed by the number of runs then. Each list has an entry for each criterion,
   * which is undefined unless its measure is pooled.
   */
  readonly pooled: Map<number, (PooledFigure | undefined)[]>;
  task: number | null;
  /** The number of runs so far. Infinity once a run has drawn no random number, since that run stands for all. */
  runs: number;
}

/** A list of numbers counts as its sum. */
export const amountOf = (value: Value): number => [value].flat().reduce((sum: number, item) => sum + Number(item), 0);

/** The settings that have been tried, and their scores on common seeds. It keeps to the budget. */
export class Trials {
  spent = 0;
  /** Predicts the objective's score without a run. Null unless the objective has been exactly linear so far. */
  foresee: ((point: Point) => number) | null = null;
  /** The candidates that have been run, indexed by task number. */
  readonly tried: Candidate[] = [];
  private readonly candidates = new Map<string, Candidate>();
  /** For each criterion: whether it is a parameter, and whether its measure has been a boolean. */
  private given: boolean[];
  private readonly booleans: boolean[] = [];
  private readonly failed: number[] = [];
  private varies = false;
  /** The tasks that draw no random number. */
  private readonly exact = new Set<number>();
  /** Whether any successful run has drawn a random number. */
  private hasChance = false;
  private summaryOf: ((task: number) => Summary) | undefined;
  private readonly figures = new Map<Candidate, ScoreEstimate[]>();

  constructor(
    readonly space: Space,
    readonly criteria: readonly Criterion[],
    private budget: number,
    /** What every task's setting has besides the parameters. */
    private readonly extra: Setting = {},
  ) {
    this.given = criteria.map(() => false);
  }

  get left(): number {
    return this.budget - this.spent;
  }

  /** Whether no setting so far has drawn a random number. */
  get isExact(): boolean {
    return this.exact.size > 0 && !this.hasChance;
  }

  /** Takes `runs` out of the budget, to keep them for later use. */
  holdBack(runs: number): void {
    this.budget -= runs;
  }

  /** Whether the objective is a parameter, or has been the same in all the runs of each setting, as a cost often is. */
  get certain(): boolean {
    return this.given[0] || this.isExact || (!this.varies && !this.booleans[0]);
  }

  /** Whether one run tells a setting's objective, while it takes many to tell whether it meets the requirements. */
  get isCostKnown(): boolean {
    return this.certain && this.tried.length > 0 && this.measured().length > 0;
  }

  /** The indexes in `criteria` of the requirements on measures, as opposed to parameters. */
  measured(): number[] {
    return [...this.criteria.keys()].filter((nth) => nth > 0 && !this.given[nth]);
  }

  /** The score of an objective that never varies, if that is known without a further run. */
  knownCost(candidate: Candidate): number | undefined {
    if (!this.certain) return undefined;
    return this.given[0] || candidate.runs > 0 ? this.own(candidate, 0).mean : this.foresee?.(candidate.point);
  }

  at(point: Point, heat = 0): Candidate {
    const known = this.candidates.get(`${point} ${heat}`);
    if (known) return known;
    const candidate = {
      point,
      heat,
      setting: this.space.settingAt(point),
      scores: this.criteria.map(() => []),
      pooled: new Map(),
      task: null,
      runs: 0,
    };
    this.candidates.set(`${point} ${heat}`, candidate);
    return candidate;
  }

  watch(task: number, row: Row): void {
    if ('error' in row) this.failed[task] = (this.failed[task] ?? 0) + 1;
    else if (row.exact) this.exact.add(task);
    else this.hasChance = true;
    for (const [nth, scores] of this.tried[task]?.scores.entries() ?? []) {
      const { name, sign, limit } = this.criteria[nth];
      const value = 'outcome' in row ? valueIn(row, name) : null;
      const score = value === null || typeof value === 'string' ? Number.NaN : sign * gapBetween(Number(value), limit);
      this.booleans[nth] ||= typeof value === 'boolean';
      if (nth === 0 && !Number.isNaN(score))
        this.varies ||= score !== (scores.findLast((one) => !Number.isNaN(one)) ?? score);
      scores.push(score);
    }
  }

  /** The runs that a candidate's next round takes. */
  cost({ runs }: Candidate): number {
    if (runs === 0 && this.isExact) return 1;
    return runs >= FIRST_RUNS ? runs : FIRST_RUNS - runs;
  }

  /** Makes a proposal's runs in order, as far as its allowance and the budget go. Returns whether any run was made. */
  async observe(bench: Bench, { candidates, runs, allowance = Infinity }: Proposal): Promise<boolean> {
    const chosen: Candidate[] = [];
    let left = Math.min(allowance, this.left);
    for (const candidate of new Set(candidates)) {
      const cost = runs === undefined || this.isExact || candidate.runs === Infinity ? this.cost(candidate) : runs;
      const { heat, setting } = candidate;
      if (cost > left || (candidate.task === null && this.tried.length >= MAX_SETTINGS)) continue;
      if (candidate.task === null)
        this.tried[bench.add({ ...modelTask({ ...setting, ...this.extra }), ...(heat > 0 && { heat }) })] = candidate;
      candidate.task ??= this.tried.length - 1;
      left -= cost;
      this.spent += cost;
      candidate.runs += cost;
      this.figures.delete(candidate);
      chosen.push(candidate);
    }
    if (chosen.length > 0) await bench.extend(chosen.map((one) => [one.task as number, one.runs]));
    for (const candidate of chosen) {
      const task = candidate.task as number;
      if (this.exact.has(task)) candidate.runs = Infinity;
      else
        candidate.pooled.set(
          candidate.runs,
          this.criteria.map(({ name }) => bench.pools(task).of(name)),
        );
    }
    this.summaryOf = (task): Summary => bench.summary(task);
    return chosen.length > 0;
  }

  /** Whether some run of a candidate has not failed. */
  hasWorked(candidate: Candidate): boolean {
    return this.failures(candidate) < candidate.runs;
  }

  /** Works out from the runs so far which criteria are measures. Any other criterion must name a parameter. */
  learnCriteria(): void {
    const summaries = this.tried.map((_, task) => (this.summaryOf as (task: number) => Summary)(task));
    const { setting } = this.tried[0];
    this.given = this.criteria.map(
      ({ name }) =>
        Object.hasOwn(setting, name) &&
        !Number.isNaN(amountOf(setting[name])) &&
        summaries.every(({ measures }) => !Object.hasOwn(measures, name)),
    );
    checkMeasures(
      this.criteria.filter((_, nth) => !this.given[nth]).map(({ name }) => name),
      summaries,
    );
  }

  isParameter(nth: number): boolean {
    return this.given[nth];
  }

  /** Whether a requirement on a parameter rules the candidate out, without a run. */
  isBarred({ point }: Candidate): boolean {
    return !this.allows(point);
  }

  /** Whether a setting meets the requirements that are on parameters. */
  allows(point: Point): boolean {
    return this.criteria.every(
      ({ name, sign, limit }, nth) =>
        nth === 0 || !this.given[nth] || this.meets(nth, sign * (amountOf(this.space.settingAt(point)[name]) - limit)),
    );
  }

  /** For each axis, the steps that no requirement on a parameter rules out. */
  allowed(): number[][] {
    const limits = [...this.criteria.entries()].filter(([nth]) => nth > 0 && this.given[nth]);
    return this.space.axes.map(({ steps, item }) =>
      [...steps.keys()].filter((step) =>
        limits.every(
          ([nth, { name, sign, limit }]) =>
            item !== undefined ||
            !Object.hasOwn(steps[step], name) ||
            this.meets(nth, sign * (amountOf(steps[step][name]) - limit)),
        ),
      ),
    );
  }

  /** Whether at least half of its runs gave a value for every criterion. */
  isUsable(candidate: Candidate): boolean {
    const counts = candidate.scores.map((_, nth) => this.own(candidate, nth).count);
    return candidate.runs > 0 && 2 * Math.min(candidate.runs - this.failures(candidate), ...counts) >= candidate.runs;
  }

  /** Whether one of its pooled measures has had no observation so far. */
  isUnobserved({ pooled, runs }: Candidate): boolean {
    return pooled.get(runs)?.some((figure) => figure?.estimate === null) ?? false;
  }

  meets(nth: number, score: number): boolean {
    return score < 0 || (score === 0 && !this.criteria[nth].strict);
  }

  own(candidate: Candidate, nth: number): ScoreEstimate {
    const { name, sign, limit } = this.criteria[nth];
    if (this.given[nth]) return { mean: sign * (amountOf(candidate.setting[name]) - limit), error: 0, count: Infinity };
    if (candidate.runs === Infinity) {
      const [mean] = candidate.scores[nth];
      return { mean, error: 0, count: Number.isNaN(mean) ? 0 : Infinity };
    }
    const figures = this.figures.get(candidate) ?? this.figuresOf(candidate);
    this.figures.set(candidate, figures);
    const { mean, count } = figures[nth];
    // For a rate, use the binomial standard error at the limit, which holds even if all the runs agree.
    const rate = this.booleans[nth] && nth > 0 && limit > 0 && limit < 1;
    return rate ? { mean, count, error: Math.sqrt((limit * (1 - limit)) / count) } : figures[nth];
  }

  /** The estimate of `candidate`'s score minus `other`'s for criterion `nth`, over the seeds that both have had. */
  gap(candidate: Candidate, other: Candidate, nth: number): ScoreEstimate {
    if (this.given[nth]) {
      const [a, b] = [candidate, other].map((one) => this.own(one, nth).mean);
      return { mean: a === b ? 0 : a - b, error: 0, count: Infinity };
    }
    if (candidate.runs === Infinity || other.runs === Infinity) {
      const [a, b] = [candidate, other].map((one) => this.own(one, nth));
      return {
        ...(candidate.runs === Infinity ? b : a),
        mean: gapBetween(a.mean, b.mean),
        count: Math.min(a.count, b.count),
      };
    }
    const runs = Math.min(candidate.runs, other.runs);
    const gaps = candidate.scores[nth].slice(0, runs).map((score, run) => gapBetween(score, other.scores[nth][run]));
    const [a, b] = [candidate, other].map(({ pooled }) => pooled.get(runs)?.[nth]);
    if (!a || !b) return figureOf(gaps);
    const difference = a.estimate && b.estimate && differenceOf(a.estimate, b.estimate, !gaps.some(Boolean));
    return pooledFigure(difference, Math.min(a.runs, b.runs), { sign: this.criteria[nth].sign, limit: 0 });
  }

  private figuresOf({ scores, pooled, runs }: Candidate): ScoreEstimate[] {
    return this.criteria.map((criterion, nth) => {
      const figure = pooled.get(runs)?.[nth];
      return figure ? pooledFigure(figure.estimate, figure.runs, criterion) : figureOf(scores[nth]);
    });
  }

  private failures({ task }: Candidate): number {
    return this.failed[task as number] ?? 0;
  }
}
