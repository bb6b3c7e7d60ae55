import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readWarLog, WarGame } from '../../src/wargame/index.js';
import { repoFile, workspace } from '../support/cli.js';
import { EDGE_SOURCE, Edge } from '../support/war.js';

test('war play prints the board, the winner, the figures and a seed that repeats the game', () => {
  const { run } = workspace();
  const { stdout, status } = run('war play');
  expect(status).toBe(0);
  expect(stdout).toMatch(
    / 8 .*\n[\s\S]*(wins in|Stalemate after) \d+ time steps[\s\S]*shots +hits[\s\S]*Team B +\d+ +\d+/,
  );
  expect(run(`war play --seed ${/Seed (\d+)/.exec(stdout)[1]}`).stdout).toBe(stdout);
});

test('a TypeScript strategy in an empty folder plays the same game as in the library', () => {
  const { json, read, dir } = workspace({ 'edge.ts': EDGE_SOURCE });
  const { log, ...result } = WarGame.begin({ teamB: Edge, seed: 7 });
  expect(json('war play --strategy edge.ts --seed 7 --log game.jsonl')).toEqual(result);
  expect(readWarLog(read('game.jsonl')).events).toEqual(log.events);
  expect(readdirSync(dir)).toEqual(['edge.ts', 'game.jsonl']);
});

test.each([
  ['a.mjs', "import { hold } from 'sandtable/wargame'; export class Mine { decide = () => hold(); }"],
  ['a.js', "import { wait } from './helper.js'; export default class { decide() { return wait(); } }"],
  ['a.cjs', "const { hold } = require('sandtable/wargame'); module.exports = class { decide() { return hold(); } };"],
])('%s plays', (name, source) => {
  const { json } = workspace({ [name]: source, 'helper.js': "export { hold as wait } from 'sandtable/wargame';" });
  expect(json(`war play --strategy ${name} --seed 1`)).toMatchObject({ winner: 'A', reason: 'base' });
});

test("a forfeit exits with 1 and names the line in the user's file, as does a misspelt import", async () => {
  const { json, refuses } = workspace({
    'off.ts': EDGE_SOURCE.replace("'north'", "'south'"),
    'typo.ts': EDGE_SOURCE.replaceAll('move', 'mve'),
  });
  expect(json('war play --strategy off.ts --seed 1', 1).forfeit).toMatchObject({ location: 'off.ts:6' });
  await refuses('war play --strategy typo.ts', /typo.ts, line 1, .*no export "mve"/);
});

test("a strategy's message cannot steer the terminal", () => {
  const { run } = workspace({ 'a.js': "export default class { decide() { throw new Error('\\x1b[2J\\x9b'); } }" });
  expect(run('war play --strategy a.js').stdout).toContain('\\u001b[2J\\u009b');
});

test('a board from Notepad, in lower case, plays the same game', () => {
  const typed = `\uFEFF${repoFile('examples/classic.board').toLowerCase().replaceAll('\n', '\r\n')}`;
  const { json } = workspace({ 'my.board': Buffer.from(typed, 'utf16le') });
  expect(json('war play --board my.board --seed 2')).toEqual(json('war play --seed 2'));
});

test.each([
  ['--board ragged.board', /ragged\.board, line 2: this row has 3/],
  ['--board missing.board', /missing\.board: cannot read it: no such file/],
  ['--board huge.board', /at most 64 kB/],
  ['--strategy syntax.ts', /syntax\.ts, line 2, column \d+: syntax error/],
  ['--strategy empty.ts', /empty\.ts: it exports no strategy class/],
  ['--strategy missing.ts', /missing\.ts: cannot read it/],
  ['--strategy nobody', /unknown strategy "nobody"/],
  ['--seed 1.5', /--seed must be a whole number, not "1.5"/],
  ['--log nowhere/game.jsonl', /cannot write it: no such file or folder/],
  ['--strategy empty.ts --log empty.ts', /another name/],
  ['--frobnicate', /unknown option/],
])('war play %s is refused', async (flags, message) => {
  await workspace({
    'ragged.board': 'A...\n...\n....\n...B',
    'huge.board': '.'.repeat(100_000),
    'syntax.ts': 'export default class {\n  decide( {{ }\n',
    'empty.ts': 'export const one = 1;',
  }).refuses(`war play ${flags}`, message);
});

test('the REPL prints a game as its summary, and has the library loaded', () => {
  const { run } = workspace();
  const { stdout } = run('repl', { input: 'WarGame.begin({ seed: 5 })\nnew Simulation({ seed: 41 }).seed + 1\n' });
  expect(stdout).toContain(run('war play --seed 5').stdout);
  expect(stdout).toContain('> 42');
  expect(stdout).not.toContain('winner:');
});
