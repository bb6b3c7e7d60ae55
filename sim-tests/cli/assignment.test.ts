import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { EDGE_SOURCE } from '../support/war.js';

const RULES = '{ "army": { "soldiers": 2, "tanks": 4 }, "sight": 2 }';
const HEAD = "import { hold, move, strategies } from 'sandtable/wargame';\n";
const byName = ({ strategies }) => Object.fromEntries(strategies.map((entry) => [entry.name, entry]));
const CLASS = {
  'rules.json': RULES,
  'class/ann.ts': EDGE_SOURCE,
  'class/bo.ts': `// All my own work.\n${EDGE_SOURCE.replaceAll('target)', 'foe)').replace('[target]', '[foe]').replace('target ?', 'foe ?')}`,
  'class/cy.ts': `${HEAD}export default class Mine extends strategies.general {}`,
  'class/di.ts': `${HEAD}export default class { decide(piece) { return move(piece.y > 1 ? 'north' : 'west'); } }`,
};

test.each(['arena', 'tournament'])(
  'a %s flags borrowed strategies and the same games, and can withhold',
  async (kind) => {
    const space = workspace(CLASS);
    const command = `war ${kind} class --rules rules.json --games 10 --seed 1`;
    const { ann, bo, cy, di } = byName(await space.result(command));
    expect([ann, bo, cy, di].map(({ sameGamesAs, usesBundled }) => [sameGamesAs, usesBundled])).toEqual([
      [['bo'], false],
      [['ann'], false],
      [[], true],
      [[], false],
    ]);
    const withheld = byName(await space.result(`${command} --no-bundled`));
    expect(withheld.cy).toMatchObject({ wins: 0, rank: 4 });
    expect(withheld.cy.firstForfeit).toMatch(/withholds/);
  },
);

test('replays and checkpoints carry the rules and the opponent', async () => {
  const space = workspace({ ...CLASS, 'boss.ts': EDGE_SOURCE });
  const command = 'war arena class/di.ts rush --rules rules.json --against boss.ts --games 20 --seed 1 --out out';
  const { rush } = byName(await space.result(command));
  const replay = rush.replays.fastestWin.replace(/^sandtable | --view$/g, '');
  expect(replay).toMatch(/--against boss\.ts --rules rules\.json/);
  const game = await space.result(replay);
  expect([game.winner, game.timeSteps, game.pieces.length]).toEqual(['B', rush.winSteps.fewest, 12]);

  await space.refuses(command.replace('--against boss.ts ', ''), /another opponent/);
  space.write('rules.json', '{ "sight": 1 }');
  await space.refuses(command, /other rules/);
  space.write('rules.json', '{ "sight": "far" }');
  await space.refuses('war play --rules rules.json', /rules\.json: sight must be/);
});

test('an opponent that cannot play gives no marks', async () => {
  const space = workspace({
    'typo.ts': 'export default class {',
    'empty.ts': 'export const a = 1;',
    'throws.ts': 'throw 1',
  });
  for (const file of ['typo.ts', 'empty.ts', 'throws.ts'])
    await space.refuses(`war arena rush --against ${file} --games 5`, new RegExp(file));
});

test('an entry in its realm sees no more than a class in a program does', async () => {
  const spy = `${HEAD}export default class { decide(piece, field) {
    field.note(JSON.stringify([field.enemies.map((enemy) => enemy.id + enemy.x + enemy.y), field.position().pieces.length]));
    return piece.number === 1 ? move(piece.x > 1 ? 'west' : 'north') : hold();
  } }`;
  const space = workspace({ 'rules.json': RULES, 'spy.js': spy });
  const { hold, move, WarGame } = await import('../../src/wargame/index.js');
  const teamB = new Function('hold', 'move', spy.replace(HEAD, '').replace('export default', 'return'))(hold, move);
  await space.result('war play --strategy spy.js --rules rules.json --seed 4 --log game.jsonl');
  const events = space
    .read('game.jsonl')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line));
  expect(events).toEqual(WarGame.begin({ teamB, rules: JSON.parse(RULES), seed: 4 }).log.events);
  expect(events[events.findIndex(({ type }) => type === 'note')].text).toBe('[[],6]');
});
