import type { Draws } from '../../random/draws.js';
import type { Proposer } from './proposal.js';
import { ranked } from './ranking.js';
import { Region } from './region.js';
import { Selection } from './selection.js';
import type { Point, Space } from './space.js';
import type { Candidate, Trials } from './trials.js';

/**
 * The shares of the budget for the first sample of the whole space, and for the generations of scouts. A scout is a
 * setting that gets just a few runs, to map the space.
 */
const SAMPLE_SHARE = 0.06;
const SCOUTING_SHARE = 0.42;
/** Each setting of a generation, or of the sample, has about this many runs. */
const SCOUT_RUNS = 3;
const MOST_SAMPLED = 2500;
const [LEAST_GENERATIONS, MOST_GENERATIONS] = [4, 18];
const [LEAST_SCOUTS, MOST_SCOUTS] = [12, 64];
/** With more ordered axes than this, the sample is too sparse to tell local optima apart, so they share one region. */
const FEW_AXES = 3;
const MOST_REGIONS = 4;
const REGION_WIDTH = 0.15;
/** The generation at which the search tries again to secure a setting: to show that it meets the requirements. */
const SECURED_AGAIN = 8;
const LEAST_TO_SECURE = 80;
/**
 * A ladder is a line of ever safer settings, from a region's centre to the safest setting sampled. These are its rungs,
 * as fractions of that distance.
 */
const RUNGS = [0.06, 0.12, 0.25, 0.5, 1];
/** With fewer runs left than this, there are fewer finalists. */
const RUNS_FOR_ALL_FINALISTS = 2000;
/**
 * The first heat (set of seeds) that the search may use. Heat 0 is reserved for the selection, and heat 1 for the
 * winner's fresh runs. The sample uses this heat, and each generation of scouts a later one.
 */
const FIRST_HEAT = 2;

/** A Latin hypercube: each axis is covered evenly, in an order of its own. */
function evenSample(axes: readonly number[][], count: number, random: Draws): Point[] {
  const columns = axes.map((steps) =>
    Array.from({ length: count }, (_, nth) => [
      random.next(),
      steps[Math.floor(((nth + random.next()) / count) * steps.length)],
    ])
      .sort(([a], [b]) => a - b)
      .map(([, step]) => step),
  );
  return Array.from({ length: count }, (_, nth) => columns.map((column) => column[nth]));
}

/**
 * The local optima among `points`, which are sorted best first: the points with no better one nearby. Following several
 * keeps an early leader from hiding a better region.
 */
function valleysIn(space: Space, points: readonly Point[]): Point[] {
  return points.filter((point, nth) =>
    points.slice(0, nth).every((better) => space.distance(point, better) > REGION_WIDTH),
  );
}

/**
 * Plans the scouting: the number of generations, the settings in each, and the runs for each setting. With few axes it
 * uses less than the `budget`.
 */
function scoutingFor(axes: number, budget: number): { generations: number; count: number; runs: number } {
  const within = (least: number, most: number, ...limits: number[]): number =>
    Math.max(least, Math.floor(Math.min(most, ...limits)));
  const generations = within(LEAST_GENERATIONS, MOST_GENERATIONS, 4 * axes + 2, budget / (4 * LEAST_SCOUTS));
  const count = within(LEAST_SCOUTS, MOST_SCOUTS, 4 * axes * axes, budget / generations / SCOUT_RUNS);
  const usual = Math.max(SCOUT_RUNS, budget / MOST_GENERATIONS / MOST_SCOUTS);
  return { generations, count, runs: within(1, usual, budget / generations / count) };
}

/**
 * Looks for good settings when there are too many to try them all. It samples the whole space, and then follows the
 * best regions. Each generation gives many settings a few runs on new seeds, and then moves and shrinks the regions.
 */
export class Search {
  private readonly scouts: Candidate[] = [];
  private readonly secured: Candidate[] = [];
  /** The sampled setting that meets the requirements with the most to spare. */
  private safest: Point | undefined;

  constructor(
    private readonly trials: Trials,
    private readonly random: Draws,
    private readonly start: Point | undefined,
  ) {}

