// Counts how often optimise finds the very best rota for a model with no chance in it.
import { defineModel, Simulation } from '#src/index';
import { optimise } from './in-process.js';
import { upTo } from './known-problems.js';
import { report } from './measure.js';

const SEEDS = Number(process.env.SEEDS ?? 100);
const MOST = 10;

/**
 * Shifts of some length, one from each period on, that must cover what each period needs.
 * @param {number} seed @param {number} shifts @param {{ paid?: boolean, boolean?: boolean }} kind
 */
function coverProblem(seed, shifts, { paid = false, boolean = false }) {
  const random = new Simulation({ seed }).random('cover');
  /** @param {number} min @param {number} max */
  const draw = (min, max) => random.integer({ min, max }).sample();
  const length = draw(2, 3);
  const needs = upTo(2, shifts + length).map(() => draw(0, 9));
  const pay = upTo(1, shifts).map(() => (paid ? draw(4, 9) : 1));
  /** @param {readonly number[]} roster @param {number} period */
  const shortIn = (roster, period) =>
    Math.max(0, needs[period] - roster.slice(Math.max(0, period - length + 1), period + 1).reduce((a, b) => a + b, 0));
  /** @param {readonly number[]} roster */
  const costOf = (roster) => roster.reduce((sum, count, nth) => sum + count * pay[nth], 0);
  /** Tries every rota that leaves no earlier period short, and could beat the best so far. @param {number[]} chosen @returns {number} */
  const optimum = (chosen = [], best = Infinity) => {
    if (costOf(chosen) >= best || chosen.some((_, period) => shortIn(chosen, period) > 0)) return best;
    if (chosen.length === shifts) return needs.some((_, period) => shortIn(chosen, period) > 0) ? best : costOf(chosen);
    return upTo(0, MOST).reduce((found, count) => optimum([...chosen, count], found), best);
  };
  const model = defineModel({
    parameters: { roster: pay.map(() => 0) },
    run(_sim, { roster }) {
      const short = needs.reduce((sum, _, period) => sum + shortIn(roster, period), 0);
      return { cost: costOf(roster), short, covered: short === 0 };
    },
  });
  const options = {
    set: { roster: `[${pay.map(() => `0..${MOST}`)}]` },
    minimise: paid ? 'cost' : 'roster',
    require: boolean ? 'covered>=1' : 'short<=0',
  };
  return { model, options, least: optimum() };
}

export default async function covers() {
  /** @type {[string, number, { paid?: boolean, boolean?: boolean }][]} */
  const kinds = [
    ['4 shifts', 4, {}],
    ['7 shifts', 7, {}],
    ['7 shifts that differ in pay', 7, { paid: true }],
    ['7 shifts, told only whether all is covered', 7, { boolean: true }],
  ];
  for (const [name, shifts, kind] of kinds) {
    let [right, runs] = [0, 0];
    for (const seed of upTo(1001, 1000 + SEEDS)) {
      const { model, options, least } = coverProblem(seed, shifts, kind);
      const { json } = await optimise(model, { ...options, seed });
      right += Number(json.objective === least);
      runs += json.runs;
    }
    report(name, `the optimum in ${right} of ${SEEDS}, with ${Math.round(runs / SEEDS)} runs`);
  }
}
