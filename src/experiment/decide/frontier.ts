import type { Draws } from '../../random/draws.js';
import { exp, log } from '../../random/portable-math.js';
import type { Bench } from '../lab.js';
import { Selection } from './selection.js';
import type { Point } from './space.js';
import { planeThrough, type Region, type Sighting, type Surface, surfaceNear } from './surface.js';
import type { Candidate, Trials } from './trials.js';

const SCOUTING_SHARE = 0.45;
const GENERATIONS = 18;
/** The generation after which a cheaper setting is secured, if one was before. */
const SECURED_AGAIN = 8;
const LEAST_TO_SECURE = 80;
/** The rungs of a ladder, as parts of the way from the region's centre to the safest setting that was seen. */
const RUNGS = [0.06, 0.12, 0.25, 0.5, 1];
/** With fewer runs left than this, there are fewer finalists. */
const RUNS_FOR_ALL_BANDS = 2000;
const [LEAST_SCOUTS, MOST_SCOUTS] = [12, 64];
/** The region shrinks to this many steps, or this share of an axis if that is more. */
const [LEAST_RADIUS, LEAST_SHARE] = [0.75, 0.015];
const GUESSES = 1500;
const ELITE = 12;
/** How many steps' worth of the objective it counts as, to be one step short of the requirements, or one beyond them. */
const [PENALTY, REWARD] = [2.5, 0.3];
/** How many finalists are chosen as if the requirements could be missed by so many steps. */
const BANDS = [
  [0, 12],
  [0.2, 8],
  [-0.2, 8],
  [0.5, 4],
  [-0.5, 4],
  [-1, 2],
  [-2, 1],
];
/** Heat 1 has the winner's fresh seeds. */
const FIRST_HEAT = 2;

/** A setting as the surfaces foresee it. */
interface Guess {
  readonly point: Point;
  readonly objective: number;
  /** About how many steps it is from meeting every requirement; below 0 if it meets them. */
  readonly miss: number;
}

/** Whether a frontier search suits a problem, as it does a rota: a cost that never varies, with limits on what does. */
export function suitsFrontier(trials: Trials): boolean {
  const { axes } = trials.space;
  return (
    trials.isCostKnown &&
    axes.length > 2 &&
    axes.every(({ ordered }) => ordered) &&
    SCOUTING_SHARE * trials.left >= 4 * LEAST_SCOUTS * Math.max(4, axes.length / 2)
  );
}

/**
 * Looks for the cheapest settings that just meet the requirements. Each generation scouts a region with a few runs of many
 * settings, fits a surface to each requirement, and moves the region to where those say that the best settings are.
 */
export class FrontierSearch {
  private region: Region;
  private objective: Surface | null = null;
  private requirements: Surface[] = [];
  private readonly scouts: Candidate[] = [];
  private readonly secured: Candidate[] = [];

  constructor(
    private readonly trials: Trials,
    private readonly random: Draws,
    private readonly start: Point | undefined,
  ) {
    const { axes } = trials.space;
    this.region = {
      centre: start ? this.coordinatesOf(start) : axes.map(({ marks }) => (marks.at(-1) as number) / 2),
      radii: axes.map(({ steps }) => Math.max(LEAST_RADIUS, steps.length / 4)),
    };
  }

  /** Gives the settings that deserve a closer look. There are none if the problem turns out not to suit it. */
  async run(bench: Bench): Promise<Candidate[]> {
    const { trials } = this;
    const budget = SCOUTING_SHARE * trials.left;
    const generations = Math.max(4, Math.min(GENERATIONS, Math.floor(budget / (4 * LEAST_SCOUTS))));
    const count = Math.max(LEAST_SCOUTS, Math.min(MOST_SCOUTS, Math.floor(budget / generations / 3)));
    const runs = Math.max(2, Math.floor(budget / generations / count));
    const first = this.region.radii;
    const least = trials.space.axes.map(({ steps }) => Math.max(LEAST_RADIUS, LEAST_SHARE * steps.length));
    for (let generation = 0; generation < generations; generation++) {
      const scouts = this.nextPoints(count).map((point) => trials.at(point, FIRST_HEAT + generation));
      await trials.scout(bench, scouts, runs);
      this.scouts.push(...scouts.filter((one) => trials.isUsable(one)));
      if (!trials.isCostKnown || this.scouts.length < count / 2) return [];
      this.fit();
      const elite = this.best(this.guesses(1))
        .slice(0, ELITE)
        .map(({ point }) => this.coordinatesOf(point));
      // It has shrunk fully when two thirds of the generations are over.
      const shrunk = Math.min(1, (1.5 * (generation + 1)) / generations);
      this.region = {
        centre: this.region.centre.map(
          (old, axis) =>
            (old + 2 * elite.reduce((sum, at) => sum + at[axis] / elite.length, 0)) / (elite.length > 0 ? 3 : 1),
        ),
        radii: first.map((radius, axis) => radius * exp(shrunk * log(least[axis] / radius))),
      };
      if (generation === 0 || generation === SECURED_AGAIN) await this.secure(bench);
    }
    this.fit();
    // The surfaces can be far off where few runs miss a requirement, so safer settings join the finalists.
    const points = [...this.finalists().map(({ point }) => point), ...this.ladder(RUNGS)];
    return [...new Set([...this.secured, ...points.map((point) => trials.at(point))])];
  }