  /** Returns the finalists: the settings for the selection to compare. */
  *run(): Proposer<Candidate[]> {
    const { trials } = this;
    const budget = SCOUTING_SHARE * trials.left;
    const sample = yield* this.sample();
    if (sample.length === 0) return [];
    let regions = this.regionsIn(sample);
    const { generations, count, runs } = scoutingFor(trials.space.axes.length, budget);
    for (let generation = 0; generation < generations; generation++) {
      for (const region of regions) region.fit(this.scouts);
      // With several regions, each first scouts around its origin. All shrink fully by two thirds of the generations.
      if (generation > 0 || regions.length === 1)
        for (const region of regions) region.move(Math.min(1, (1.5 * (generation + 1)) / generations));
      const centres = regions.map(({ centre }) => centre);
      regions = regions.filter(
        (_, nth) => !centres.slice(0, nth).some((one) => trials.space.distance(one, centres[nth]) < REGION_WIDTH / 3),
      );
      if (generation === 0 || generation === SECURED_AGAIN) yield* this.secure(regions[0]);
      const limit = this.secured.length > 0 ? trials.own(this.secured[this.secured.length - 1], 0).mean : Infinity;
      const points = regions.flatMap((region) => region.scouts(Math.ceil(count / regions.length), limit));
      yield* this.scout(points, FIRST_HEAT + 1 + generation, runs, budget / generations);
    }
    for (const region of regions) region.fit(this.scouts);
    const share = Math.min(1, trials.left / RUNS_FOR_ALL_FINALISTS) / regions.length;
    // The surfaces can be far off, so the best of the sample and some safer settings join the finalists.
    const finalists = [
      ...regions.flatMap((region) => region.finalists(share)),
      sample[0].point,
      ...this.ladder(regions[0], RUNGS),
    ];
    return [...this.secured, ...finalists.map((point) => trials.at(point))];
  }

  private *scout(points: readonly Point[], heat: number, runs: number, allowance: number): Proposer<void> {
    const { trials } = this;
    const all = new Set(
      points.filter((point) => trials.allows(point)).map((point) => trials.at(point, trials.isExact ? 0 : heat)),
    );
    const candidates = [...all].filter((one) => one.runs === 0);
    yield { candidates, runs, allowance };
    this.scouts.push(...candidates.filter((one) => one.runs > 0));
  }

  /** Scouts the start, the two far corners and an even sample. Returns the usable candidates, the best first. */
  private *sample(): Proposer<Candidate[]> {
    const { trials, start } = this;
    const allowed = trials.allowed();
    if (allowed.some((steps) => steps.length === 0)) return [];
    const wanted = Math.floor((SAMPLE_SHARE * trials.left) / SCOUT_RUNS);
    const count = Math.min(MOST_SAMPLED, Math.max(wanted, 3 + 3 * allowed.length));
    const runs = Math.max(1, Math.min(SCOUT_RUNS, Math.floor(trials.left / 5 / count)));
    const end = trials.left / 2;
    const corners = [allowed.map((steps) => steps[0]), allowed.map((steps) => steps[steps.length - 1])];
    const usable = (): Candidate[] => this.scouts.filter((one) => trials.isUsable(one));
    // Runs that fail can leave a sample with little to go on.
    for (let tries = 0; tries < 20 && usable().length < count / 2; tries++) {
      const points = [...(start ? [start] : []), ...corners, ...evenSample(allowed, count, this.random)];
      yield* this.scout(points, FIRST_HEAT, runs, trials.left - end);
    }
    const miss = (one: Candidate): number => Math.max(...trials.measured().map((nth) => trials.own(one, nth).mean));
    // Among settings that seem equally safe, the most expensive is likeliest to be so.
    const bySafety = usable().sort((a, b) => miss(a) - miss(b) || trials.own(b, 0).mean - trials.own(a, 0).mean);
    this.safest = trials.measured().length > 0 ? bySafety[0]?.point : undefined;
    return ranked(trials, usable()).map(({ candidate }) => candidate);
  }

  private regionsIn(sample: readonly Candidate[]): Region[] {
    const { trials, random } = this;
    const { axes } = trials.space;
    const best = sample.slice(0, Math.max(MOST_REGIONS, sample.length / 10)).map(({ point }) => point);
    const isWide = axes.filter(({ ordered }) => ordered).length > FEW_AXES;
    const kindOf = (point: Point): string => point.filter((_, axis) => !axes[axis].ordered).join();
    const origins = isWide
      ? best.filter((point, nth) => best.findIndex((other) => kindOf(other) === kindOf(point)) === nth)
      : valleysIn(trials.space, best);
    return origins.slice(0, MOST_REGIONS).map((point) => new Region(trials, random, point, isWide ? 1 / 4 : 1 / 10));
  }

  /** The settings at these fractions of the way from a region's centre to the safest setting sampled. */
  private ladder(region: Region, parts: readonly number[]): Point[] {
    const { safest } = this;
    const rungs = safest ? parts.map((part) => (part === 1 ? safest : region.towards(safest, part))) : [];
    return rungs.filter((point) => this.trials.allows(point));
  }

  /** Shows that some setting meets the requirements, with few runs, so that there is an answer whatever follows. */
  private *secure(region: Region): Proposer<void> {
    const { trials, start } = this;
    if (this.safest === undefined) return;
    const candidates = [...(start ? [start] : []), ...this.ladder(region, RUNGS.slice(1))].map((point) =>
      trials.at(point),
    );
    const allowance = Math.min(trials.left / 4, Math.max(LEAST_TO_SECURE, trials.left / 25));
    const secured = yield* new Selection(trials, candidates).secure(allowance);
    const before = this.secured.at(-1);
    if (secured && !(before && trials.own(before, 0).mean < trials.own(secured, 0).mean)) this.secured.push(secured);
  }
}
