import { expect, test } from 'vitest';
import { ZombieGame } from '../../src/zombies/index.js';
import { repoFile, workspace } from '../support/cli.js';
import { terminal, terminalTest } from '../support/terminal.js';

const siege = repoFile('examples/siege.txt');

test('zombies play passes every setting on, and prints the map and the counters', () => {
  const { json, run } = workspace();
  const flags =
    'zombies play --size 7x14 --blocks 12 --k 2 --pp 3% --pz 0.2 --py 0 --pr 1% --cautious --start 2Z,1r --seed 4';
  const options = { rows: 7, columns: 14, blocks: 12, k: 2, pp: 0.03, pz: 0.2, py: 0, pr: 0.01, cautious: true };
  expect(json(flags)).toEqual(new ZombieGame({ ...options, start: { Z: 2, R: 1 }, seed: 4 }).run());
  expect(run(flags).stdout).toMatch(
    /^\+-+\+\n(\|.*\|\n){7}\+-+\+\nTurn [\d,]+ +Zombies terminated .* Plants terminated .*\nThe \w+ win.*\nSeed 4\n$/,
  );
});

test('saving, loading and going on gives the game that was never interrupted', () => {
  const { json } = workspace();
  expect(json('zombies play --seed 3 --pr 1% --k 3 --turns 40 --save a.txt')).toMatchObject({
    turns: 40,
    winner: null,
  });
  expect(json('zombies play --load a.txt')).toEqual(json('zombies play --seed 3 --pr 1% --k 3'));
});

test('zombies distances gives the example map, from a UTF-16 file too', () => {
  const { run } = workspace({ 'a.txt': Buffer.from(`\uFEFF${repoFile('examples/runners.txt')}`, 'utf16le') });
  expect(run('zombies distances a.txt').stdout).toBe(repoFile('examples/runners.distances'));
});

test('zombies map shows the failed attempts and a path', () => {
  const { run } = workspace();
  expect(run('zombies map --blocks 32 --seed 2 --show-attempts').stdout).toMatch(
    /Attempt 1: impassable[\s\S]*: passable[\s\S]*G < /,
  );
  expect(run('zombies map --size 1x4 --blocks 1 --allow-impassable').stdout).toContain('| G   #   |');
});

test('a bare 1 is certainty, with a warning', () => {
  expect(workspace().run('zombies play --pp 1 --turns 1')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/warning: --pp 1 means certainty/),
  });
});

test.each([
  ['--size 0x5', /from 1x4 to 1000x1000/],
  ['--size big', /rows x columns/],
  ['--blocks 99', /too many blocks/],
  ['--pp 2', /did you mean 2%/],
  ['--start 3Q', /start has no "Q"; it takes Z, Y, R/],
  ['--load short.txt', /short\.txt, line 6, column 10/],
  ['--load shut.txt', /impassable/],
  ['--load keep.txt --size 6x12', /--load brings its own map/],
  ['--log keep.txt', /another name/],
])('zombies play %s is refused, and the save is untouched', async (flags, message) => {
  const space = workspace({
    'keep.txt': siege,
    'short.txt': siege.replace('G...#.......', 'G...#....'),
    'shut.txt': '1\n4\nG.#.\n0\n0\n0',
  });
  await space.refuses(`zombies play --save keep.txt ${flags}`, message);
  expect(space.read('keep.txt')).toBe(siege);
});

test('--step through pipes plays a turn a character, with no escape codes', () => {
  const { stdout } = workspace().run('zombies play --step --seed 1', { input: '  q  ' });
  expect(stdout.match(/^Turn \d+/gm)).toEqual(['Turn 0', 'Turn 1', 'Turn 2', 'Turn 2']);
  expect(stdout).not.toContain('\x1b');
});

terminalTest().each([
  ['q', ''],
  ['C-c', 'NO_COLOR=1'],
])('--step in a terminal redraws in place, saves, and leaves on %s', async (key, env) => {
  const { dir, read } = workspace();
  const shell = await terminal(dir);
  shell.type(
    `stty -g > before; ${env} sandtable zombies play --step --seed 1 --start 3Z; echo "exit $?"; stty -g > after; echo checked`,
  );
  await shell.shows(/Turn 0 /);
  shell.keys('Space', 'Up', 'Enter', 's', 'x');
  await shell.shows(/Turn 4 /);
  expect(shell.screen().match(/Turn \d/g)).toHaveLength(1);
  expect(shell.screen('-e').includes('[31m')).toBe(env === '');
  shell.keys(key);
  await shell.shows(/ready> stty[\s\S]*Saved turn 3 to zombies-1\.txt[\s\S]*exit 0\nchecked/);
  expect(read('after')).toBe(read('before'));
  expect(new ZombieGame({ scenario: read('zombies-1.txt') }).turn).toBe(3);
});
