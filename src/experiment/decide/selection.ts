import { gapBetween } from '../../stats/gap.js';
import { cumulativeNormal, zReach } from '../../stats/intervals.js';
import type { Proposer } from './proposal.js';
import { challengers, type Prospect, ranked } from './ranking.js';
import { marginOf, type ScoreEstimate } from './score-estimate.js';
import { type Candidate, FIRST_RUNS, type Trials } from './trials.js';

/** The fewest runs before identical results count as evidence, or a requirement can count as met. */
const LEAST_RUNS = 4 * FIRST_RUNS;
/**
 * A rare event could still overturn a winner or a tie, so those get this many runs, or an eighth of the budget if that
 * is less. This many runs have a 99% chance of including a 1-in-200 event.
 */
const SURE_RUNS = 256 * FIRST_RUNS;
/**
 * A rare event could also rescue a beaten setting. Appeals, which are extra runs for beaten settings, may use up to
 * this share of the budget.
 */
const APPEAL_SHARE = 0.25;
/** Candidates are screened against this many of the best. */
const SCREENS = 5;
/** With a cost that is known, this many of the most promising candidates get their next round together. */
const AT_ONCE = 3;

/** The result of a selection. */
export interface Selected {
  /** The best candidate that was shown to meet the requirements. */
  readonly winner: Candidate | undefined;
  /** The other candidates that were shown to meet the requirements, the best first. */
  readonly fallbacks: readonly Candidate[];
  /** The others that were not ruled out, the likeliest first. */
  readonly rivals: readonly Candidate[];
  /** False if the budget ran out before the selection was done. */
  readonly finished: boolean;
}

/**
 * Picks the best of some candidates in rounds, each of which doubles their runs. A round drops those that another
 * beats, by the screening of Nelson, Swann, Goldsman and Song (2001), which pairs runs on common seeds. As in
 * Andradóttir and Kim (2010), it also drops those that miss a requirement, and only one that is shown to meet them all
 * can beat another.
 */
export class Selection {
  private readonly admitted = new Set<Candidate>();
  /** The admitted candidates, and also those that a limit on a parameter kept out. */
  private readonly considered = new Set<Candidate>();
  private alive: Candidate[] = [];
  private reference: Candidate | undefined;
  private readonly rounds: number;
  private readonly sureRuns: number;
  private readonly budget: number;

  constructor(
    private readonly trials: Trials,
    candidates: readonly Candidate[],
  ) {
    this.budget = trials.left + trials.spent;
    this.rounds = Math.max(1, Math.ceil(Math.log2(this.budget / FIRST_RUNS)));
    this.sureRuns = Math.max(LEAST_RUNS, Math.min(SURE_RUNS, this.budget / 8));
    this.admit(candidates);
  }

  *run(): Proposer<Selected> {
    const { trials } = this;
    for (;;) {
      const prospects = this.screen();
      const leader = this.leaderOf(prospects);
      const secured = this.securedIn(prospects, leader);
      const wanting = this.wanting(prospects, leader);
      // Admit the leader's neighbours, so that no neighbour of the winner is left untried. If every candidate misses a
      // requirement, use the neighbours of the nearest miss.
      const summit = leader ?? ranked(trials, [...this.admitted])[0];
      const neighbours =
        summit && (wanting.length === 0 || !trials.isCostKnown) ? trials.space.neighbours(summit.candidate.point) : [];
      if (this.admit(neighbours.map((point) => trials.at(point)))) continue;
      // One run is enough to learn a cost.
      const unpriced = trials.isCostKnown
        ? wanting.filter((one) => one.runs === 0 && trials.knownCost(one) === undefined)
        : [];
      if (yield { candidates: unpriced, runs: 1 }) continue;
      if (!secured && (yield { candidates: this.safest(prospects) })) continue;
      if (secured && trials.isCostKnown && (yield { candidates: this.promising(prospects, secured) })) continue;
      if (yield { candidates: this.affordable(wanting) }) continue;
      if (wanting.length === 0 && (yield { candidates: this.appeals() })) continue;
      const rivals = this.ordered(prospects, leader).filter((one) => one !== secured);
      const fallbacks = [...this.admitted]
        .filter((one) => one !== secured && this.isFeasible(one))
        .sort((a, b) => trials.own(a, 0).mean - trials.own(b, 0).mean);
      return { winner: secured, fallbacks, rivals, finished: wanting.length === 0 };
    }
  }

