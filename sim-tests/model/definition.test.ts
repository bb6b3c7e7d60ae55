import { expect, test } from 'vitest';
import { modelSettings } from '../../src/experiment/model-source.js';
import { flagText, splitLists } from '../../src/experiment/text-values.js';
import { defineModel, Simulation, Store } from '../../src/index.js';
import { outcomeOf } from '../../src/model/measures.js';
import { outlineOf } from '../../src/model/model.js';
import { parametersOf } from '../../src/model/parameters.js';

const run = () => ({});
const outline = outlineOf(defineModel({ parameters: { n: 1, roster: [1, 2] }, scenarios: { late: { n: 5 } }, run }));

test('a list is one value, and a list of lists is several', () => {
  expect(modelSettings(outline, { scenario: 'late', set: { roster: [3, 4] } })).toEqual([{ n: 5, roster: [3, 4] }]);
  const settings = modelSettings(outline, { scenario: 'late', set: { n: 2, roster: [[Infinity], []] } });
  expect(JSON.parse(JSON.stringify(settings)).map((one) => parametersOf(one, outline.parameters))).toEqual([
    { n: 2, roster: [Infinity] },
    { n: 2, roster: [] },
  ]);
});

test('any list of texts is read back from its flag', () => {
  const list = ['a', '', ' b, [c] ', '"', "it's", '\n'];
  expect(splitLists('x', `${flagText(list)}, []`)).toEqual([list, []]);
  expect(() => splitLists('x', '[1,2],3')).toThrow(/lists in brackets/);
});

test.each([
  [() => defineModel({ parameters: { a: [1, 'b'] }, run }), /default of a must be .* a list of numbers or of strings/],
  [() => defineModel({ parameters: { a: 1 }, scenarios: { x: { b: 2 } }, run }), /scenario "x" has no "b"; it takes a/],
  [
    () => defineModel({ parameters: { a: [1] }, scenarios: { x: { a: 2 } }, run }),
    /a in the scenario "x" must be a list of numbers/,
  ],
  [() => defineModel({ data: { calls: 3 }, run }), /data file calls must be a path/],
  [() => defineModel({ unit: 'mins', run }), /unit must be one of milliseconds, seconds, minutes/],
  [() => modelSettings(outline, { scenario: 'early' }), /no scenario "early"; it has late/],
  [() => modelSettings(outline, { set: { roster: ['a'] } }), /roster must be a list of numbers/],
])('a mistake is refused: %s', (make, message) => expect(make).toThrow(message));

test('the most whole statistics that ever fitted in 200 measures, at the greatest depth, still do', () => {
  const sim = new Simulation();
  const stores = Array.from({ length: 12 }, () => new Store(sim).statistics());
  expect(Object.keys(outcomeOf({ plant: { stores } }, {}))).toHaveLength(12 * 69);
});
