import jstat from 'jstat';
import { mean, standardDeviation } from 'simple-statistics';
import { dot, leastSquares } from '../../stats/least-squares.js';

/** A figure that the model is to match. */
export interface Target {
  readonly name: string;
  readonly value: number;
  /** It is matched by the logarithm of itself plus this. Null if it is matched as it is. */
  readonly offset: number | null;
  /** The least standard deviation that it is taken to have, however little the runs vary. */
  readonly blur: number;
  /** How many runs' worth of chance it stands for. */
  readonly weight: number;
}

/** A run: where its inputs lie, and its value of each target. */
export interface Result {
  readonly place: readonly number[];
  readonly values: readonly number[];
}

/** The correlations between targets are shrunk by this share, since some targets nearly repeat others. */
const SHRINKAGE = 0.02;

/** The terms of a quadratic in some coordinates, which are first put on the scale of `places`. */
export function termsFor(places: readonly (readonly number[])[]): (place: readonly number[]) => number[] {
  const columns = places[0].map((_, axis) => places.map((place) => place[axis]));
  const [centres, widths] = [columns.map((own) => mean(own)), columns.map((own) => standardDeviation(own) || 1)];
  return (place) => {
    const scaled = place.map((value, axis) => (value - centres[axis]) / widths[axis]);
    return [1, ...scaled, ...scaled.flatMap((value, axis) => scaled.slice(axis).map((other) => value * other))];
  };
}

/**
 * How far the targets lie from what the model gives at any place near some runs. Each target's mean is a quadratic that is
 * fitted to the runs, and the runs' scatter about those gives the chance in the targets.
 */
export class Mismatch {
  private readonly terms: ReturnType<typeof termsFor>;
  private readonly coefficients: Float64Array[];
  private readonly areLogarithms: boolean[];
  private readonly goals: number[];
  private readonly inverse: number[][];

  constructor(
    private readonly targets: readonly Target[],
    results: readonly Result[],
  ) {
    this.terms = termsFor(results.map(({ place }) => place));
    const features = results.map(({ place }) => this.terms(place));
    const degrees = Math.max(1, results.length - features[0].length);
    const fits = targets.map(({ offset, value: goal, blur, weight }, nth) => {
      const isLogarithm = offset !== null && results.every(({ values }) => values[nth] >= 0);
      const scaled = (value: number): number => (isLogarithm ? Math.log(value + offset) : value);
      const observations = results.map(({ values }, run) => ({
        features: features[run],
        value: scaled(values[nth]),
        weight: 1,
      }));
      const coefficients = leastSquares(
        observations,
        features[0].map(() => 1e-6),
      );
      const errors = observations.map(({ value }, run) => value - dot(features[run], coefficients));
      // The mean of the logarithms is less than the logarithm of the mean, by this much (Duan's smearing).
      if (isLogarithm) coefficients[0] += Math.log(mean(errors.map(Math.exp)));
      return {
        coefficients,
        isLogarithm,
        errors: errors.map((error) => error / Math.sqrt(weight)),
        goal: scaled(goal),
        least: (scaled(goal + blur) - scaled(goal)) ** 2,
      };
    });
    const covariance = fits.map((one) =>
      fits.map(
        (other) =>
          (dot(one.errors, other.errors) / degrees) * (one === other ? 1 : 1 - SHRINKAGE) +
          (one === other ? one.least : 0),
      ),
    );
    this.inverse = fits.length > 1 ? jstat.inv(covariance) : [[1 / covariance[0][0]]];
    this.coefficients = fits.map(({ coefficients }) => coefficients);
    this.goals = fits.map(({ goal }) => goal);
    this.areLogarithms = fits.map(({ isLogarithm }) => isLogarithm);
  }

  /** The squared Mahalanobis distance of the targets. At the true inputs it is chi-squared, with a degree for each target. */
  at(place: readonly number[]): number {
    const terms = this.terms(place);
    const gaps = this.coefficients.map((own, nth) => dot(terms, own) - this.goals[nth]);
    return dot(
      gaps,
      this.inverse.map((row) => dot(row, gaps)),
    );
  }

  /** The mean that the model gives for each target. */
  figuresAt(place: readonly number[]): number[] {
    const terms = this.terms(place);
    return this.coefficients.map((own, nth) =>
      this.areLogarithms[nth] ? Math.exp(dot(terms, own)) - (this.targets[nth].offset as number) : dot(terms, own),
    );
  }
}
