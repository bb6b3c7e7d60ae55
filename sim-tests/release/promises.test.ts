import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { program } from '../../src/cli/program.js';
import { WarGame } from '../../src/wargame/index.js';
import { ROOT, repoFile, workspace } from '../support/cli.js';
import { project } from '../support/project.js';
import { pinnedResults } from './pinned.js';
import { surfaceOf } from './surface.js';

test('every name that a released manual shows is still there', async () => {
  const present = new Set(await surfaceOf(ROOT, program()));
  const shown = repoFile('sim-tests/release/shown.txt').trimEnd().split('\n');
  expect(shown.filter((line) => !present.has(line))).toEqual([]);
});

test('every program of a released manual still compiles', () => {
  const programs = JSON.parse(repoFile('sim-tests/release/programs.json'));
  const space = project(Object.fromEntries(programs.map((code, nth) => [`program-${nth}.ts`, code])));
  expect(space.compile()).toBe('');
});

test('the same seeds give the released results', async () => {
  expect(await pinnedResults(ROOT)).toMatchObject(JSON.parse(repoFile('sim-tests/release/pinned.json')));
});

test.each([
  ['arena-checkpoint-v1', 'war arena edge.ts rush --games 30'],
  ['model-checkpoint-v2', 'run stock.ts --set price=1,2 --runs 10'],
  ['tables-checkpoint-v2', 'run desk.ts --runs 4'],
  ['tally-checkpoint-v3', 'run days.ts --set scale=1,2 --runs 6'],
  ['tournament-checkpoint-v2', 'war tournament edge.ts rush --boards 2 --games 3'],
])('the half-finished %s resumes to the result of its release', async (sample, command) => {
  const space = workspace();
  cpSync(join(ROOT, 'sim-tests/samples', sample), space.dir, { recursive: true });
  const saved = space.read('out/journal.jsonl');
  expect(await space.result(`${command} --out out`)).toMatchObject(JSON.parse(space.read('finished.json')));
  if (existsSync(space.path('finished.csv')))
    expect(space.read('out/table-callers.csv')).toBe(space.read('finished.csv'));
  const journal = space.read('out/journal.jsonl');
  expect([journal.startsWith(saved), journal.split('\n').length - 1]).toEqual([
    true,
    2 * (saved.split('\n').length - 1),
  ]);
});

test('model-checkpoint-v1 needs more runs, so all are made again, and no figure blends two meanings of wait', async () => {
  const space = workspace();
  cpSync(join(ROOT, 'sim-tests/samples/model-checkpoint-v1'), space.dir, { recursive: true });
  const [saved, command] = [space.read('out/journal.jsonl'), 'run clinic.ts --set doctors=2,3 --runs 25'];
  const { seed, settings } = await space.result(`${command} --out out`);
  expect(settings).toEqual((await space.result(`${command} --seed ${seed}`)).settings);
  const released = JSON.parse(space.read('finished.json')).settings;
  expect(settings).toMatchObject(
    released.map(({ measures: { overtime }, ...rest }) => ({ ...rest, measures: { overtime } })),
  );
  expect(space.read('out/superseded-1/journal.jsonl')).toBe(saved);
});

test('the stored board file opens', () => {
  const board = repoFile('sim-tests/samples/board-v1.board');
  expect(WarGame.begin({ board, seed: 1 }).board).toEqual(board.trimEnd().split('\n'));
});
