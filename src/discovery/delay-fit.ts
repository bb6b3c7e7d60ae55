// Separates delays from waiting for staff. If somebody was free when a task began, all of its wait was a delay. If not,
// the delay ended at some time since anybody was last free, and the task then queued. The distribution of delays that
// best explains both kinds is found by Turnbull's method for interval-censored data, with an exponential time in the queue.
// The mean of that time grows with the root of how long all had been busy, as a queue's length does.
import { sum } from 'simple-statistics';
import { countBelow, distinct } from '../calendar/sorted.js';
import type { Draws } from '../random/draws.js';
import { exp, log } from '../random/portable-math.js';
import { weightedIndex } from '../random/samplers.js';
import type { Hours } from './hours.js';
import { type Task, thinned } from './task.js';

const MOST_FITTED = 1500;
const LONGEST_BUSY = 10_000;
/** The bins of the distribution are cut at this many of the known delays, and at this many bounds of the others. */
const [KNOWN_CUTS, BOUND_CUTS] = [20, 8];
const [ROUNDS, ITERATIONS] = [3, 12];

/** The clock on which a delay passes: always, or only in working hours. */
export type DelayClock = Pick<Hours, 'between' | 'after'>;
export const WALL_CLOCK: DelayClock = {
  between: (from, to) => Math.max(0, to - from),
  after: (from, amount) => from + amount,
};

/** The bins in which a task's delay can lie, from the `first` on. */
interface Options {
  readonly first: number;
  /** The share of each bin that the task allows. If its delay is known, this is the density in its one bin. */
  readonly shares: readonly number[];
  /** How long it queued if its delay lies in each bin, over the root of the time for which all had been busy. Null if it did not queue. */
  readonly queued: readonly number[] | null;
}

const isKnown = ({ lastFree, claimed }: Task): boolean => lastFree >= claimed;

/** The distribution of the delays before some tasks. */
export class DelayFit {
  readonly logLikelihood: number;
  private readonly edges: Float64Array;
  private masses: number[];
  private meanQueue = Infinity;

  constructor(
    tasks: readonly Task[],
    readonly clock: DelayClock,
    private readonly hours: Hours,
    /** Delays that differ by less than this cannot be told apart. */
    private readonly tick: number,
  ) {
    const sample = thinned(tasks, MOST_FITTED);
    const longest = (some: readonly Task[]): number[] =>
      some
        .map((task) => this.boundsOf(task)[1])
        .filter((delay) => delay > tick)
        .sort((a, b) => a - b);
    const known = longest(sample.filter(isKnown));
    const cuts = [...thinned(known, Math.min(KNOWN_CUTS, Math.ceil(Math.sqrt(known.length))))];
    // A value that comes again and again is a timer, and gets a bin of its own.
    const timers = cuts.filter(
      (cut) => countBelow(known, cut + tick / 2) - countBelow(known, cut - tick / 2) > 2 + known.length / KNOWN_CUTS,
    );
    const most = tasks.reduce((latest, task) => Math.max(latest, this.boundsOf(task)[1]), tick);
    const edges = [...cuts, ...thinned(longest(sample.filter((task) => !isKnown(task))), BOUND_CUTS), most];
    const rounded = [...edges.map((edge) => edge + tick), ...timers].map(
      (edge) => tick * (Math.round(edge / tick) - 0.5),
    );
    this.edges = distinct(Float64Array.from([0, tick, ...rounded.filter((edge) => edge > tick)]).sort());
    this.masses = Array.from(this.edges.subarray(1), (_, bin) => (bin === 0 ? 0.5 : 0.5 / this.edges.length));
    this.logLikelihood = (this.fit(sample.map((task) => this.optionsOf(task))) * tasks.length) / sample.length;
  }

  /** A task's delay if it is known, and otherwise a draw of what it may have been. */
  delayOf(task: Task, random: Draws): number {
    const [low, high] = this.boundsOf(task);
    if (isKnown(task)) return high > this.tick ? high : 0;
    const options = this.optionsOf(task);
    let total = 0;
    const totals = this.weightsOf(options).map((weight, nth) => {
      total += weight * (this.masses[options.first + nth] + 1e-12);
      return total;
    });
    const bin = options.first + weightedIndex(random, totals);
    if (bin === 0) return 0;
    const [from, to] = [Math.max(low, this.edges[bin]), Math.min(high, this.edges[bin + 1])];
    return from + random.next() * (to - from);
  }

  private boundsOf({ enabled, lastFree, claimed }: Task): [low: number, high: number] {
    return [this.clock.between(enabled, lastFree), this.clock.between(enabled, claimed)];
  }

  private optionsOf(task: Task): Options {
    const { edges, tick } = this;
    const [low, high] = this.boundsOf(task);
    const binOf = (delay: number): number => Math.min(edges.length - 2, Math.max(0, countBelow(edges, delay) - 1));
    if (isKnown(task))
      return { first: binOf(high), shares: [1 / (edges[binOf(high) + 1] - edges[binOf(high)])], queued: null };
    const [first, last] = [binOf(low), binOf(high + tick / 4)];
    const [shares, queued]: number[][] = [[], []];
    const busyFor = this.hours.between(Math.max(task.lastFree, task.claimed - LONGEST_BUSY), task.claimed);
    for (let bin = first; bin <= last; bin++) {
      const [from, to] = [Math.max(low, edges[bin]), Math.min(high, edges[bin + 1])];
      const width = edges[bin + 1] - edges[bin];
      shares.push(bin === 0 ? 1 : Math.min(1, Math.max(tick, to - from) / width));
      const ready = this.clock.after(task.enabled, bin === 0 ? 0 : (from + to) / 2);
      queued.push((this.hours.between(ready, task.claimed) + tick) / Math.sqrt(busyFor + tick));
    }
    return { first, shares, queued };
  }

  private weightsOf({ shares, queued }: Options): readonly number[] {
    const { meanQueue } = this;
    if (queued === null || meanQueue === Infinity) return shares;
    return shares.map((share, nth) => (share * exp(-Math.min(100, queued[nth] / meanQueue))) / meanQueue);
  }

  /** Expectation and maximisation. It gives the logarithm of the likelihood. */
  private fit(all: readonly Options[]): number {
    const queuers = all.filter(({ queued }) => queued !== null).length;
    let likelihoods: number[] = [];
    for (let round = 0; round < (queuers > 0 ? ROUNDS : 1); round++) {
      const weights = all.map((options) => this.weightsOf(options));
      let inQueue = 0;
      for (let iteration = 0; iteration < (queuers > 0 ? ITERATIONS : 2); iteration++) {
        const { masses } = this;
        const next = masses.map(() => 0);
        inQueue = 0;
        likelihoods = all.map(({ first, queued }, row) => {
          const own = weights[row];
          let likelihood = 1e-300;
          for (let nth = 0; nth < own.length; nth++) likelihood += own[nth] * masses[first + nth];
          for (let nth = 0; nth < own.length; nth++) {
            const chance = (own[nth] * masses[first + nth]) / likelihood;
            next[first + nth] += chance / all.length;
            if (queued !== null) inQueue += chance * queued[nth];
          }
          return likelihood;
        });
        this.masses = next;
      }
      if (round < ROUNDS - 1 && queuers > 0) this.meanQueue = Math.max(this.tick, inQueue / queuers);
    }
    return sum(likelihoods.map(log));
  }
}
