import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CONFINED_PROCESS } from '../../src/node/workers/confinement.js';
import { starter } from '../../src/wargame/starter.js';
import { workspace } from '../support/cli.js';
import { EDGE_SOURCE } from '../support/war.js';

const RUSH = `import * as war from 'sandtable/wargame';
export default class { decide(piece, field) { INSIDE; return war.move(field.toward(piece, field.enemyBase)); } }`;
const rush = (before = '', inside = '') => `${RUSH.replace('INSIDE', inside)}\n${before}`;
const byName = ({ strategies }) => Object.fromEntries(strategies.map((entry) => [entry.name, entry]));
const score = ({ wins, losses, forfeits, meanWinTime }) => ({ wins, losses, forfeits, meanWinTime });

test('tampering does nothing or forfeits, and never touches another entry', async () => {
  const harmless = {
    'hold.js': rush('war.TeamA.prototype.decide = () => war.hold();'),
    'throw.js': rush("war.TeamA.prototype.decide = () => { throw new Error('no'); };"),
    'ceil.js': rush('Math.ceil = () => 0; Math.abs = () => 0; globalThis.spoilt = true;'),
    'clock.js': rush("import { Simulation } from 'sandtable'; Simulation.prototype.schedule = () => {};"),
    // It gathers every object that the built-ins are given, and gives up if one could be a real piece or a game.
    'spy.js': rush(
      `const seen = new Set();
for (const name of ['filter', 'map', 'find']) {
  const real = Array.prototype[name];
  Array.prototype[name] = function (...rest) { for (const one of this) seen.add(one); return real.apply(this, rest); };
}`,
      "field.enemies; for (const one of seen) if (one?.sim || one?.arrival || one?.scene?.sim) throw new Error('found')",
    ),
    'honest.js': rush('', "if (globalThis.spoilt) throw new Error('spoilt')"),
  };
  const refused = {
    'write.js': [
      rush("import { writeFileSync } from 'node:fs';", "writeFileSync('honest.js', '')"),
      /cannot import "node:fs"/,
    ],
    'run.js': [rush('', "require('child_process').execSync('true')"), /cannot import "child_process"/],
    'env.js': [rush('', 'process.env.HOME'), /process is not defined/],
    'eval.js': [rush('', "console.log.constructor('return process')()"), /Code generation from strings/],
    'import.js': [rush('await import(globalThis.name);'), /worked out as the code runs/],
    'order.js': [rush('Array.prototype.indexOf = () => 9999;'), /its orders make no sense/],
  };
  const files = {
    ...harmless,
    ...Object.fromEntries(Object.entries(refused).map(([name, [source]]) => [name, source])),
  };
  const space = workspace(files);
  const by = byName(
    await space.result(`war arena ${Object.keys(files).join(' ')} rush --games 40 --seed 1 --workers 1 --out out`, 1),
  );
  expect([by.rush.wins > 15, by.rush.losses > 5]).toEqual([true, true]);
  for (const name of Object.keys(harmless)) expect(score(by[name]), name).toEqual(score(by.rush));
  for (const [name, [, reason]] of Object.entries(refused))
    expect(by[name], name).toMatchObject({ forfeits: 40, firstForfeit: expect.stringMatching(reason) });
  expect(space.read('honest.js')).toBe(harmless['honest.js']);
  expect(await space.result('war play --strategy hold.js --seed 4')).toEqual(
    await space.result('war play --strategy rush --seed 4'),
  );
});

