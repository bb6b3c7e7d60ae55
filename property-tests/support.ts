import fc from 'fast-check';

const { PROPERTY_SEED = 1, PROPERTY_TIMES = 1 } = process.env;

/** The same cases every time, unless `npm run test:fresh` asks for others, and for more of them. */
export const casesOf = (count) => ({ seed: Number(PROPERTY_SEED), numRuns: count * Number(PROPERTY_TIMES) });

export const holds = (property, count = 200) => fc.assert(property, casesOf(count));

export const seeds = fc.integer({ min: 0, max: 2 ** 31 });
