import { median } from 'simple-statistics';
import type { Draws } from '../../random/draws.js';
import { exp, log } from '../../random/portable-math.js';
import type { Point } from './space.js';
import { type Extent, planeThrough, type Sighting, type Surface, surfaceNear } from './surface.js';
import type { Candidate, Trials } from './trials.js';

/** A region's least radius: this many steps, or this share of an axis if that is more. */
const [LEAST_RADIUS, LEAST_SHARE] = [0.75, 0.015];
const GUESSES = 1500;
const ELITE = 12;
/**
 * The penalty for each step short of the requirements, and the reward for each step to spare, in steps' worth of the
 * objective.
 */
const [PENALTY, REWARD] = [2.5, 0.3];
/**
 * Pairs of a tolerance and a count: by how many steps a setting may be predicted to miss the requirements, and how many
 * finalists to choose with that tolerance.
 */
const BANDS = [
  [0, 12],
  [0.2, 8],
  [-0.2, 8],
  [0.5, 4],
  [-0.5, 4],
  [-1, 2],
  [-2, 1],
];

/** A setting with the scores that the response surfaces predict for it. */
interface Guess {
  readonly point: Point;
  readonly objective: number;
  /** About how many steps it is from meeting every requirement; below 0 if it meets them. */
  readonly miss: number;
}

/** Pulls outliers, such as the waits of an overloaded queue, towards `centre`, so that they do not distort a fit. */
function tamed(sightings: readonly Sighting[], centre: number, scale: number): Sighting[] {
  return sightings.map((one) => {
    const excess = Math.abs(one.value - centre) / scale;
    const value = excess > 1 ? centre + Math.sign(one.value - centre) * scale * (1 + log(excess)) : one.value;
    return scale > 0 ? { ...one, value } : one;
  });
}

/**
 * A part of the space in which good settings seem to lie. Response surfaces, fitted to the settings tried nearby,
 * decide where the region moves. An unordered axis keeps the value that it has at the region's origin.
 */
export class Region {
  private extent: Extent;
  private readonly firstRadii: readonly number[];
  private readonly ordered: readonly number[];
  private objective: Surface = { at: () => 0, slope: 0 };
  private requirements: Surface[] = [];

  /** `share` is the region's first radius, as a share of each axis. */
  constructor(
    private readonly trials: Trials,
    private readonly random: Draws,
    private readonly origin: Point,
    share: number,
  ) {
    const { axes } = trials.space;
    this.ordered = [...axes.keys()].filter((axis) => axes[axis].ordered);
    this.firstRadii = this.ordered.map((axis) => Math.max(LEAST_RADIUS, share * axes[axis].steps.length));
    this.extent = { centre: this.coordinatesOf(origin), radii: this.firstRadii };
  }

  get centre(): Point {
    return this.pointAt(this.extent.centre);
  }

  /** The point that lies the fraction `part` of the way from the centre to `point`. */
  towards(point: Point, part: number): Point {
    const end = this.coordinatesOf(point);
    return this.pointAt(this.extent.centre.map((from, nth) => from + part * (end[nth] - from)));
  }

  /** Fits the surfaces to the settings that have been scouted. */
  fit(scouts: readonly Candidate[]): void {
    const { trials, extent } = this;
    const alike = scouts.filter(({ point }) =>
      point.every((step, axis) => this.ordered.includes(axis) || step === this.origin[axis]),
    );
    const usable = alike.filter((one) => trials.isUsable(one));
    if (usable.length === 0) return;
    const seen = (some: readonly Candidate[], value: (one: Candidate) => number): Sighting[] =>
      some.map((one) => ({ at: this.coordinatesOf(one.point), value: value(one), block: one.heat }));
    const surfaceOf = (nth: number): Surface => {
      const sightings = seen(usable, (one) => trials.own(one, nth).mean);
      const latest = sightings.slice(-60).map(({ value }) => value);
      const centre = nth === 0 ? median(latest) : 0;
      return surfaceNear(tamed(sightings, centre, 5 * median(latest.map((value) => Math.abs(value - centre)))), extent);
    };
    const plane = trials.certain
      ? planeThrough(
          seen(usable, (one) => trials.own(one, 0).mean),
          extent,
        )
      : null;
    if (this.ordered.length === this.origin.length)
      trials.foresee = plane && ((point) => plane.at(this.coordinatesOf(point)));
    this.objective = plane ?? surfaceOf(0);
    this.requirements = trials.measured().map(surfaceOf);
    // Where most runs fail, there is nothing to find.
    if (usable.length < alike.length)
      this.requirements.push(
        surfaceNear(
          seen(alike, (one) => (trials.isUsable(one) ? -0.5 : 0.5)),
          extent,
        ),
      );
  }