test('a folder gives its submissions, each with its own files, and a late one can join', async () => {
  const team = `import { hold } from 'sandtable/wargame';
import Edge from './lib/edge.js';
import weights from './weights.json';
const { go } = weights;
console.log('going:', weights);
export default class extends Edge { decide(piece, field) { return go ? super.decide(piece, field) : hold(); } }`;
  const student = (name, go) => ({
    [`class/${name}/team.ts`]: team,
    [`class/${name}/lib/edge.ts`]: EDGE_SOURCE,
    [`class/${name}/weights.json`]: JSON.stringify({ go }),
  });
  const space = workspace({
    ...student('ann', true),
    ...student('bo', false),
    'class/cy/essay.pdf': '',
    'class/di.ts': 'export default class { decide( }',
  });
  const arena = 'war arena class --games 20 --seed 1';
  const first = await space.execute(`${arena} --out out --json`);
  const by = byName(JSON.parse(first.stdout));
  expect([by.ann.wins > 15, by.bo.losses, by.di.forfeits, by.ann.identicalTo, by.ann.file]).toEqual([
    true,
    20,
    20,
    [],
    'class/ann/team.ts',
  ]);
  expect(first.stderr).toMatch(/\[bo\] going: \{ go: false \}.*These gave no entry: class\/cy\./s);
  expect(space.read('out/runs.csv').match(/^di,\d+,\d+,forfeit,/gm)).toHaveLength(20);

  const saved = space.read('out/journal.jsonl');
  space.write('class/abe.ts', EDGE_SOURCE);
  space.write('class/di.ts', rush());
  const joined = await space.execute(`${arena} --out out --json`);
  expect([joined.stderr.includes('40 of the 80 runs'), space.read('out/journal.jsonl').startsWith(saved)]).toEqual([
    true,
    true,
  ]);
  expect(JSON.parse(joined.stdout)).toEqual(await space.result(arena));
  expect(JSON.parse(joined.stdout).strategies.map(({ rank, name }) => `${rank} ${name}`)).toEqual([
    '1 abe',
    '1 ann',
    '3 di',
    '4 bo',
  ]);
  await space.refuses(
    'war arena class/abe.ts --games 20 --out out',
    /the entry "class\/ann\/team\.ts", which this command leaves out/,
  );
  space.write('class/bo/weights.json', '{ "go": true }');
  await space.refuses(`${arena} --out out`, /another version of a source file \(class\/bo\/weights\.json/);
});

test('an entry that cannot be repeated is flagged, and state outside its class does not depend on the workers', async () => {
  const space = workspace({
    'dice.js': rush('', 'Math.random()'),
    'tired.js': rush('let games = 0;', 'if (field.time === 0) games++; if (games > 16) return war.hold()'),
    'steady.js': rush('const memo = new Map();', 'memo.set(piece.id, field.random.next())'),
  });
  const result = await space.result('war arena dice.js tired.js steady.js --games 100 --seed 1 --workers 2');
  const by = byName(result);
  expect([by['dice.js'], by['tired.js'], by['steady.js']].map(({ repeatable }) => repeatable)).toEqual([
    false,
    false,
    true,
  ]);
  expect(result.warnings).toEqual([
    expect.stringMatching(/^dice\.js .*Math\.random/),
    expect.stringMatching(/^tired\.js .*state outside/),
    expect.stringMatching(/^These play the same games.*: dice\.js, steady\.js\.$/),
  ]);
  expect(score((await space.result('war arena tired.js --games 100 --seed 1 --workers 1')).strategies[0])).toEqual(
    score(by['tired.js']),
  );
});

test('untidy submissions are each played once, from the right file, or named', async () => {
  const base = EDGE_SOURCE.replace('export default', 'export');
  const space = workspace({
    'c/tuner/team.ts': EDGE_SOURCE,
    'c/tuner/tune.ts': "import Team from './team'; export default { run: () => class extends Team {} };",
    'c/tuner/util.ts': 'export function decide() {}',
    'c/tuner/old/team.ts': rush(),
    'c/typo/team.ts': "import { Edge } from './base'; export default class extends Edge { (",
    'c/typo/base.ts': base,
    'c/fay.ts': `${base}export default Edge;`,
    'c/gus.ts': "import Fay from './fay'; export default class extends Fay {}",
    'c/shy.ts': base.replace('export class', 'class'),
    'c/lee.ts.txt': EDGE_SOURCE,
  });
  const { strategies, warnings } = await space.result('war arena c --games 2 --seed 1', 1);
  expect(strategies.map(({ file, forfeits }) => [file, forfeits])).toEqual([
    ['c/fay.ts', 0],
    ['c/tuner/team.ts', 0],
    ['c/gus.ts', 2],
    ['c/lee.ts.txt', 2],
    ['c/shy.ts', 2],
    ['c/typo/team.ts', 2],
  ]);
  expect(warnings).toEqual(['These gave no entry: c/tuner/old/team.ts.']);
});

test('state that is hard to see still starts afresh for each batch, and an entry that never loaded can be mended', async () => {
  const tiring = (count) => `if (field.time === 0 && ${count} > 16) return {}`;
  const files = {
    'plain.js': rush('let n = 0;', tiring('++n')),
    'old.cjs': rush('let n = 0;', tiring('++n'))
      .replace(/import.*/, "const war = require('sandtable/wargame');")
      .replace('export default', 'module.exports ='),
    'private.js': rush(
      'const counter = new (class { #n = 0; next() { return ++this.#n; } })();',
      tiring('counter.next()'),
    ),
    'german.js': rush('let zähler = 0;', tiring('++zähler')),
    'once.js': rush("let n = 0; Object.defineProperty(Array.prototype, 'last', { value: 1 });", tiring('++n')),
    'late.js': rush("import first from './n.json'; let n = first;", tiring('++n')),
    'slow.js': rush('let n = 0; for (const end = Date.now() + 55; Date.now() < end; );', tiring('++n')),
  };
  const space = workspace(files);
  const arena = `war arena ${Object.keys(files).join(' ')} --games 60 --seed 1 --workers 1 --out out`;
  expect(byName(await space.result(arena, 1))['late.js'].forfeits).toBe(60);
  space.write('n.json', '0');
  // Each batch of three games loses its last.
  expect((await space.result(arena)).strategies.map(({ forfeits }) => forfeits)).toEqual([20, 20, 20, 20, 20, 20, 20]);
});

test("an entry imports its own files and installed packages, and nobody else's", async () => {
  const importing = (path) => rush(`import secret from '${path}'; console.log(secret);`);
  const space = workspace({
    'marks.json': '"top secret"',
    'node_modules/maths/index.js': 'module.exports = 7;',
    'class/ann/src/team.ts': importing('../data.json'),
    'class/ann/data.json': '1',
    'class/bo/team.ts': importing('maths'),
    'class/cy/team.ts': importing('../../marks.json'),
    'class/di/team.ts': importing('./link.json'),
    'class/ed/team.ts': importing('../ann/data.json'),
    'class/flo.ts': importing('./ann/data.json'),
  });
  symlinkSync(space.path('marks.json'), space.path('class/di/link.json'));
  const { stdout, stderr } = await space.execute('war arena class --games 2 --seed 1 --json');
  const outside = expect.stringMatching(/lies outside, or is a link/);
  expect(byName(JSON.parse(stdout))).toMatchObject({
    ann: { error: null },
    bo: { error: null },
    cy: { error: outside },
    di: { error: outside },
    ed: { error: outside },
    flo: { error: expect.stringMatching(/imports from another entry/) },
  });
  expect(stdout + stderr).not.toContain('top secret');
});

test('a student with a broken or a deeper file beside the starter is listed with the choice, and not marked', async () => {
  const space = workspace({
    'class/a/team.ts': EDGE_SOURCE.replace(/\}\s*$/, ''),
    'class/a/my-team.ts': starter(true),
    'class/b/final/team.ts': EDGE_SOURCE,
    'class/b/my-team.ts': starter(true),
  });
  const { strategies } = await space.result('war arena class --games 2 --seed 1', 1);
  expect(strategies).toMatchObject([
    { forfeits: 2, error: expect.stringMatching(/a\/team.ts, line \d+.*syntax error.*a\/my-team.ts/) },
    { forfeits: 2, error: expect.stringMatching(/any of class\/b\/final\/team.ts, class\/b\/my-team.ts/) },
  ]);
});

