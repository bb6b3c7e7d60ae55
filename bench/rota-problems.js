// Rotas with about a million settings each, whose true service level is known.
import { factorial, sum } from 'simple-statistics';
import { defineModel, ratio } from '#src/index';
import { erlangShare, upTo } from './known-problems.js';

/**
 * @typedef {object} Rota
 * @property {number[]} loads the mean number of calls in progress, in each hour
 * @property {number[][]} shifts each one's first hour, length, cost, and least and greatest count
 * @property {number} target
 * @property {number} shared the sd of an hour's share in one run, which is the same luck for every setting
 * @property {number} own the sd of a day's share that common seeds do nothing against
 */

const DAY = [2, 4, 8, 11, 12, 11, 9, 10, 11, 10, 8, 6, 5, 4, 3, 2];

/** Seven shifts. A day's service level is that of Erlang's C formula, hour by hour. @type {Record<string, Rota>} */
export const ROTAS = {
  'long and short shifts': {
    loads: DAY,
    shifts: [
      [0, 8, 8, 2, 10],
      [2, 8, 8, 0, 7],
      [4, 8, 8, 0, 6],
      [6, 8, 8.4, 0, 6],
      [8, 8, 9, 2, 8],
      [2, 4, 4.4, 0, 6],
      [7, 4, 4.4, 0, 6],
    ],
    target: 0.8,
    shared: 0.18,
    own: 0.015,
  },
  'seven like shifts': {
    loads: DAY.slice(0, 14),
    shifts: upTo(0, 6).map((start) => [start, 8, 8, ...(start % 6 === 0 ? [2, 9] : [0, 6])]),
    target: 0.8,
    shared: 0.18,
    own: 0.015,
  },
  'a large centre with two peaks': {
    loads: [8, 16, 28, 34, 30, 22, 20, 26, 33, 30, 20, 12],
    shifts: [
      [0, 6, 6, 12, 19],
      [1, 4, 4.2, 10, 17],
      [2, 8, 7.6, 4, 11],
      [3, 6, 6, 0, 6],
      [4, 8, 8, 4, 10],
      [6, 6, 6.3, 6, 12],
      [7, 4, 4.5, 6, 12],
    ],
    target: 0.9,
    shared: 0.2,
    own: 0.01,
  },
  'noise that common seeds do not help': {
    loads: DAY.map((load) => 0.7 * load),
    shifts: [
      [0, 8, 8, 1, 8],
      [2, 8, 8, 0, 7],
      [4, 8, 8, 0, 7],
      [6, 6, 6.3, 0, 6],
      [8, 8, 9, 1, 7],
      [2, 4, 4.4, 0, 6],
      [10, 5, 5.5, 0, 6],
    ],
    target: 0.8,
    shared: 0.05,
    own: 0.05,
  },
};

/**
 * @param {number[][]} ranges each shift's least and greatest count
 * @param {number} target
 * @param {(roster: readonly number[]) => number} service
 * @param {(roster: readonly number[]) => number} cost
 */
function problemOf(ranges, target, service, cost) {
  /** The least cost that meets the target, by trying every setting that could beat the best so far. @param {number[]} chosen @returns {number} */
  const optimum = (chosen = [], best = Infinity) => {
    if (cost(chosen) >= best) return best;
    if (chosen.length === ranges.length) return service(chosen) >= target ? cost(chosen) : best;
    const [least, most] = ranges[chosen.length];
    return upTo(least, most).reduce((found, count) => optimum([...chosen, count], found), best);
  };
  const set = { roster: `[${ranges.map((range) => range.join('..'))}]` };
  return { options: { set, minimise: 'cost', require: `inTime>=${target}` }, target, service, cost, optimum };
}

/** @param {Rota} rota */
export function rotaProblem({ loads, shifts, target, shared, own }) {
  const shares = loads.map((load) => upTo(0, 120).map((agents) => Math.max(0, erlangShare(agents, load))));
  const atWork = loads.map((_, hour) =>
    [...shifts.keys()].filter((nth) => hour >= shifts[nth][0] && hour < shifts[nth][0] + shifts[nth][1]),
  );
  const calls = sum(loads);
  /** @param {readonly number[]} roster @param {number} hour */
  const shareIn = (roster, hour) => shares[hour][atWork[hour].reduce((agents, nth) => agents + roster[nth], 0)];
  /** @param {readonly number[]} roster */
  const service = (roster) => loads.reduce((total, load, hour) => total + load * shareIn(roster, hour), 0) / calls;
  /** @param {readonly number[]} roster */
  const cost = (roster) => roster.reduce((total, count, nth) => total + count * shifts[nth][2], 0);
  const model = defineModel({
    parameters: { roster: shifts.map(() => 0) },
    run(sim, { roster }) {
      const luck = sim.random('hours').normal({ mean: 0, sd: shared });
      // An hour's share varies most when it is near a half.
      const answered = loads.map((load, hour) => {
        const share = shareIn(roster, hour);
        return load * (share + 2 * Math.sqrt(share * (1 - share)) * luck.sample());
      });
      const noise = sim.random(roster.join()).normal({ mean: 0, sd: own }).sample();
      return { cost: cost(roster), inTime: ratio(sum(answered) + calls * noise, calls) };
    },
  });
  const ranges = shifts.map((shift) => shift.slice(3));
  return { model, ...problemOf(ranges, target, service, cost) };
}

/** @param {number} count @param {number} mean */
const chanceOf = (count, mean) => (Math.exp(-mean) * mean ** count) / factorial(count);

/** Five shifts, in which each person serves one job of a Poisson number. With a high target, few runs have any shortfall. @param {number} target */
export function jobsProblem(target) {
  const [means, pay] = [
    [3, 7, 9, 5, 2],
    [1, 1, 1.5, 2, 3],
  ];
  const served = means.map((mean) =>
    upTo(0, 14).map((staff) => sum(upTo(1, 60).map((jobs) => Math.min(jobs, staff) * chanceOf(jobs, mean)))),
  );
  /** @param {readonly number[]} roster */
  const service = (roster) => roster.reduce((total, staff, nth) => total + served[nth][staff], 0) / sum(means);
  /** @param {readonly number[]} roster */
  const cost = (roster) => roster.reduce((total, staff, nth) => total + staff * pay[nth], 0);
  const model = defineModel({
    parameters: { roster: means.map(() => 0) },
    run(sim, { roster }) {
      const jobs = means.map((mean, nth) => sim.random(`shift ${nth}`).poisson({ mean }).sample());
      return {
        cost: cost(roster),
        inTime: ratio(sum(jobs.map((count, nth) => Math.min(count, roster[nth]))), sum(jobs)),
      };
    },
  });
  return {
    model,
    ...problemOf(
      means.map(() => [0, 14]),
      target,
      service,
      cost,
    ),
  };
}
