import { pathToFileURL } from 'node:url';
import { runArena, runExperiment, runZombieSweep } from 'sandtable/experiment';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { EDGE_SOURCE, GRASS } from '../support/war.js';

test('runArena gives what its command prints', async () => {
  const space = workspace({ 'edge.ts': EDGE_SOURCE, 'grass.board': GRASS });
  const [edge, board] = [space.path('edge.ts'), space.path('grass.board')];
  const { stdout } = space.run(['war', 'arena', edge, 'rush', '--board', board, '--games=20', '--seed=3', '--json']);
  const strategies = [pathToFileURL(edge), 'rush'];
  expect(await runArena({ strategies, board, games: 20, seed: 3 })).toEqual(JSON.parse(stdout));
});

test('runZombieSweep gives what its command prints', async () => {
  const options = { size: '4X8', k: [1, 2], pp: [0.01, 0.02], paired: ['k', 'pp'], start: { Y: 1, Z: 2 } };
  expect(await runZombieSweep({ ...options, runs: 4, seed: 3 })).toEqual(
    await workspace().result(
      'zombies sweep --size 4x8 --k 1,2 --pp 1%,2% --paired k,pp --start 2Z,Y --runs 4 --seed 3',
    ),
  );
});

test.each([
  [runArena, { strategies: [] }, /strategies must be a list/],
  [runArena, { strategies: ['rush'], runs: 5 }, /runArena has no "runs"/],
  [runArena, { strategies: ['rush'], games: 0.5 }, /games must be a whole number/],
  [runZombieSweep, { pp: [0.1, 5] }, /pp must be from 0 to 1, not 5/],
  [runZombieSweep, { size: 'big' }, /^size must be rows x columns/],
  [runZombieSweep, { queue: 'hub' }, /must be a URL such as redis:/],
  [runExperiment, { model: 'examples/bank.ts', queue: 'hub' }, /must be a URL such as redis:/],
])('a bad option rejects with an InputError (%#)', async (run, options, message) => {
  await expect(run(options)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});
