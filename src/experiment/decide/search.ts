import type { Draws } from '../../random/draws.js';
import { exp, log } from '../../random/portable-math.js';
import type { Bench } from '../lab.js';
import { challengers, type Prospect, ranked } from './ranking.js';
import type { Point, Space } from './space.js';
import { type Candidate, FIRST_RUNS, type Trials } from './trials.js';

/** The shares of the budget for the first, even sample, and for the whole search. */
const SAMPLE_SHARE = 0.08;
const SEARCH_SHARE = 0.55;
const MOST_SAMPLED = 2500;
/** It ends after this many generations in which the lead has not moved by more than a step. */
const PATIENCE = 6;
const MOST_RUNS = 8 * FIRST_RUNS;
const REGIONS = 5;
const REGION_WIDTH = 0.15;
const RETRIED = 4;
const FINALISTS = 24;
const SPARE_ERRORS = [1, 2, 4, 8];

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

/** The best point of each of the best few regions, so that one early leader does not hide a better valley. */
function regionsOf(space: Space, prospects: readonly Prospect[]): Point[] {
  const points = prospects.slice(0, 200).map(({ candidate }) => candidate.point);
  return points
    .filter((point, nth) => points.slice(0, nth).every((better) => space.distance(point, better) > REGION_WIDTH))
    .slice(0, REGIONS);
}

/** A step of any scale from `parent`, or one along the line between two good points, which follows a ridge. */
function offspring({ axes }: Space, parent: Point, elite: readonly Point[], random: Draws): Point {
  const [from, to, along] = [random.pick(elite), random.pick(elite), random.next() < 0.3];
  const [scale, stretch] = [random.next(), 0.5 + 1.5 * random.next()];
  return parent.map((step, axis) => {
    const { steps, ordered } = axes[axis];
    if (!ordered) return random.next() < 0.5 / axes.length ? Math.floor(random.next() * steps.length) : step;
    const width = random.next() < 2 / axes.length + 0.1 ? 1.5 * exp(scale * log(Math.max(1, steps.length / 6))) : 0;
    const move = along ? stretch * (to[axis] - from[axis]) : width * (2 * random.next() - 1);
    return Math.max(0, Math.min(steps.length - 1, Math.round(step + move)));
  });
}

/** An evolutionary search over too many settings to try them all. It gives those that deserve a closer look. */
export async function search(bench: Bench, trials: Trials, random: Draws): Promise<Candidate[]> {
  const { space } = trials;
  const [budget, end] = [trials.left, trials.left * (1 - SEARCH_SHARE)];
  const untried = (points: readonly Point[]): Candidate[] =>
    [...new Set(points.map((point) => trials.at(point)))].filter((one) => one.runs === 0 && !trials.isBarred(one));
  const rank = (reference?: Candidate): Prospect[] =>
    ranked(
      trials,
      trials.tried.filter((one) => one.heat === 0 && !trials.isBarred(one)),
      reference,
    );
  const sampled = Math.min(
    MOST_SAMPLED,
    Math.max(Math.floor((budget * SAMPLE_SHARE) / FIRST_RUNS), 3 + 3 * space.axes.length),
  );
  const brood = Math.min(40, 6 + 4 * space.axes.length);
  const allowed = trials.allowed();
  if (allowed.some((steps) => steps.length === 0)) return [];
  let prospects: Prospect[] = [];
  // Runs that fail can leave a sample with little to go on.
  for (let tries = 0; tries < 20 && prospects.length < sampled / 2; tries++) {
    await trials.advance(bench, untried(evenSample(allowed, sampled, random)), trials.left - end);
    prospects = rank();
  }
  for (let stalled = 0; stalled < PATIENCE + space.axes.length && prospects.length > 0; ) {
    const [leader, regions] = [prospects[0], regionsOf(space, prospects)];
    const elite = prospects.slice(0, 8).map(({ candidate }) => candidate.point);
    const children = Array.from({ length: 5 * brood }, () =>
      offspring(space, random.pick(random.next() < 0.6 ? elite.slice(0, 3) : regions), elite, random),
    );
    const retried = [leader.candidate, ...challengers(trials, prospects, leader, 2)].filter(
      ({ runs }) => runs < MOST_RUNS,
    );
    if (
      !(await trials.advance(
        bench,
        [...retried.slice(0, RETRIED), ...untried(children).slice(0, brood)],
        trials.left - end,
      ))
    )
      break;
    prospects = rank(prospects.slice(0, 8).reduce((a, b) => (b.candidate.runs > a.candidate.runs ? b : a)).candidate);
    const moved = prospects[0]?.candidate.point.some((step, axis) => Math.abs(step - leader.candidate.point[axis]) > 1);
    stalled = moved ? 0 : stalled + 1;
  }
  const [leader] = prospects;
  if (leader === undefined) return [];
  // The leader may only just meet the requirements, so some that meet them with ever more to spare are kept too.
  const spare = ({ scores }: Prospect): number =>
    Math.min(...trials.measured().map((nth) => -scores[nth].mean / scores[nth].error || 0));
  const safe = SPARE_ERRORS.flatMap((errors) => prospects.find((one) => spare(one) >= errors)?.candidate ?? []);
  return [leader.candidate, ...challengers(trials, prospects, leader, 3).slice(0, FINALISTS), ...safe];
}