test('an entry that hangs is not played again on later boards', async () => {
  const space = workspace({ 'hang.js': rush('', "console.log('begun'); for (;;);") });
  const { stdout, stderr } = await space.execute(
    'war arena hang.js --boards 6 --games 2 --timeout 0.5 --seed 1 --json',
  );
  expect([JSON.parse(stdout).strategies[0].forfeits, stderr.match(/begun/g).length]).toEqual([12, 1]);
});

test("the entries' process has no environment, and can reach no file of the user's", () => {
  const space = workspace({ 'marks.json': '1' });
  const [marks, fresh] = ['marks.json', 'new.txt'].map((name) => JSON.stringify(space.path(name)));
  const attempts = [`fs.readFileSync(${marks})`, `fs.writeFileSync(${fresh}, '')`, `child_process.execSync('true')`];
  const code = `const tried = (act) => { try { act(); } catch (error) { return error.code; } };
console.log(JSON.stringify([process.env, ${attempts.map((one) => `tried(() => ${one})`)}]));`;
  const { execArgv, ...options } = CONFINED_PROCESS;
  const { stdout } = spawnSync(process.execPath, [...execArgv, '-e', code], { ...options, encoding: 'utf8' });
  expect(JSON.parse(stdout)).toEqual([{}, ...attempts.map(() => 'ERR_ACCESS_DENIED')]);
});
