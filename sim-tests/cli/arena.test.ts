import { expect, test } from 'vitest';
import { pairedRates } from '../../src/stats/intervals.js';
import { readWarLog, strategies, WarGame } from '../../src/wargame/index.js';
import { workspace } from '../support/cli.js';
import { range } from '../support/statistics.js';
import { EDGE_SOURCE, Edge } from '../support/war.js';

const doing = (statement) => EDGE_SOURCE.replace('    const [target]', `    ${statement}\n    const [target]`);
const BAD = {
  'loop.ts': doing('if (field.time > 3) for (;;);'),
  'heap.ts': doing('if (field.time > 3) for (const all = []; ; ) all.push(new Array(3e7).fill(1));'),
  'buffers.ts': doing('if (field.time > 3) for (const all = []; ; ) all.push(new Uint8Array(3e7).fill(1));'),
  'exit.ts': doing('if (field.time > 3) process.exit(0);'),
};

test('the arena ranks on the same seeds, compares game by game, and gives commands that replay', () => {
  const space = workspace({ 'my edge.ts': EDGE_SOURCE, 'twin.ts': EDGE_SOURCE });
  const arena = (...flags) =>
    space.run(['war', 'arena', 'rush', 'my edge.ts', 'twin.ts', '--games', '200', '--seed', '1', ...flags]);
  const { firstSeed, strategies: ranking } = JSON.parse(arena('--json', '--workers', '1', '--out', 'one').stdout);
  const [edge, rush] = [Edge, strategies.rush].map((teamB) =>
    range(200).map((nth) => WarGame.begin({ teamB, seed: firstSeed + nth })),
  );
  const won = (game) => game.winner === 'B';
  const steps = rush.filter(won).map((game) => game.timeSteps);
  expect(ranking.map(({ name }) => name)).toEqual(['my edge.ts', 'twin.ts', 'rush']);
  expect(ranking[2]).toMatchObject({
    games: 200,
    wins: steps.length,
    losses: 200 - steps.length,
    winSteps: { fewest: Math.min(...steps) },
  });
  expect(ranking[0].gapToNext.winRate).toMatchObject({ value: 0, real: false });
  const only = (these, those) => these.filter((game, nth) => won(game) && !won(those[nth])).length;
  expect(ranking[1].gapToNext.winRate).toEqual({ ...pairedRates(only(edge, rush), only(rush, edge), 200), real: true });

  const replay = (command) => space.json(command.replace(/^sandtable | --view$/g, ''));
  expect(replay(ranking[2].replays.fastestWin).timeSteps).toBe(Math.min(...steps));
  expect(replay(ranking[2].replays.typicalLoss).winner).toBe('A');
  expect(arena('--workers', '3', '--out', 'three').stdout).toMatch(
    /Fewest +Median +Mean[\s\S]*noise[\s\S]*--strategy 'my edge\.ts' --seed/,
  );
  for (const name of ['runs.csv', 'summary.csv', 'report.html'])
    expect(space.read(`three/${name}`)).toBe(space.read(`one/${name}`));
});

test('bad entries are listed with their errors, and change nothing for the others', async () => {
  const space = workspace({
    ...BAD,
    'edge.ts': EDGE_SOURCE,
    '=<b>&.ts': 'export default class {',
    'stuck.ts': 'for (;;);',
    'noisy.ts': doing(`console.log('{ \\x1b[2J'); Promise.reject(new Error('stray'));`),
    'illegal.ts': EDGE_SOURCE.replace("'north'", "'south'"),
  });
  const entries = [...Object.keys(BAD), '=<b>&.ts', 'missing.ts', 'stuck.ts', 'noisy.ts', 'illegal.ts', 'edge.ts'];
  const { stdout, stderr, status } = await space.execute(
    `war arena ${entries.join(' ')} --games 40 --seed 1 --timeout 4 --workers 1 --json --out all`,
  );
  const by = Object.fromEntries(JSON.parse(stdout).strategies.map((entry) => [entry.name, entry]));
  const [alone] = (await space.result('war arena edge.ts --games 40 --seed 1')).strategies;
  expect([status, by['edge.ts'].winSteps, by['noisy.ts'].winSteps]).toEqual([1, alone.winSteps, alone.winSteps]);
  const errors = {
    'loop.ts': /endless loop/,
    'heap.ts': /memory|stopped after/,
    'buffers.ts': /memory/,
    '=<b>&.ts': /syntax error/,
    'missing.ts': /no such file/,
    'stuck.ts': /never finished/,
  };
  for (const [name, error] of Object.entries(errors))
    expect(by[name]).toMatchObject({ games: 40, forfeits: 40, error: expect.stringMatching(error) });
  expect(by['exit.ts'].firstForfeit).toMatch(/exit\.ts:5\): .*process is not defined/);
  expect(by['illegal.ts']).toMatchObject({
    error: null,
    firstForfeit: expect.stringMatching(/illegal\.ts:6.*off the board/),
  });
  expect([stderr.includes('\x1b'), stderr.length < 10_000]).toEqual([false, true]);
  expect(space.read('all/report.html')).not.toContain('<b>&');
  expect(space.read('all/summary.csv')).toContain(",'=<b>&.ts,");
});

test('an edited helper file is not mixed with the results of the old one', async () => {
  const space = workspace({ 'a.ts': "export { default } from './edge.js';", 'edge.ts': EDGE_SOURCE });
  await space.result('war arena a.ts --games 2 --out dir');
  space.write('edge.ts', doing('// changed'));
  await space.refuses('war arena a.ts --games 2 --out dir', /another version of a source file/);
});

test.each([
  ['loop.ts', /endless loop/, 2],
  ['buffers.ts', /memory/, 60],
  ['exit.ts', /process is not defined/, 60],
])('war play turns %s into a forfeit, with a whole log', async (name, message, timeout) => {
  const space = workspace(BAD);
  const game = await space.result(`war play --strategy ${name} --seed 1 --timeout ${timeout} --log a.jsonl`, 1);
  expect(game).toMatchObject({
    winner: 'A',
    timeSteps: 4,
    forfeit: { message: expect.stringMatching(message), location: expect.stringContaining(`${name}:`) },
  });
  expect(readWarLog(space.read('a.jsonl')).events.at(-1).forfeit).toEqual(game.forfeit);
});

test('what a strategy prints goes to stderr', async () => {
  const { stdout, stderr } = await workspace({
    'a.ts': doing("if (field.time === 0) console.log('hello', piece.id);"),
  }).execute('war play --strategy a.ts --json');
  expect([JSON.parse(stdout).reason, stderr]).toEqual(['base', expect.stringContaining('hello B-soldier-5\n')]);
});

test.each(['deep/my-team.ts', 'my-team.js'])(
  'war new writes %s, which plays legally, and never overwrites it',
  async (name) => {
    const space = workspace();
    expect((await space.execute(`war new ${name}`)).stdout).toContain(`--strategy ${name}`);
    const [entry] = (await space.result(`war arena ${name} --games 50 --seed 1`)).strategies;
    expect([entry.forfeits, entry.wins > 20]).toEqual([0, true]);
    space.write(name, 'my work');
    await space.refuses(`war new ${name}`, /a file of that name exists/);
    expect(space.read(name)).toBe('my work');
  },
);
