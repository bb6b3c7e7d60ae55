import jstat from 'jstat';
import { extent, quantile } from 'simple-statistics';
import { InputError } from '../../input/input-error.js';
import { countWhile } from '../../log/replay.js';
import type { Draws } from '../../random/draws.js';
import type { Interval } from '../../stats/intervals.js';
import type { Proposer } from '../decide/proposal.js';
import type { Axis, Point } from '../decide/space.js';
import type { Candidate, Trials } from '../decide/trials.js';
import { Mismatch, type Result, type Target } from './mismatch.js';

/** The shares of the budget for the rounds. Each round runs in a smaller region, and the last two decide the answer. */
const ROUNDS = [0.15, 0.12, 0.12, 0.12, 0.19, 0.3];
/** A region is held as this many places that are spread evenly over it. */
const CLOUD = 600;
const SWEEPS = 25;
/** A round keeps at least this share of the region, since its fit can be poor while the region is large. */
const KEPT = 0.2;
/** Heats below this are for other runs. */
const FIRST_HEAT = 10;

/** An input to find. A place has a coordinate for each: its value, or the logarithm of that if its range is wide. */
export class Unknown {
  readonly name: string;
  readonly values: readonly number[];
  readonly marks: readonly number[];
  private readonly isWide: boolean;

  constructor({ steps, item }: Axis) {
    const [name] = Object.keys(steps[0]);
    this.name = item === undefined ? name : `${name}[${item}]`;
    this.values = steps.map((step) => step[name] as number);
    if (!this.values.every(Number.isFinite))
      throw new InputError(`calibrate finds numbers, so ${name} needs one value or a range of numbers`);
    this.isWide = this.values[0] > 0 && this.values[this.values.length - 1] > 3 * this.values[0];
    this.marks = this.isWide ? this.values.map(Math.log) : this.values;
  }

  valueAt(mark: number): number {
    const step = this.marks.indexOf(mark);
    return step >= 0 ? this.values[step] : this.isWide ? Math.exp(mark) : mark;
  }

  /** The step at or below a coordinate, but never the last. */
  stepBelow(mark: number): number {
    return Math.max(
      0,
      Math.min(
        this.marks.length - 1,
        countWhile(this.marks, (one) => one <= mark),
      ) - 1,
    );
  }
}

/** The places that match about as well as the best. */
export interface Region {
  readonly mismatch: Mismatch;
  /** The least mismatch, and where it is. */
  readonly least: number;
  readonly centre: readonly number[];
  readonly cloud: readonly (readonly number[])[];
}

type Place = readonly number[];

/**
 * Moves a cloud until it fills the places within `box` whose mismatch exceeds the least by at most `slack`. A move adds
 * part of the difference of two other places (differential evolution), and so follows a long, thin region.
 */
function settle(
  mismatch: Mismatch,
  start: readonly Place[],
  box: readonly Interval[],
  slack: (least: number, scores: number[]) => number,
  random: Draws,
): Region {
  const inBox = (place: Place): Place =>
    place.map((mark, axis) => Math.max(box[axis][0], Math.min(box[axis][1], mark)));
  let cloud = start.map(inBox).map((place) => ({ place, score: mismatch.at(place) }));
  const first = cloud.map(({ score }) => score);
  let best = cloud[first.indexOf(Math.min(...first))];
  for (let [sweep, settled] = [0, 0]; settled < SWEEPS && sweep < 8 * SWEEPS; sweep++) {
    const goal = best.score + slack(best.score, first);
    const limit = Math.max(
      goal,
      quantile(
        cloud.map(({ score }) => score),
        0.5,
      ),
    );
    if (limit === goal) settled++;
    const kept = cloud.filter(({ score }) => score <= limit);
    cloud = cloud.map((own) => {
      const one = own.score <= limit ? own : random.pick(kept);
      const [a, b, reach] = [random.pick(kept).place, random.pick(kept).place, random.next()];
      const place = inBox(one.place.map((mark, axis) => mark + reach * (a[axis] - b[axis])));
      const moved = { place, score: mismatch.at(place) };
      if (moved.score < best.score) best = moved;
      return moved.score <= limit ? moved : one;
    });
  }
  return {
    mismatch,
    least: best.score,
    centre: best.place,
    cloud: [best.place, ...cloud.slice(1).map(({ place }) => place)],
  };
}

/**
 * The optimiser's stage for calibration. Each round makes one run at many settings in the region that is left, each on a
 * seed of its own, and narrows the region by a regression on them. Gives null if too few runs had values.
 */
export function* matcher(
  trials: Trials,
  unknowns: readonly Unknown[],
  read: (candidates: readonly Candidate[]) => { targets: readonly Target[]; values: (readonly number[] | null)[] },
  random: Draws,
): Proposer<Region | null> {
  const budget = trials.left;
  const within95 = jstat.chisquare.inv(0.95, unknowns.length);
  const leastRuns = (unknowns.length + 1) * (unknowns.length + 2);
  let cloud: readonly Place[] = Array.from({ length: CLOUD }, () =>
    unknowns.map(({ marks }) => marks[0] + random.next() * (marks[marks.length - 1] - marks[0])),
  );
  let [region, before, heat]: [Region | null, Candidate[], number] = [null, [], FIRST_HEAT];
  for (const [round, share] of ROUNDS.entries()) {
    // Each run takes a step on either side of its place, so that the fit spans the region even if the steps are coarse.
    const pointNear = (place: Place): Point =>
      unknowns.map((one, axis) =>
        Math.max(
          0,
          Math.min(one.marks.length - 1, one.stepBelow(place[axis]) + random.pick([-1, 0, 0, 0, 1, 1, 1, 2])),
        ),
      );
    const candidates = Array.from({ length: Math.floor(share * budget) }, () =>
      trials.at(pointNear(random.pick(cloud)), heat++),
    );
    yield { candidates, runs: 1 };
    const isLast = round === ROUNDS.length - 1;
    const used = isLast ? [...before, ...candidates] : candidates;
    const { targets, values } = read(used);
    const results = used.flatMap(({ point }, nth): Result[] => {
      const own = values[nth];
      return own ? [{ place: point.map((step, axis) => unknowns[axis].marks[step]), values: own }] : [];
    });
    if (results.length < leastRuns) return region;
    const box = unknowns.map(({ marks }, axis): Interval => {
      const [low, high] = extent(results.map(({ place }) => place[axis]));
      return [Math.max(marks[0], low - (high - low) / 4), Math.min(marks[marks.length - 1], high + (high - low) / 4)];
    });
    // If even the best place fits worse than chance allows, the model is somewhat wrong, and the region grows in step.
    const width = (least: number): number => within95 * Math.max(1, least / targets.length);
    const slack = (least: number, scores: number[]): number =>
      isLast ? width(least) : Math.max(2 * width(least), quantile(scores, KEPT) - least);
    region = settle(new Mismatch(targets, results), cloud, box, slack, random);
    [cloud, before] = [region.cloud, candidates];
  }
  return region;
}
