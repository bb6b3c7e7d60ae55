// Whether a discovered model gives the right answers to what-ifs, how it scores on public logs, and what discovery costs.
// The public logs are read from the folder that EVENT_LOGS names. See docs/reference/accuracy.md for their sources.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { runExperiment } from 'sandtable/experiment';
import { mean } from 'simple-statistics';
import { modelFiles } from '#src/discovery/model-files';
import { processOf } from '#src/discovery/process';
import { readProcessLog } from '#src/discovery/read-log';
import { rolesIn } from '#src/discovery/report';
import { readDataFile } from '#src/node/files/read-data';
import { logText, PROCESSES, runProcess } from './known-processes.js';
import { distances } from './log-distances.js';
import { report, scratch } from './measure.js';

const CASES = Number(process.env.CASES ?? 10_000);
const LOGS = Number(process.env.LOGS ?? 3);
/** The least published figure in each cell, and the NGD of drawing training cases at random. */
const PUBLISHED = {
  loan: { best: [0.057, 2.48, 0.21, 1.33, 1.32], baseline: 0.066 },
  purchasing: { best: [0.2, 1044, 0.83, 647, 475], baseline: 0.246 },
  'bpi-2012-w': { best: [0.15, 46.2, 1.72, 38.2, 73], baseline: 0.182 },
};

/** @param {string} file */
const logIn = async (file) =>
  readProcessLog(
    /** @type {import('#src/model/data/raw-table').RawTable} */ ((await readDataFile(file, {})).content),
    {},
  );

/** Discovers a model, without its validation. @param {string} file */
async function discovered(file) {
  const [found, folder] = [processOf(await logIn(file)), join(scratch, 'model')];
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries({ ...modelFiles(found), 'events.csv': 'case,activity,start,end\n' }))
    writeFileSync(join(folder, name), text);
  return { model: join(folder, 'model.ts'), roles: rolesIn(found), queueShare: found.timeSpent.queue.value };
}

export async function whatIfs() {
  const error = (/** @type {number} */ found, /** @type {number} */ truth) =>
    `${(100 * (found / truth - 1)).toFixed(0)}%`;
  for (const [place, [name, known]] of Object.entries(PROCESSES).entries()) {
    if (!name.includes(process.env.ONLY ?? '')) continue;
    const [base, more, less] = [{}, { extra: known.bottleneck }, { demand: 0.8 }].map((change) =>
      mean(
        Array.from(
          { length: 30 },
          (_, nth) => runProcess(known, { seed: 1000 + nth, cases: CASES, ...change }).cycleTime,
        ),
      ),
    );
    report(
      name,
      `${base.toFixed(2)} h; ${(more - base).toFixed(2)} with one more person, ${(less - base).toFixed(2)} with less demand`,
    );
    for (let seed = 1; seed <= LOGS; seed++) {
      const { rows, cycleTime } = runProcess(known, { seed: 10 * place + seed, cases: CASES });
      writeFileSync(join(scratch, 'log.csv'), logText(rows));
      const { model, roles, queueShare } = await discovered(join(scratch, 'log.csv'));
      const twins = Object.values(known.roles).map(({ count, does }) =>
        roles.find((role) => role.count === count && String(role.activities.toSorted()) === String(does.toSorted())),
      );
      const { parameter, count } = twins[Object.keys(known.roles).indexOf(known.bottleneck)] ?? roles[0];
      const found = [];
      for (const set of [{}, { [parameter]: count + 1 }, { demand: 0.8 }])
        found.push(
          Number((await runExperiment({ model, set, runs: 30, seed: 1 })).settings[0].measures['cycleTime.mean'].mean),
        );
      const errors = [
        error(found[0], base),
        error(found[1] - found[0], more - base),
        error(found[2] - found[0], less - base),
      ];
      const areRight = roles.length === twins.length && twins.every(Boolean);
      report(
        `  log ${seed}, itself ${error(cycleTime, base)} off`,
        `errors ${errors.join(', ')}; roles ${areRight ? 'right' : 'WRONG'}; staff explain ${(100 * queueShare).toFixed(0)}%`,
      );
    }
  }
}

/** The published protocol: start empty at the test log's first time, make as many cases as it has, and average the runs. It has ten, but their mean is too noisy to rank by. */
export async function scores(folder = process.env.EVENT_LOGS) {
  for (const [name, { best, baseline }] of Object.entries(PUBLISHED)) {
    const [train, test] = ['train', 'test'].map((part) => join(folder ?? '', `${name}-${part}.csv.gz`));
    if (!existsSync(train)) return report('public logs', 'skipped: EVENT_LOGS does not name their folder');
    // Discovery counts hours from Monday 5 January 1970.
    const real = (await logIn(test)).traces.map((trace) =>
      trace.map(({ activity, start, end }) => ({ activity, start: start + 96, end: end + 96 })),
    );
    const [first, out] = [real[0][0].start, join(scratch, name)];
    const startDate = new Date(3.6e6 * first).toISOString().slice(0, 19);
    await runExperiment({
      model: (await discovered(train)).model,
      startDate,
      set: { cases: real.length },
      runs: 100,
      seed: 1,
      out,
    });
    /** @type {Map<string, import('./log-distances.js').Cases>} */
    const runs = new Map();
    /** @type {Record<string, string>[]} */
    const rows = Papa.parse(readFileSync(join(out, 'table-events.csv'), 'utf8'), {
      header: true,
      skipEmptyLines: true,
    }).data;
    for (const row of rows) {
      const [cases, midnight] = [runs.get(row.run) ?? [], 24 * Math.floor(first / 24)];
      runs.set(row.run, cases);
      cases[Number(row.case) - 1] ??= [];
      cases[Number(row.case) - 1].push({
        activity: row.activity,
        start: midnight + Number(row.start),
        end: midnight + Number(row.end),
      });
    }
    const all = [...runs.values()].map((cases) => distances(real, cases.filter(Boolean)));
    const cells = best.map((published, nth) => {
      const own = mean(all.map((one) => one[nth]));
      return `${own.toPrecision(3)}${own < published ? '*' : ''}`;
    });
    report(
      `${name}: NGD, AED, CED, RED, CTD (* beats the best)`,
      `${cells.join(' / ')}; the baseline's NGD is ${baseline}`,
    );
  }
}

export default async function discovery() {
  await whatIfs();
  await scores();
}
