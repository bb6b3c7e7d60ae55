// Counts how often optimise finds a rota that truly meets its target, and is near the cheapest.
import { optimise } from './in-process.js';
import { upTo } from './known-problems.js';
import { report } from './measure.js';
import { jobsProblem, ROTAS, rotaProblem } from './rota-problems.js';

const SEEDS = Number(process.env.SEEDS ?? 100);

export default async function rotas() {
  const problems = {
    ...Object.fromEntries(Object.entries(ROTAS).map(([name, rota]) => [name, rotaProblem(rota)])),
    'Poisson jobs, 90% served': jobsProblem(0.9),
    'Poisson jobs, 98% served': jobsProblem(0.98),
  };
  for (const [name, { model, options, target, service, cost, optimum }] of Object.entries(problems)) {
    const least = optimum();
    const counts = { meets: 0, near: 0, excess: 0, settings: 0 };
    for (const seed of upTo(1001, 1000 + SEEDS)) {
      const { best, settingCount } = (await optimise(model, { ...options, seed })).json;
      const roster = /** @type {number[] | undefined} */ (best?.setting.roster);
      counts.settings = settingCount;
      if (roster === undefined || service(roster) < target) continue;
      counts.meets++;
      counts.near += Number(cost(roster) <= 1.03 * least);
      counts.excess += cost(roster) / least - 1;
    }
    const { meets, near, excess, settings } = counts;
    report(
      `${name}, ${settings} settings`,
      `of ${SEEDS}: ${meets} meet it, ${near} within 3%, on average ${((100 * excess) / meets).toFixed(1)}% over`,
    );
  }
}
