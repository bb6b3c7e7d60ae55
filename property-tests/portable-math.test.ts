import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exp, log, log1p } from '../src/random/portable-math.js';
import { casesOf } from './support.js';

test.each([
  ['log', log, fc.double({ min: 0 })],
  ['log', log, fc.double({ min: 0.25, max: 4 })],
  ['log1p', log1p, fc.double({ min: 0 })],
  ['log1p', log1p, fc.double({ min: 0.01, max: 8 })],
  ['exp', exp, fc.double()],
  ['exp', exp, fc.integer({ min: -750_000, max: 750_000 }).map((thousandths) => thousandths / 1000)],
])("%s is within two units in the last place of the engine's own (%#)", (name, own, numbers) => {
  const check = (x) => {
    const expected = Math[name](x);
    if (!Number.isFinite(expected)) expect(own(x)).toBe(expected);
    else expect(Math.abs(own(x) - expected)).toBeLessThanOrEqual(2 * Number.EPSILON * Math.abs(expected) + 5e-324);
  };
  fc.assert(fc.property(numbers, check), casesOf(3000));
});