  /** Secures a candidate: shows, within `allowance` runs, that it meets the requirements. It need not be the best. */
  *secure(allowance: number): Proposer<Candidate | undefined> {
    const { trials } = this;
    const end = trials.left - allowance;
    yield { candidates: [...this.admitted].filter(({ runs }) => runs === 0), allowance };
    for (;;) {
      const prospects = this.screen();
      const secured = this.securedIn(prospects, undefined);
      if (secured || !(yield { candidates: this.safest(prospects), allowance: trials.left - end })) return secured;
    }
  }

  private securedIn(prospects: readonly Prospect[], leader: Prospect | undefined): Candidate | undefined {
    return [...(leader ? [leader] : []), ...prospects].find(({ candidate }) => this.isFeasible(candidate))?.candidate;
  }

  /** About how many runs it takes to show that a prospect meets the requirements, if its figures stay as they are. */
  private runsToShow({ candidate, scores }: Prospect): number {
    const needs = this.trials.measured().map((nth) => {
      const { error, count } = this.trials.own(candidate, nth);
      if (!this.trials.meets(nth, scores[nth].mean)) return Infinity;
      const ratio = (this.proofErrors() * error) / scores[nth].mean;
      return error === 0 ? this.sureRuns : count * ratio * ratio;
    });
    return Math.max(LEAST_RUNS, ...needs);
  }

  /**
   * The candidate to secure next: the best one that needs few runs to be shown feasible, or else the quickest to show.
   */
  private safest(prospects: readonly Prospect[]): Candidate[] {
    const { trials } = this;
    if (trials.measured().length === 0) return [];
    const hopeful = prospects.filter(
      (one) => one.candidate.runs >= FIRST_RUNS && this.runsToShow(one) <= this.budget / 2,
    );
    const quick = hopeful.find((one) => this.runsToShow(one) <= Math.max(2 * LEAST_RUNS, this.budget / 100));
    if (quick) return [quick.candidate];
    // A more expensive candidate that has hardly been run may be quicker still.
    const best = hopeful.reduce(
      (least, { candidate }) => Math.min(least, trials.knownCost(candidate) ?? Infinity),
      Infinity,
    );
    const priceOf = (one: Candidate): number => trials.knownCost(one) ?? -Infinity;
    const dearer = this.alive
      .filter((one) => one.runs < FIRST_RUNS && priceOf(one) > best)
      .sort((a, b) => priceOf(a) - priceOf(b));
    const tries = trials.tried.filter((one) => one.heat === 0 && one.runs >= FIRST_RUNS && priceOf(one) > best).length;
    if (dearer.length > 0 && FIRST_RUNS * tries < this.budget / 20) return dearer.slice(0, Math.max(1, tries));
    return hopeful
      .sort((a, b) => this.runsToShow(a) - this.runsToShow(b))
      .slice(0, 1)
      .map(({ candidate }) => candidate);
  }

  /** Among the candidates cheaper than the `secured` one, those whose next runs have the best expected saving. */
  private promising(prospects: readonly Prospect[], secured: Candidate): Candidate[] {
    const { trials } = this;
    const saving = (one: Candidate): number => trials.own(secured, 0).mean - (trials.knownCost(one) ?? Infinity);
    const fresh = this.alive.filter((one) => one.runs < FIRST_RUNS && saving(one) > 0);
    if (fresh.length > 0)
      return fresh.sort((a, b) => saving(a) - saving(b)).slice(0, Math.ceil(trials.tried.length / 4));
    const worths = prospects
      .filter(({ candidate }) => candidate.runs < Infinity)
      .map(({ candidate, scores }) => {
        let most = candidate.runs;
        while (2 * most <= candidate.runs + trials.left) most *= 2;
        const chances = trials.measured().map((nth) => {
          const [own, usual] = [trials.own(candidate, nth), trials.own(secured, nth)];
          // A few runs can agree by luck, so assume at least the secured candidate's standard deviation.
          const spread = Math.max(own.error * Math.sqrt(own.count), usual.error * Math.sqrt(usual.count));
          const error = Math.max(scores[nth].error, (0.3 * spread) / Math.sqrt(own.count));
          return cumulativeNormal((-scores[nth].mean - (this.proofErrors() * spread) / Math.sqrt(most)) / error);
        });
        const chance = most > candidate.runs ? Math.min(...chances) : 0;
        return { candidate, worth: chance > 0.01 ? (chance * saving(candidate)) / Math.sqrt(candidate.runs) : 0 };
      });
    const best = worths.filter(({ worth }) => worth > 0).sort((a, b) => b.worth - a.worth);
    return best
      .filter(
        ({ worth, candidate }, nth) =>
          nth === 0 || (nth < AT_ONCE && 2 * worth > best[0].worth && candidate.runs <= LEAST_RUNS),
      )
      .map(({ candidate }) => candidate);
  }

