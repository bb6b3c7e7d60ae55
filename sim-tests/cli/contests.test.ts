import { runArena, runTournament } from 'sandtable/experiment';
import { expect, test } from 'vitest';
import { strategies, WarGame } from '../../src/wargame/index.js';
import { workspace } from '../support/cli.js';
import { range } from '../support/statistics.js';
import { EDGE_SOURCE, Edge, GRASS } from '../support/war.js';

const again = (space, command, status = 0) => space.json(command.replace(/^sandtable | --view$/g, ''), status);

test('ranking by steps puts the fastest first, among those that win enough', async () => {
  const order = async (prize) => {
    const { strategies: ranking } = await runArena({
      strategies: ['champion', 'blitz', 'rush'],
      games: 300,
      seed: 1,
      ...prize,
    });
    return ranking.map(({ name, qualified }) => (qualified ? name : `(${name})`));
  };
  expect(await order({ rankBy: 'steps' })).toEqual(['rush', 'blitz', 'champion']);
  expect(await order({ rankBy: 'steps', minWins: 0.85 })).toEqual(['blitz', 'champion', '(rush)']);
});

test('each board has its own seeds and score, and they add up, with the causes of the losses', async () => {
  const space = workspace({ 'grass.board': GRASS });
  const made = (await space.result('war board --size 5x7 --seed 3 --save made.board')).board;
  const result = await space.result(
    'war arena rush --board grass.board --board made.board --boards 2 --games 30 --seed 1',
  );
  const [rush] = result.strategies;
  expect([made.length, made[0].length, result.boards[1].rows]).toEqual([7, 5, made]);
  expect(new Set(result.boards.flatMap(({ firstSeed, rows }) => [firstSeed, rows.join()])).size).toBe(8);
  const games = result.boards.map(({ rows, firstSeed }) =>
    range(30).map((nth) => WarGame.begin({ teamB: strategies.rush, board: rows.join('\n'), seed: firstSeed + nth })),
  );
  const lost = games.flat().filter(({ winner }) => winner === 'A');
  expect(rush.boards.map(({ wins }) => wins)).toEqual(
    games.map((some) => some.filter(({ winner }) => winner === 'B').length),
  );
  expect([rush.games, rush.losses]).toEqual([120, lost.length]);
  const [{ piece, losses }] = rush.lossCauses.reachedBy;
  expect(losses).toBe(lost.filter(({ log }) => log.events.at(-2).piece === piece).length);
  expect(rush.lossCauses.fell.reduce((sum, { pieces }) => sum + pieces, 0)).toBe(
    lost.reduce((sum, { teams }) => sum + 8 - teams.B.survivors, 0),
  );
  expect(again(space, rush.replays.fastestWin).timeSteps).toBe(rush.winSteps.fewest);
  expect((await space.result(`war play --board ${result.boards[3].name}`)).board).toEqual(result.boards[3].rows);
  await space.refuses('war arena rush --board grass.board --board ./grass.board', /the same board as grass\.board/);
});

test('a tournament plays both sides of each seed, in any order of entries, and resumes', async () => {
  const space = workspace({ 'edge.ts': EDGE_SOURCE, 'twin.ts': EDGE_SOURCE });
  const result = await space.result('war tournament rush edge.ts twin.ts --games 20 --seed 1 --out out');
  const [{ firstSeed }] = result.boards;
  const winners = (teamB, against) =>
    range(20).map((nth) => WarGame.begin({ teamB, against, seed: firstSeed + nth }).winner);
  const sides = [
    ...winners(strategies.rush, Edge).map((team) => team === 'B'),
    ...winners(Edge, strategies.rush).map((team) => team === 'A'),
  ];
  const [rush, edge, twin] = ['rush', 'edge.ts', 'twin.ts'].map((name) =>
    result.strategies.find((one) => one.name === name),
  );
  expect(rush).toMatchObject({ games: 80, wins: 2 * sides.filter(Boolean).length });
  expect([edge.rank, edge.rating, edge.against.find(({ name }) => name === 'twin.ts').wins]).toEqual([
    twin.rank,
    twin.rating,
    20,
  ]);
  // With two equal opponents, the odds are those of its points, the one drawn game included.
  expect(rush.rating - edge.rating).toBeCloseTo(400 * Math.log10((rush.points + 0.5) / (80.5 - rush.points)), 1);
  const replayed = again(space, rush.against[0].replay);
  expect(replayed.winner).toBe(rush.against[0].replay.includes('--strategy rush') ? 'A' : 'B');

  const before = space.read('out/report.html');
  space.write('out/journal.jsonl', space.read('out/journal.jsonl').split('\n').slice(0, 3).join('\n'));
  expect(await space.result('war tournament twin.ts edge.ts rush --games 20 --out out')).toEqual(result);
  expect(space.read('out/report.html')).toBe(before);
  await expect(runTournament({ strategies: ['rush'] })).rejects.toThrow(/at least two/);
});

