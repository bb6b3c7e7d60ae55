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
  expect(Object.keys(outcomeOf({ plant: { stores } }, { tally() {}, share() {} }))).toHaveLength(12 * 112);
});

test.each([
  [{ title: 3 }, /title must be a text/],
  [{ labels: { n: null } }, /label of "n" must be a text/],
  [{ ranges: { m: {} } }, /ranges has no "m"; it takes n, list, kind, on/],
  [{ ranges: { n: [1, 5] } }, /range of n takes an object with named fields \(min, max, step\)/],
  [{ ranges: { n: { min: 2, max: 2 } } }, /max must be above min \(2\)/],
  [{ ranges: { n: { step: 0 } } }, /step must be a finite number above 0/],
  [{ ranges: { n: { min: 3 } } }, /default of n must be a number from 3, not 2/],
  [{ ranges: { n: { min: 1, step: 2 } } }, /default of n must be a number from 1 in steps of 2, not 2/],
  [
    { ranges: { n: { max: 2 } }, scenarios: { big: { n: 3 } } },
    /n in the scenario "big" must be a number up to 2, not 3/,
  ],
  [{ ranges: { list: { max: 0.2 } } }, /default of list must be a number up to 0.2, not 0.3/],
  [{ ranges: { kind: { min: 1 } } }, /a list of the texts to choose from/],
  [{ ranges: { kind: ['b'] } }, /default of kind must be one of "b", not "a"/],
  [{ ranges: { on: {} } }, /a boolean has no range/],
])('the words and ranges of a page are checked: %j', (fields, message) => {
  const model = { parameters: { n: 2, list: [0.1, 0.3], kind: 'a', on: true }, run: () => ({}) };
  expect(() => defineModel({ ...model, ...fields })).toThrow(message);
  expect(defineModel({ ...model, ranges: { list: { min: 0, max: 0.3, step: 0.1 } } }).parameters.n).toBe(2);
});
