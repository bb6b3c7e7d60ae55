import { linkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { modelSource, repoFile, workspace } from '../support/cli.js';
import { EDGE_SOURCE } from '../support/war.js';

const FILES = {
  'team.ts': "export { default } from './helper.js';",
  'helper.ts': EDGE_SOURCE,
  'm.ts': modelSource('return { x: 1 };'),
  'calls.csv': 'talk\n1\n2\n',
  'notes.html': '<!doctype html><p>My own page',
  'siege.txt': repoFile('examples/siege.txt'),
  'classic.board': repoFile('examples/classic.board'),
};

test.each([
  'war play --log team.ts',
  'war play --strategy team.ts --log helper.ts',
  'war board --save team.ts',
  'war board --save siege.txt',
  'war studio --export notes.html',
  'zombies map --save team.ts',
  'zombies map --save classic.board',
  'zombies play --save calls.csv',
  'zombies play --load siege.txt --save ./siege.txt',
  'zombies play --load siege.txt --save linked.txt',
  'zombies play --save new.txt --log new.txt',
  'run m.ts --log calls.csv',
  'app m.ts --export notes.html',
  'view --export team.ts',
])('%s is refused, and changes no file', async (line) => {
  const space = workspace(FILES);
  linkSync(space.path('siege.txt'), space.path('linked.txt'));
  await space.refuses(line, /give the output another name/);
  for (const [name, text] of Object.entries(FILES)) expect(space.read(name)).toBe(text);
});

test.each(['war play --log', 'war board --save', 'zombies map --blocks 40 --allow-impassable --save'])(
  '%s replaces a file of its own kind, or an empty one',
  (line) => {
    const space = workspace({ out: '' });
    const written = [1, 2].map((seed) => {
      space.json(`${line} out --seed ${seed}`);
      return space.read('out');
    });
    expect(new Set(['', ...written]).size).toBe(3);
  },
);

test('a log that the model reads for itself is not replaced', () => {
  const log = repoFile('sim-tests/samples/simulation-v1.jsonl');
  const space = workspace({ 'a.jsonl': log, 'm.ts': modelSource("return { x: fs.readFileSync('a.jsonl').length };") });
  expect([space.run('run m.ts --log a.jsonl').status, space.read('a.jsonl')]).toEqual([2, log]);
});

test('lists that PowerShell has joined with spaces mean what they do with commas', () => {
  const space = workspace({
    'm.ts': `export default {
  parameters: { gap: 1, rule: 'fifo', city: 'York', rota: [1] },
  ranges: { rule: ['fifo', 'lifo'] },
  run: (sim, { gap }) => ({ x: gap, y: 1 }),
};`,
  });
  const flags = ['--set', 'gap=4 6', '--set', 'rule=fifo lifo', '--paired', 'gap rule', '--set', 'city=New York'];
  const { stdout } = space.run(['run', 'm.ts', ...flags, '--set', 'rota=[4 9]', '--precision', 'x=5% y=1', '--json']);
  expect(JSON.parse(stdout).settings.map(({ setting }) => setting)).toEqual([
    { gap: 4, rule: 'fifo', city: 'New York', rota: [4, 9] },
    { gap: 6, rule: 'lifo', city: 'New York', rota: [4, 9] },
  ]);
  const sweep = (comma) =>
    space.run([
      'zombies',
      'sweep',
      ...['--size', '6 x 12,5x9', '--pp', '1%,2%', '--start', '1Z,1Y', '--k', '1 .. 2,4'].map((word) =>
        word.replace(',', comma),
      ),
      ...'--runs 1 --seed 1 --json'.split(' '),
    ]).stdout;
  expect(JSON.parse(sweep(' '))).toEqual(JSON.parse(sweep(',')));
});
