import { mean, sampleStandardDeviation } from 'simple-statistics';
import { expect } from 'vitest';

/** The tolerance of every statistical test, in standard errors. A correct model misses it 1 time in 16,000. */
export const SIGMAS = 4;

export function expectRate(successes: number, trials: number, chance: number, slack = 0) {
  const tolerance = SIGMAS * Math.sqrt((chance * (1 - chance)) / trials) + slack;
  expect(Math.abs(successes / trials - chance), `${successes}/${trials} against ${chance}`).toBeLessThanOrEqual(
    tolerance,
  );
}

/** `slack` allows for the rounding of a published figure. */
export function expectMean(values: number[], expected: number, slack = 0) {
  const tolerance = (SIGMAS * sampleStandardDeviation(values)) / Math.sqrt(values.length) + slack;
  expect(Math.abs(mean(values) - expected), `${mean(values)} against ${expected}`).toBeLessThanOrEqual(tolerance);
}

export const range = (count: number) => Array.from({ length: count }, (_, index) => index);