  /**
   * The confidence level for showing that a requirement is met. The 5% chance of error is divided among the rounds and
   * candidates.
   */
  private proofLevel(): number {
    return 1 - (2 * 0.05) / (this.rounds * this.admitted.size);
  }

  private proofErrors(): number {
    return zReach(this.proofLevel());
  }

  private admit(candidates: readonly Candidate[]): boolean {
    const fresh = candidates.filter((one) => !this.admitted.has(one) && !this.trials.isBarred(one));
    for (const candidate of candidates) this.considered.add(candidate);
    for (const candidate of fresh) this.admitted.add(candidate);
    return fresh.length > 0;
  }

  /**
   * Whether a figure is significantly above 0. The 5% chance of error is divided among rounds, candidates and criteria.
   */
  private isPositive(figure: ScoreEstimate, exact = false): boolean {
    const { mean, error, count } = figure;
    if (!(mean > 0) || count < 2) return false;
    if (error === 0) return exact || count >= LEAST_RUNS;
    const tests = this.rounds * Math.max(1, this.admitted.size - 1) * this.trials.criteria.length;
    return mean > marginOf(figure, 1 - (2 * 0.05) / tests);
  }

  private requirements(candidate: Candidate): ScoreEstimate[] {
    return this.trials.criteria.slice(1).map((_, nth) => this.trials.own(candidate, nth + 1));
  }

  private isFeasible(candidate: Candidate): boolean {
    const met = (figure: ScoreEstimate, nth: number): boolean => {
      const { mean, error, count, needs = 0 } = figure;
      if (error === 0) return count >= this.sureRuns && this.trials.meets(nth + 1, mean);
      return count >= LEAST_RUNS && -mean > marginOf(figure, this.proofLevel()) * (count < needs ? 2 : 1);
    };
    return this.trials.isUsable(candidate) && this.requirements(candidate).every(met);
  }

  private isHopeless(candidate: Candidate): boolean {
    const { trials } = this;
    // A tally of something rare can be empty in many runs, although none of them failed.
    if (!trials.isUsable(candidate))
      return candidate.runs >= (trials.isUnobserved(candidate) ? this.sureRuns : LEAST_RUNS);
    const missed = (figure: ScoreEstimate, nth: number): boolean =>
      figure.error === 0 && figure.count >= LEAST_RUNS ? !trials.meets(nth + 1, figure.mean) : this.isPositive(figure);
    return this.requirements(candidate).some(missed);
  }

  private beats(screen: Candidate, candidate: Candidate): boolean {
    const { trials } = this;
    const own = trials.own(screen, 0);
    const cost = trials.isCostKnown ? trials.knownCost(candidate) : undefined;
    if (cost !== undefined && !Number.isNaN(cost))
      return gapBetween(cost, own.mean) > (candidate.runs > 0 ? 0 : 1e-7 * Math.abs(cost));
    const gap = trials.gap(candidate, screen, 0);
    // The seeds that both candidates share may lack the rare events that the later runs of `screen` have shown.
    const unseen =
      gap.count < Math.min(own.count, own.needs ?? 0) && trials.own(candidate, 0).mean < own.mean + 3 * own.error;
    return !unseen && this.isPositive(gap, trials.certain);
  }