  /** Moves towards the best predicted settings. `shrunk` sets the size, from 0 (the first size) to 1 (the smallest). */
  move(shrunk: number): void {
    const { axes } = this.trials.space;
    const elite = this.best(this.guesses(1, GUESSES))
      .slice(0, ELITE)
      .map(({ point }) => this.coordinatesOf(point));
    this.extent = {
      centre: this.extent.centre.map((old, nth) =>
        elite.length > 0 ? (old + 2 * elite.reduce((sum, at) => sum + at[nth] / elite.length, 0)) / 3 : old,
      ),
      radii: this.firstRadii.map((radius, nth) => {
        const least = Math.max(LEAST_RADIUS, LEAST_SHARE * axes[this.ordered[nth]].steps.length);
        return radius * exp(shrunk * log(least / radius));
      }),
    };
  }

  /**
   * Picks settings to scout, preferring those predicted to only just meet the requirements. If the objective can be
   * predicted exactly, it must be below `limit`.
   */
  scouts(count: number, limit: number): Point[] {
    const guesses = this.guesses(1, 6 * count);
    const isKnown = this.trials.foresee !== null;
    const open = guesses.filter(({ objective }) => !isKnown || objective < limit - 1e-9 * Math.abs(objective));
    return open
      .slice(0, 2 * count)
      .sort((a, b) => Math.abs(a.miss) - Math.abs(b.miss) || 0)
      .slice(0, count)
      .map(({ point }) => point);
  }

  /**
   * Picks settings for the final selection. The surfaces may all be a little too high or too low, so it takes the best
   * settings at several distances from the requirements' limits.
   */
  finalists(share: number): Point[] {
    const all = [0.7, 1.1].flatMap((spread) => this.guesses(spread, 4 * GUESSES));
    const guesses = [...new Map(all.map((one) => [one.point.join(), one])).values()];
    const chosen = new Set<Guess>();
    for (const [limit, count] of this.requirements.length > 0 ? BANDS : BANDS.slice(0, 1)) {
      const others = this.best(guesses, limit).filter((guess) => !chosen.has(guess));
      for (const one of others.slice(0, Math.ceil(share * count))) chosen.add(one);
    }
    return Array.from(chosen, ({ point }) => point);
  }

  private coordinatesOf(point: Point): number[] {
    return this.ordered.map((axis) => this.trials.space.axes[axis].marks[point[axis]]);
  }

  private pointAt(coordinates: readonly number[]): Point {
    const point = [...this.origin];
    for (const [nth, axis] of this.ordered.entries()) point[axis] = this.trials.space.stepNear(axis, coordinates[nth]);
    return point;
  }

  /** Draws distinct random settings from the region, scaled by `spread`. None breaks a limit on a parameter. */
  private guesses(spread: number, count: number): Guess[] {
    const { centre, radii } = this.extent;
    const normal = this.random.normal({ mean: 0, sd: spread });
    const drawn = Array.from({ length: count }, () =>
      this.pointAt(centre.map((at, nth) => at + radii[nth] * normal.sample())),
    );
    return [...new Map(drawn.map((point) => [point.join(), point])).values()]
      .filter((point) => this.trials.allows(point))
      .map((point) => {
        const at = this.coordinatesOf(point);
        const misses = this.requirements.map((surface) => surface.at(at) / (surface.slope || 1));
        return { point, objective: this.objective.at(at), miss: misses.length > 0 ? Math.max(...misses) : 0 };
      });
  }

  /** Sorts guesses, the best first. A guess may miss the requirements by `limit` steps without a penalty. */
  private best(guesses: readonly Guess[], limit = 0): Guess[] {
    const price = this.objective.slope || 1;
    // Reward slack in the requirements only if the objective pushes towards their limits, as a cost does.
    const reward = this.trials.foresee === null ? 0 : REWARD;
    const merit = ({ objective, miss }: Guess): number =>
      objective + price * (miss - limit) * (miss > limit ? PENALTY : reward);
    return guesses.toSorted((a, b) => merit(a) - merit(b));
  }
}
