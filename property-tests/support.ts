import fc from 'fast-check';

/** Checks a property on the same cases every time. */
export const holds = (property, numRuns = 200) => fc.assert(property, { seed: 1, numRuns });

export const seeds = fc.integer({ min: 0, max: 2 ** 31 });