  /**
   * Drops the candidates that are ruled out, and ranks the rest. It starts from all the admitted candidates each time,
   * since a leader's later runs can overturn an earlier verdict.
   */
  private screen(): Prospect[] {
    const { trials } = this;
    this.alive = [...this.admitted].filter((candidate) => !this.isHopeless(candidate));
    const prospects = ranked(trials, this.alive, this.reference);
    const screens = prospects
      .map(({ candidate }) => candidate)
      .filter((one) => this.isFeasible(one))
      .slice(0, SCREENS);
    const beaten = (candidate: Candidate): boolean =>
      candidate !== screens[0] && screens.some((screen) => this.beats(screen, candidate));
    const kept = new Set(this.alive.filter((candidate) => !beaten(candidate)));
    this.alive = [...kept];
    return prospects.filter(({ candidate }) => kept.has(candidate));
  }

  /**
   * Picks the leader. A few runs can flatter a newcomer, so only candidates with enough runs can lead. Those that seem
   * to meet the requirements are preferred.
   */
  private leaderOf(prospects: readonly Prospect[]): Prospect | undefined {
    const feasible = prospects.filter(({ miss }) => miss === 0);
    const pool = feasible.length > 0 ? feasible : prospects;
    const most = pool.reduce(
      (runs, { candidate }) => Math.max(runs, candidate.runs < Infinity ? candidate.runs : 0),
      0,
    );
    const enough = this.trials.certain ? Math.min(most, LEAST_RUNS) : most / 2;
    const leader = pool.find(({ candidate }) => candidate.runs >= enough);
    this.reference = leader?.candidate;
    return leader;
  }

  /** The candidates still in the running, in order: the leader, its challengers, and those with no results yet. */
  private ordered(prospects: readonly Prospect[], leader: Prospect | undefined): Candidate[] {
    const known = leader ? [leader.candidate, ...challengers(this.trials, prospects, leader, Infinity)] : [];
    return [...new Set([...known, ...this.alive])];
  }

  /** The candidates for which more runs could change the answer. */
  private wanting(prospects: readonly Prospect[], leader: Prospect | undefined): Candidate[] {
    const { trials } = this;
    const all = this.ordered(prospects, leader);
    if (leader === undefined || leader.miss > 0) return all;
    const [best, proven] = [leader.candidate, this.isFeasible(leader.candidate)];
    const open = all.slice(1).filter((candidate) => {
      const { mean, error, count } = trials.gap(candidate, best, 0);
      // A candidate that is known to be worse matters only if the leader turns out to miss a requirement.
      if (trials.certain && mean > 0) return false;
      return !(mean === 0 && error === 0 && (trials.certain || count >= this.sureRuns) && this.isFeasible(candidate));
    });
    const isSure = proven && (best.runs >= this.sureRuns || trials.criteria.every((_, nth) => trials.isParameter(nth)));
    return isSure && (open.length === 0 || trials.certain) ? open : [best, ...open];
  }

  /**
   * The candidates that were beaten on a measure, and whose next round fits in their share of the budget for appeals.
   */
  private appeals(): Candidate[] {
    // Skip appeals if some settings were never considered: the answer then already says that it may miss the best.
    const { trials } = this;
    if (this.considered.size < trials.space.size || trials.isParameter(0) || trials.isCostKnown) return [];
    const alive = new Set(this.alive);
    const beaten = [...this.admitted].filter((candidate) => !alive.has(candidate) && !this.isHopeless(candidate));
    const most = Math.min(this.sureRuns, (APPEAL_SHARE * this.budget) / beaten.length);
    return beaten.filter(({ runs }) => 2 * runs <= most);
  }

  /** The candidates to run next. Newcomers catch up first, and a short budget goes to the likeliest winners. */
  private affordable(wanting: readonly Candidate[]): Candidate[] {
    const { trials } = this;
    const untried = wanting.filter(({ runs }) => runs === 0);
    if (untried.length > 0 && trials.left >= trials.cost(untried[0])) {
      if (!trials.isParameter(0)) return untried;
      // With a known objective, the settings are tried from the best down, in ever larger groups.
      untried.sort((a, b) => trials.gap(a, b, 0).mean);
      return untried.slice(0, Math.ceil(trials.tried.length / 4));
    }
    let cost = 0;
    const likeliest = wanting
      .filter(({ runs }) => runs < Infinity)
      .filter((candidate, nth) => {
        cost += trials.cost(candidate);
        return (nth < 2 || cost <= trials.left / 2) && trials.cost(candidate) <= trials.left;
      });
    const fewest = likeliest.reduce((runs, candidate) => Math.min(runs, candidate.runs), Infinity);
    return likeliest.filter(({ runs }) => runs === fewest);
  }
}