  private coordinatesOf(point: Point): number[] {
    return point.map((step, axis) => this.trials.space.axes[axis].marks[step]);
  }

  /** Different settings from the region, which `spread` widens or narrows. None breaks a limit on a parameter. */
  private draw(count: number, spread: number): Point[] {
    const { trials, random, region } = this;
    const normal = random.normal({ mean: 0, sd: spread });
    const points = Array.from({ length: count }, () =>
      region.centre.map((centre, axis) => trials.space.stepNear(axis, centre + region.radii[axis] * normal.sample())),
    );
    return [...new Map(points.map((point) => [point.join(), point])).values()].filter((point) => trials.allows(point));
  }

  private guesses(spread: number, count = GUESSES): Guess[] {
    return this.draw(count, spread).map((point) => {
      const at = this.coordinatesOf(point);
      const misses = this.requirements.map((surface) => surface.at(at) / (surface.slope || 1));
      return { point, objective: (this.objective as Surface).at(at), miss: Math.max(...misses) };
    });
  }

  /** The best first, if a setting may miss the requirements by `limit`. */
  private best(guesses: readonly Guess[], limit = 0): Guess[] {
    const price = (this.objective as Surface).slope || 1;
    const merit = ({ objective, miss }: Guess): number =>
      objective + price * (miss - limit) * (miss > limit ? PENALTY : REWARD);
    return guesses.toSorted((a, b) => merit(a) - merit(b));
  }

  /** At first, the start, the two far corners and a wide sample. Later, settings near the frontier that could beat the one that is secured. */
  private nextPoints(count: number): Point[] {
    const { trials, start } = this;
    if (this.objective === null) {
      const corners = [0, 1].map((end) => trials.space.axes.map(({ steps }) => end * (steps.length - 1)));
      return [
        ...(start ? [start] : []),
        ...corners.filter((point) => trials.allows(point)),
        ...this.draw(count, 1),
      ].slice(0, count);
    }
    const secured = this.secured.at(-1);
    const limit = secured ? trials.own(secured, 0).mean : Infinity;
    const open = this.guesses(1, 6 * count).filter(({ objective }) => objective < limit - 1e-9 * Math.abs(objective));
    return open
      .slice(0, 2 * count)
      .sort((a, b) => Math.abs(a.miss) - Math.abs(b.miss))
      .slice(0, count)
      .map(({ point }) => point);
  }

  private fit(): void {
    const { trials, region } = this;
    const sightings = (nth: number): Sighting[] =>
      this.scouts.map((one) => ({
        at: this.coordinatesOf(one.point),
        value: trials.own(one, nth).mean,
        block: one.heat,
      }));
    const costs = sightings(0).map((one) => ({ ...one, block: 0 }));
    const plane = planeThrough(costs, region);
    trials.foresee = plane && ((point) => plane.at(this.coordinatesOf(point)));
    this.objective = plane ?? surfaceNear(costs, region);
    this.requirements = trials.measured().map((nth) => surfaceNear(sightings(nth), region));
  }

  /** Settings that lie these parts of the way from the region's centre to the first generation's safest scout. */
  private ladder(parts: readonly number[]): Point[] {
    const { trials } = this;
    const miss = (one: Candidate): number => Math.max(...trials.measured().map((nth) => trials.own(one, nth).mean));
    // Of those that seem equally safe, the dearest is likeliest to be.
    const [safest] = this.scouts
      .filter(({ heat }) => heat === FIRST_HEAT)
      .sort((a, b) => miss(a) - miss(b) || trials.own(b, 0).mean - trials.own(a, 0).mean);
    const end = this.coordinatesOf(safest.point);
    return parts
      .map((part) =>
        this.region.centre.map((from, axis) => trials.space.stepNear(axis, from + part * (end[axis] - from))),
      )
      .filter((point) => trials.allows(point));
  }

  /** Shows that some setting meets the requirements, with few runs, so that there is an answer whatever follows. */
  private async secure(bench: Bench): Promise<void> {
    const { trials } = this;
    const candidates = [...(this.start ? [this.start] : []), ...this.ladder(RUNGS.slice(1))].map((point) =>
      trials.at(point),
    );
    const allowance = Math.max(LEAST_TO_SECURE, trials.left / 25);
    const secured = await new Selection(trials, candidates, false).secure(bench, allowance);
    const before = this.secured.at(-1);
    if (secured && !(before && trials.own(before, 0).mean < trials.own(secured, 0).mean)) this.secured.push(secured);
  }

  /** The surfaces may all be a little too high or too low, so these are the best at several distances from the frontier. */
  private finalists(): Guess[] {
    const guesses = [
      ...new Map(
        [0.7, 1.1].flatMap((spread) => this.guesses(spread, 4 * GUESSES)).map((one) => [one.point.join(), one]),
      ).values(),
    ];
    const chosen = new Set<Guess>();
    const share = Math.min(1, this.trials.left / RUNS_FOR_ALL_BANDS);
    for (const [limit, count] of BANDS)
      for (const one of this.best(guesses, limit)
        .filter((guess) => !chosen.has(guess))
        .slice(0, Math.ceil(share * count)))
        chosen.add(one);
    return [...chosen];
  }
}
