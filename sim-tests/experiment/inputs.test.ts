import { cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runExperiment } from 'sandtable/experiment';
import { expect, test } from 'vitest';
import { modelSource, ROOT, workspace } from '../support/cli.js';
import { project } from '../support/project.js';

const RUN = 'run m.ts --runs 4 --seed 1 --workers 1 --out out';
const meanOf = (result) => result.settings[0].measures.x.mean;

/** Leaves a finished folder as an interruption would. */
function halve(space) {
  const kept = `${space.read('out/journal.jsonl').split('\n').slice(0, 2).join('\n')}\n`;
  space.write('out/journal.jsonl', kept);
  return kept;
}

test.each([
  ['in each run', modelSource("return { x: Number(fs.readFileSync('n.txt', 'utf8')) };")],
  [
    'once, beside it',
    modelSource(
      'return { x };',
      '{}',
      "const x = Number(await fs.promises.readFile(new URL('n.txt', import.meta.url)));",
    ),
  ],
])('a data file that a model reads %s is part of the experiment', async (_, source) => {
  const space = workspace({ 'm.ts': source, 'n.txt': '5' });
  await space.result(RUN);
  const kept = halve(space);
  space.write('n.txt', '50');
  await space.refuses(RUN, /different experiment, with another version of n\.txt;/);
  expect(space.read('out/journal.jsonl')).toBe(kept);
  space.write('n.txt', '5');
  const { stdout, stderr } = await space.execute(`${RUN} --json`);
  expect([meanOf(JSON.parse(stdout)), stderr]).toEqual([
    5,
    expect.stringMatching(/2 of the 4 runs come from the checkpoint/),
  ]);
});

test('a finished folder says that its results are old, and notices an optional file that has appeared', async () => {
  const space = workspace({
    'm.ts': modelSource("return { x: fs.existsSync('n.txt') ? +fs.readFileSync('n.txt') : 5 };"),
  });
  await space.result(RUN);
  space.write(
    'out/experiment.json',
    space.read('out/experiment.json').replace(/"sandtable":"[^"]*"/, '"sandtable":"0.0.9"'),
  );
  expect((await space.execute(RUN)).stderr).toMatch(
    /all 4 runs come from the checkpoint.*warning: .*begun with Sandtable 0\.0\.9/s,
  );
  space.write('n.txt', '50');
  await space.refuses(RUN, /another version of n\.txt/);
});

test('data that changes under a running experiment stops it, but files that the model writes itself do not', async () => {
  const space = workspace({
    'n.txt': '5',
    'm.ts': modelSource(
      `const x = +fs.readFileSync('n.txt'); exec('echo 50 > n.txt'); while (+fs.readFileSync('n.txt') === 5); return { x };`,
      '{}',
      "import { exec } from 'node:child_process';",
    ),
    'own.ts': modelSource("fs.writeFileSync('own.txt', String(sim.seed)); return { x: +fs.readFileSync('own.txt') };"),
  });
  await space.refuses(RUN, /n\.txt has changed since the experiment began/);
  expect((await space.result('run own.ts --runs 4 --workers 1')).warnings).toEqual([]);
});

test.each([
  ['#rates', 'lib/rates.ts', /source file \(lib\/rates\.ts\)/],
  ['./lib', 'lib/index.mjs', /source file \(lib\/index\.mjs\)/],
  ['rates', 'node_modules/rates/index.js', /the module rates/],
])('a change to the import %s is named', async (specifier, file, message) => {
  const space = workspace({
    'package.json': '{ "imports": { "#rates": "./lib/rates.ts" } }',
    'node_modules/rates/package.json': '{ "type": "module" }',
    'm.ts': modelSource('return { x };', '{}', `import { x } from '${specifier}';`),
    [file]: 'export const x = 5;',
  });
  expect(meanOf(await space.result(RUN))).toBe(5);
  space.write(file, 'export const x = 50;');
  await space.refuses(RUN, message);
});

test.each([
  ['a copy', "fs.copyFileSync('in/n.txt', 'work.txt'); fs.readFileSync('work.txt');", 'in/n.txt', /in\/n\.txt/],
  ['a size', "fs.statSync('in/n.txt');", 'in/n.txt', /in\/n\.txt/],
  ['a flag', "fs.existsSync('in/flag');", 'in/flag', /in\/flag/],
  [
    'a listing',
    "fs.mkdirSync('in', { recursive: true }); fs.readdirSync('in', { recursive: true });",
    'in/deep/new',
    /list of files in in;/,
  ],
])('a change that shows only through %s is named', async (_, use, file, message) => {
  const space = workspace({ 'm.ts': modelSource(`${use} return { x: 1 };`), 'in/n.txt': '5', 'in/deep/old': '' });
  await space.result(RUN);
  space.write(file, '50');
  await space.refuses(RUN, message);
});

test("another program's output is no input, and an input that the model rewrites gets a warning", async () => {
  const body = `execSync('echo ' + sim.seed + ' > solved.txt'); fs.writeFileSync('n.txt', fs.readFileSync('n.txt'));
return { x: +fs.readFileSync('solved.txt') };`;
  const space = workspace({
    'n.txt': '5',
    'm.ts': modelSource(body, '{}', "import { execSync } from 'node:child_process';"),
  });
  expect((await space.result(RUN)).warnings).toEqual([
    expect.stringMatching(/^The model reads and then changes n\.txt,/),
  ]);
});