test('in a tournament only the side at fault forfeits', async () => {
  const space = workspace({
    'edge.ts': EDGE_SOURCE,
    'loop.ts': EDGE_SOURCE.replace('const [target]', 'if (field.time > 3) for (;;);\nconst [target]'),
    'off.ts': EDGE_SOURCE.replace("'west'", "'east'"),
    'broken.ts': "throw new Error('no');",
  });
  const { strategies: ranking } = await space.result(
    'war tournament edge.ts loop.ts off.ts broken.ts gone.ts --games 2 --timeout 1',
    1,
  );
  expect(ranking.map(({ rank, name, wins, forfeits }) => [rank, name, wins, forfeits])).toEqual([
    [1, 'edge.ts', 16, 0],
    [2, 'loop.ts', 12, 4],
    [3, 'off.ts', 8, 8],
    [4, 'broken.ts', 0, 16],
    [4, 'gone.ts', 0, 16],
  ]);
  expect(ranking[3].against.map(({ points }) => points)).toEqual([0, 0, 0, 2]);
  expect(await space.result('war play --strategy edge.ts --against loop.ts --timeout 1', 1)).toMatchObject({
    winner: 'B',
    forfeit: { piece: expect.stringMatching(/^A-/), location: 'loop.ts:4' },
  });
});

test('war play starts from a position file, traces its notes, and can play a file against itself', async () => {
  const noting = EDGE_SOURCE.replace('const [target]', "field.note('at \\x1b' + piece.x);\nconst [target]");
  const space = workspace({
    'edge.ts': noting,
    'end.txt': '# nearly there\r\nTime 30\r\nb-tank-2 2@1\r\n',
    'bad.txt': 'time 1\nB-tank-1 4@2',
  });
  expect((await space.execute('war play --strategy edge.ts --position end.txt --trace')).stdout).toMatch(
    /^ +30\.00 {2}B-tank-2 notes: at \\u001b2\n +30\.00 {2}B-tank-2 heads west\n +3[123]\.\d\d {2}B-tank-2 arrives in 1@1\n/,
  );
  await space.refuses('war play --position bad.txt', /bad\.txt, line 2: B-tank-1 is in the water at 4@2/);
  const { log, ...game } = WarGame.begin({ teamB: Edge, against: Edge, seed: 2 });
  expect(await space.result('war play --strategy edge.ts --against edge.ts --seed 2')).toEqual(game);
});

test('the REPL loads a TypeScript strategy', () => {
  const { run } = workspace({ 'edge.ts': EDGE_SOURCE });
  const { stdout } = run('repl', { input: "WarGame.begin({ teamB: await load('edge.ts'), seed: 5 })\n" });
  expect(stdout).toContain(run('war play --strategy edge.ts --seed 5').stdout);
});

test('a match names its entries, and no replay is offered for one that did not load', async () => {
  const entry = (note) =>
    `export default class MyTeam { decide(piece, field) { if (piece.id.endsWith('1')) field.note('${note}'); } }`;
  const space = workspace({ 'ann.ts': entry('hello'), 'bob.ts': entry('hi'), 'cy.ts': 'export default class {' });
  await space.execute('war play --against ann.ts --strategy bob.ts --seed 1 --log game.jsonl');
  expect(JSON.parse(space.read('game.jsonl').split('\n')[0]).settings).toEqual({ teamA: 'ann.ts', teamB: 'bob.ts' });
  const { stdout } = await space.execute('war tournament ann.ts bob.ts cy.ts --games 2 --seed 1 --json');
  const ann = JSON.parse(stdout).strategies.find(({ name }) => name.includes('ann'));
  const replays = Object.fromEntries(ann.against.map(({ name, replay }) => [name, replay]));
  expect(replays).toEqual({ 'bob.ts': expect.stringMatching(/^sandtable war play/), 'cy.ts': null });
});
