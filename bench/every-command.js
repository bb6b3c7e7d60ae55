// Every command that ends by itself, on a small input and on a large one.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Resource, Simulation } from 'sandtable';
import { logText, PROCESSES, runProcess } from './known-processes.js';
import { report, sandtable, scratch, sideBySide } from './measure.js';

const LAB = `import { defineModel, Resource, Table } from 'sandtable';
export default defineModel({
  parameters: { benches: 9, pace: 1, days: 7 },
  data: { log: './samples.csv' },
  observed: { tests: { data: 'log', times: { came: 'Received', began: 'Started', ended: 'Reported' } } },
  unit: 'minutes',
  run(sim, { benches, pace, days }, { log }) {
    const lab = new Resource(sim, { name: 'benches', capacity: benches });
    const work = sim.random('work').empirical({ values: log.durations('Started', 'Reported') });
    const tests = new Table(sim, { name: 'tests' });
    sim.arrivals(sim.random('samples').arrivalsLike(log, 'Received'), function* sample() {
      const came = sim.now;
      yield* lab.acquire();
      const began = sim.now;
      yield* sim.holdFor(work.sample() / pace);
      tests.add({ came, began, ended: sim.now });
    });
    sim.run({ until: sim.now + 1440 * days });
    return { wait: lab.statistics().wait.mean };
  },
});`;

/** The log of a laboratory that gets 400 samples a day. @param {number} rows */
function samples(rows) {
  const sim = new Simulation({ seed: 1 });
  const [lab, work] = [new Resource(sim, { capacity: 9 }), sim.random('work').lognormal({ mean: 25, sd: 15 })];
  const stamp = () => new Date(Date.UTC(2031, 0, 6) + 60_000 * sim.now).toISOString().slice(0, 19).replace('T', ' ');
  const lines = ['Sample,Ward,Received,Started,Reported'];
  function* sample(/** @type {number} */ number) {
    const received = stamp();
    yield* lab.acquire();
    const started = stamp();
    yield* sim.holdFor(work.sample());
    lines.push([number, `ward ${number % 12}`, received, started, stamp()].join());
  }
  sim.arrivals(sim.random('gaps').exponential({ mean: 3.6 }), sample, { limit: rows });
  sim.run();
  return lines.join('\n');
}

const SIZES = {
  small: { rows: 3000, days: 2, games: 100, board: '8x8', map: '6x12', blocks: 10 },
  large: { rows: 300_000, days: 200, games: 10_000, board: '64x64', map: '300x300', blocks: 9000 },
};

/** Some commands read what an earlier one wrote. @param {(typeof SIZES)['small']} size */
const commands = ({ days, games, board, map, blocks }) => ({
  run: 'run lab.js',
  'run --out': 'run lab.js --out out',
  'run --precision': 'run lab.js --precision wait=1%',
  'run --log': `run lab.js --set days=${days} --log lab.jsonl`,
  'run --trace': `run lab.js --set days=${days} --trace`,
  'view --export': 'view lab.jsonl --export lab.html',
  compare: 'compare lab.js --set benches=9,10,11',
  optimise: 'optimise lab.js --set benches=8..16 --minimise benches --require wait<=1',
  sensitivity: 'sensitivity lab.js',
  'sensitivity --resample': 'sensitivity lab.js --resample log',
  validate: 'validate lab.js',
  calibrate: 'calibrate lab.js --set benches=8..12',
  'app --export': 'app lab.js --export app.html',
  fit: 'fit samples.csv --from Started --to Reported',
  'fit --by': 'fit samples.csv --from Started --to Reported --by Ward',
  'fit --gaps': 'fit samples.csv --gaps Received',
  discover: 'discover steps.csv --out out',
  'war board': `war board --size ${board} --save big.board`,
  'war play': 'war play --board big.board --log war.jsonl',
  'war arena': `war arena rush blitz champion --games ${games}`,
  'war tournament': `war tournament rush blitz champion --games ${games / 10}`,
  'war studio --export': 'war studio --board big.board --export studio.html',
  'zombies map': `zombies map --size ${map} --blocks ${blocks} --save map.txt`,
  'zombies distances': 'zombies distances map.txt',
  'zombies play': 'zombies play --load map.txt --pr 5% --log zombies.jsonl',
  'zombies sweep': `zombies sweep --k 2,4,6 --runs ${games}`,
});

/** A command that takes more seconds than this is timed only once. */
const LONG = 20;
const UNSEEDED = /^(view|war studio|zombies distances)/;

export default function everyCommand() {
  writeFileSync(join(scratch, 'lab.js'), LAB);
  const [known] = Object.values(PROCESSES);
  for (const [name, size] of Object.entries(SIZES)) {
    writeFileSync(join(scratch, 'samples.csv'), samples(size.rows));
    writeFileSync(join(scratch, 'steps.csv'), logText(runProcess(known, { seed: 1, cases: size.rows / 3 }).rows));
    for (const [label, line] of Object.entries(commands(size))) {
      const once = () => {
        rmSync(join(scratch, 'out'), { recursive: true, force: true });
        return sandtable(UNSEEDED.test(line) ? line : `${line} --seed 1`).seconds;
      };
      const first = once();
      const best = first > LONG ? first : Math.min(first, ...sideBySide([once], 2));
      report(`${label}, ${name}`, `${best.toFixed(2)} s`);
    }
  }
}