test('a model that computes an import, or has CommonJS helpers, shares its modules and the library', async () => {
  const space = workspace({
    'package.json': '{ "type": "module" }',
    'rates.ts': 'export const rates = { x: 1 };',
    'policies/a.ts': "import { rates } from '../rates.js'; export const x = await Promise.resolve(() => rates.x);",
    'same.mjs': "export { Interrupt as Theirs } from 'sandtable';",
    'old.cjs': "exports.total = require('./' + 'n.json');",
    'n.json': '2',
    'm.ts': modelSource(
      'return { x: x() + total + Number(Theirs === Interrupt) };',
      '{}',
      `import { rates } from './rates.js'; import { Theirs } from './same.mjs'; import { total } from './old.cjs';
rates.x = 50; const name = 'a'; const { x } = await import(\`./policies/\${name}.ts\`);`,
    ),
  });
  expect(meanOf(await space.result(RUN))).toBe(53);
  space.write('policies/a.ts', 'export const x = () => 0;');
  await space.refuses(RUN, /another version of a source file \(policies.a\.ts/);
});

test('an edit during a run does not reach a worker that is restarted', async () => {
  const edit = "fs.writeFileSync('m.ts', fs.readFileSync('m.ts', 'utf8').replace('x: ' + 5, 'x: 50'));";
  const space = workspace({ 'm.ts': modelSource(`if (sim.seed % 4 === 0) { ${edit} for (;;); } return { x: 5 };`) });
  const { measures, failed } = (await space.result('run m.ts --runs 8 --seed 1 --workers 1 --timeout 1', 1))
    .settings[0];
  expect([failed, measures.x.max, space.read('m.ts')]).toEqual([2, 5, expect.stringContaining('x: 500')]);
});

test('helpers and packages of every kind work, share one copy of the library, and keep their names and lines', async () => {
  const space = workspace({
    'lib/same.mjs':
      "import * as own from 'sandtable';\nexport const same = (kind) => kind === own.Interrupt;\nexport function* worker() {}",
    'lib/100% place.js':
      "export const here = import.meta.url.split('/').at(-2);\nexport const fail = () => { eval('jam'); };",
    'lib/late.ts': 'export const late: number = 7;',
    'lib/pick.ts':
      "// Patients require (on average) two.\nexport const pick = () => import('./late.js'), never = () => import('absent');",
    'node_modules/old/index.js': "module.exports = () => require('fs').readFileSync(__dirname + '/own.txt', 'utf8');",
    'node_modules/old/own.txt': '3',
    'node_modules/parts/package.json': '{ "type": "module", "peerDependencies": { "sandtable": "*" } }',
    'node_modules/parts/index.js': "export { Interrupt as Theirs } from 'sandtable';",
    'm.ts': modelSource(
      `if (p.fail) fail();
const names = [sim.spawn(worker).name, sim.spawn(other).name].join(); sim.run();
return { all: [same(Interrupt), Theirs === Interrupt, here === 'lib', late === 7, old() === '3', names === 'worker,worker'] };`,
      '{ fail: false }',
      `import { same, worker as other } from './lib/same.mjs'; import { here, fail } from './lib/100% place.js';
import old from 'old'; import { Theirs } from 'parts'; import { pick } from './lib/pick.js';
const { late } = await pick(); function* worker() {}`,
    ),
  });
  mkdirSync(space.path('node_modules/sandtable'));
  for (const name of ['package.json', 'dist'])
    cpSync(join(ROOT, name), space.path(`node_modules/sandtable/${name}`), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), space.path('node_modules/sandtable/node_modules'), 'junction');
  const [working, failing] = (await space.result('run m.ts --set fail=false,true --runs 1', 1)).settings;
  expect(working.failures).toEqual([]);
  expect(Object.values(working.measures).map(({ mean }) => mean)).toEqual([1, 1, 1, 1, 1, 1]);
  expect(failing.failures[0].error).toBe('jam is not defined (100% place.js:2)');
  rmSync(space.path('lib/same.mjs'));
  await space.refuses(
    'run m.ts',
    /^error: m\.ts, line 1, column \d+: cannot load it: there is no module "\.\/lib\/same\.mjs"/,
  );
});

test('of two experiments that want one folder at once, one gets it', async () => {
  const space = workspace({
    'm.ts': modelSource('for (const end = Date.now() + 300; Date.now() < end; ); return { x: 1 };'),
  });
  const options = { model: space.path('m.ts'), runs: 4, seed: 1, workers: 1, out: space.path('out') };
  const results = await Promise.allSettled([runExperiment(options), runExperiment(options)]);
  expect(results.map(({ value, reason }) => (value ? meanOf(value) : reason.message)).sort()).toEqual([
    expect.stringMatching(/is using this folder/),
    1,
  ]);
  expect(space.read('out/journal.jsonl').split('\n')).toHaveLength(5);
});

test('a TypeScript helper goes before its stale compilation, and a standard decorator does its work', async () => {
  const head = `import { a } from './h'; import { a as b } from './h.js';
const doubled = (method) => function () { return 2 * method.call(this); };
class Rates { @doubled base() { return 100; } }`;
  const space = workspace({
    'h.ts': 'export const a: number = 1;',
    'h.js': 'export const a = 5;',
    'm.ts': modelSource('return { x: a + b + new Rates().base() };', '{}', head),
  });
  expect(meanOf(await space.result(RUN))).toBe(202);
});

test('a program has one copy of the library, so an error from readData is an InputError', () => {
  const space = project({
    'check.mjs': `import { InputError } from 'sandtable'; import { readData, runExperiment } from 'sandtable/experiment';
for (const work of [readData('absent.csv'), runExperiment({ model: 'absent.ts' })].map((one) => one.catch((error) => error)))
  console.log((await work) instanceof InputError);`,
  });
  expect(space.node('check.mjs').stdout).toBe('true\ntrue\n');
});
