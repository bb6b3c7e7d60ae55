import jstat from 'jstat';
import { exp } from '../random/portable-math.js';
import { type Estimate, Z } from './intervals.js';
import { Moments } from './moments.js';

/** Games that share their luck, and so are not independent: for each pair, what the first scored of how many. */
export type Cluster = (visit: (first: number, second: number, score: number, games: number) => void) => void;

const TOLERANCE = 1e-11;
const MOST_STEPS = 200;

const chanceOf = (lead: number): number => 1 / (1 + exp(-lead));
const square = (size: number, fill = 0): number[][] =>
  Array.from({ length: size }, () => new Array<number>(size).fill(fill));
const times = (matrix: readonly number[][], vector: readonly number[]): number[] =>
  matrix.map((row) => row.reduce((sum, value, nth) => sum + value * vector[nth], 0));

/** For each player, what it scored less what the strengths lead one to expect. */
function surprise(strengths: readonly number[], cluster: Cluster): number[] {
  const sums = strengths.map(() => 0);
  cluster((first, second, score, games) => {
    const excess = score - games * chanceOf(strengths[first] - strengths[second]);
    sums[first] += excess;
    sums[second] -= excess;
  });
  return sums;
}

/** The inverse of the information, for strengths whose mean is held at 0. */
function covariance(strengths: readonly number[], all: Cluster): number[][] {
  const size = strengths.length;
  const information = square(size, 1 / size);
  all((first, second, _score, games) => {
    const chance = chanceOf(strengths[first] - strengths[second]);
    const weight = games * chance * (1 - chance);
    information[first][first] += weight;
    information[second][second] += weight;
    information[first][second] -= weight;
    information[second][first] -= weight;
  });
  return jstat.inv(information).map((row) => row.map((value) => value - 1 / size));
}

/**
 * Bradley and Terry's strengths, as log-odds with a mean of 0, by Newton's method. Each player is also given one drawn
 * game, shared among its opponents, so that one that wins or loses everything has a finite strength. An interval uses
 * the larger of two errors: the model's, and the one that the spread between `clusters` shows (a sandwich estimate).
 */
export function bradleyTerry(size: number, clusters: readonly Cluster[]): Estimate[] {
  const [scores, played] = [square(size, 0.5 / (size - 1)), square(size, 1 / (size - 1))];
  for (const cluster of clusters) {
    cluster((first, second, score, games) => {
      const [low, high] = first < second ? [first, second] : [second, first];
      scores[low][high] += first < second ? score : games - score;
      played[low][high] += games;
    });
  }
  const all: Cluster = (visit) => {
    for (let low = 0; low < size; low++)
      for (let high = low + 1; high < size; high++) visit(low, high, scores[low][high], played[low][high]);
  };
  let strengths = new Array<number>(size).fill(0);
  for (let steps = 0, longest = Infinity; longest > TOLERANCE && steps < MOST_STEPS; steps++) {
    const step = times(covariance(strengths, all), surprise(strengths, all));
    longest = Math.max(...step.map(Math.abs));
    // A long step can overshoot where some results are one-sided.
    strengths = strengths.map((strength, nth) => strength + step[nth] / Math.max(1, longest));
  }
  const inverse = covariance(strengths, all);
  const influences = strengths.map(() => new Moments());
  for (const cluster of clusters)
    for (const [nth, value] of times(inverse, surprise(strengths, cluster)).entries()) influences[nth].add(value);
  return strengths.map((value, nth) => {
    const observed = (influences[nth].sd ?? 0) * Math.sqrt(clusters.length);
    const half = Z * Math.max(observed, Math.sqrt(inverse[nth][nth]));
    return { value, interval: [value - half, value + half] };
  });
}
