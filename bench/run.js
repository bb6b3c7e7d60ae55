// npm run bench [-- SECTION...]
import { availableParallelism, cpus } from 'node:os';
import transpile from '../scripts/transpile.js';
import { report } from './measure.js';
import { paceText } from './pace.js';

const SECTIONS = [
  'queueing',
  'commands',
  'every-command',
  'pools',
  'grids',
  'movement',
  'growth',
  'short-cuts',
  'zombies',
  'war',
  'ladder',
  'viewer',
  'flow',
  'pages',
  'queue',
  'decisions',
  'luck',
  'luck-cost',
  'rotas',
  'covers',
  'resampling',
  'validation',
  'discovery',
  'discovery-cost',
  'coverage',
  'data',
  'fit',
];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : SECTIONS;
const unknown = chosen.find((name) => !SECTIONS.includes(name));
if (unknown !== undefined) {
  console.error(`error: no section "${unknown}"; there are ${SECTIONS.join(', ')}`);
  process.exit(2);
}
await transpile();
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  await (await import(`./${name}.js`)).default();
  report('the fixed loop', paceText());
}
