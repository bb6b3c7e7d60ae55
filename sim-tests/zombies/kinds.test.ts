import { expect, test } from 'vitest';
import garden from '../../examples/garden-kinds.js';
import { formatLog } from '../../src/index.js';
import { readZombieLog, replayZombies, ZombieGame } from '../../src/zombies/index.js';
import { repoFile, workspace } from '../support/cli.js';

const wanderer = (wests: number) => ({
  move: (zombie, lawn) => zombie.step(lawn.pick(['north', 'south', 'east', ...Array(wests).fill('west')])),
});
const CLASSIC = {
  Z: wanderer(2),
  Y: wanderer(4),
  R: {
    move(zombie, lawn) {
      const distance = (heading) => lawn.distance(...zombie.beside(heading));
      const open = ['west', 'north', 'south', 'east'].filter((heading) => distance(heading) >= 0);
      if (open.length > 0) zombie.step(open.sort((a, b) => distance(a) - distance(b))[0]);
    },
  },
  P: {
    shoot({ row, column, hit }) {
      for (const down of [-1, 0, 1]) for (const across of [-1, 0, 1]) hit(row + down, column + across);
    },
  },
};
const scenario = (...rows: string[]) => [rows.length, rows[0].length, ...rows, 0, 0, 0].join('\n');
const STILL = { pp: 0, pz: 0, py: 0, seed: 1 };

test.each(['Z', 'Y', 'R', 'P', 'ZYRP'])('%s, written as kinds, gives the classic games', (letters) => {
  const kinds = Object.fromEntries([...letters].map((letter) => [letter, CLASSIC[letter]]));
  for (let seed = 0; seed < 12; seed++) {
    const options = { seed, k: 3, pp: 0.1, pz: 0.3, py: 0.2, pr: 0.05, holdOut: 300 };
    expect(new ZombieGame({ ...options, kinds }).run()).toEqual(new ZombieGame(options).run());
  }
});

test('under new letters, they give the same games too', () => {
  const kinds = { A: { ...CLASSIC.Z, chance: 0.1 }, B: { ...CLASSIC.Y, chance: 0.05 } };
  for (let seed = 0; seed < 12; seed++) {
    const { map, ...rest } = new ZombieGame({ seed, kinds, pz: 0, py: 0, holdOut: 500 }).run();
    const renamed = map.map((row) => row.replaceAll('A', 'Z').replaceAll('B', 'Y'));
    expect({ ...rest, map: renamed }).toEqual(new ZombieGame({ seed, holdOut: 500 }).run());
  }
});

test('a hopper jumps a block and eats a sniper, whose shot a block stops', () => {
  const kinds = { H: { move: (zombie) => zombie.step('west', 2) }, S: { ...garden.S, chance: 0 } };
  const game = new ZombieGame({ ...STILL, k: 1, kinds, scenario: scenario('G.S#.#H', 'GS....H') });
  expect(game.run({ turns: 1 }).map).toEqual(['G.S#H#.', 'GS.....']);
  expect(game.run({ turns: 1 })).toMatchObject({
    map: ['G.H#.#.', 'GS.....'],
    plantsTerminated: 1,
    zombiesTerminated: 1,
  });
});

test('a save goes on exactly, and a log replays every turn, with own kinds and a hold-out', () => {
  const options = { kinds: garden, seed: 5, k: 2, pp: 0.1, holdOut: 200, start: { H: 2 } };
  const game = new ZombieGame({ ...options, record: true });
  const states = [game.state()];
  while (game.step()) states.push(game.state());
  const log = readZombieLog(formatLog(game.log()));
  expect(states.map(({ turn }) => replayZombies(log, turn))).toEqual(states);
  expect(formatLog(log)).toBe(repoFile('sim-tests/samples/zombies-v1-kinds.jsonl'));
  expect(game.result()).toMatchObject({ winner: 'plants', turns: 200 });

  const half = new ZombieGame(options);
  half.run({ turns: 100 });
  expect(half.save()).toBe(repoFile('sim-tests/samples/scenario-v1-kinds.txt'));
  expect(new ZombieGame({ scenario: half.save(), kinds: garden }).run()).toEqual(game.result());
  expect(() => new ZombieGame({ scenario: half.save() })).toThrow(/--kinds/);
});

test('a save whose Z was replaced does not go on with the classic one', () => {
  const save = new ZombieGame({ kinds: { Z: CLASSIC.Y } }).save();
  expect(() => new ZombieGame({ scenario: save })).toThrow(/its own kind "Z"; name its file with --kinds/);
});

test.each([
  [{ h: CLASSIC.Z }, /one capital letter/],
  [{ G: CLASSIC.Z }, /other than G, O and X/],
  [{ H: { chance: 0.1 } }, /needs one function/],
  [{ H: { *move() {} } }, /H\.move must be a plain function/],
  [{ H: { async shoot() {} } }, /H\.shoot must be a plain function/],
  [{ Z: CLASSIC.P }, /Z cannot be a plant/],
  [{ H: { ...CLASSIC.Z, chance: 5 } }, /H\.chance must be/],
  [{ H: { ...CLASSIC.Z, colour: 'gren' } }, /H\.colour must be a colour/],
  [Object.fromEntries([...'ABCDEFHIJ'].map((letter) => [letter, CLASSIC.Z])), /can be 8 new kinds/],
])('bad kinds are refused: %#', (kinds, message) => expect(() => new ZombieGame({ kinds })).toThrow(message));

test('an illegal move or an exception names its line, in a game and in a sweep', async () => {
  const file = (line: string) => `export default { H: { chance: 1, move(zombie, lawn) {\n\n${line}\n} } };`;
  const space = workspace({
    'left.ts': file("zombie.step('left');"),
    'twice.ts': file("zombie.step('west'); zombie.step('west');"),
    'throws.ts': file('lawn.nothing();'),
  });
  await space.refuses('zombies play --kinds left.ts', /on turn 2, the H at \d,12 failed: .*"left".* \(left\.ts:3\)/);
  await space.refuses('zombies play --kinds twice.ts', /only once a turn.*\(twice\.ts:3\)/);
  const { settings } = await space.result('zombies sweep --kinds throws.ts --runs 2', 1);
  expect(settings[0].failures[0].error).toMatch(/is not a function \(throws\.ts:3\)$/);
});

test('a sweep replays with its kinds and hold-out, and resumes only with the same kinds', async () => {
  const space = workspace({ 'kinds.ts': repoFile('examples/garden-kinds.ts') });
  const command = 'zombies sweep --kinds kinds.ts --hold-out 20,400 --start 2H --runs 1 --seed 3 --out out';
  const [short, long] = (await space.result(command)).settings;
  expect([short.holdOut, short.meanTurns]).toEqual([20, 20]);
  const replay = long.replay.replace(/^sandtable | --view$/g, '');
  const game = await space.result(`${replay} --save game.txt`);
  expect([game.turns, game.zombiesTerminated]).toEqual([long.meanTurns, long.meanZombiesTerminated]);
  expect((await space.execute(`${replay} --trace --save game.txt`)).stdout).toMatch(
    /^ +1 {2}Zombie \d,12 steps to \d,1\d$/m,
  );
  space.write('kinds.ts', space.read('kinds.ts').replace('0.02', '0.03'));
  await space.refuses(command, /another version of a source file/);
});
