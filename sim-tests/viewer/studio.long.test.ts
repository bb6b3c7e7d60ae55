import { existsSync, readdirSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { browserTest, served } from '../support/browser.js';
import { repoFile, workspace } from '../support/cli.js';
import { exported, openTool } from '../support/pages.js';

const strategy = (
  body,
  head = '',
) => `import { type Field, fire, hold, move, type Piece } from 'sandtable/wargame';${head}
export default class Mine {
  decide(piece: Piece, field: Field) {
${body}
  }
}
`;
/** It has TypeScript that is more than types, chance of its own, and memory between games. */
const EDGE = strategy(
  `    const [target] = field.targets(piece);
    if (field.time === 0 && piece.id === 'B-tank-1') games++, (globalThis.begun = (globalThis.begun ?? 0) + 1);
    if (target && field.random.next() < (games % 2 && globalThis.begun < 4 ? 0.9 : 0.2)) return fire(target);
    return move(piece.x > 1 ? Way.West : Way.North);`,
  " enum Way { West = 'west', North = 'north' } let games = 0;",
);

async function openStudio(url, options) {
  const tab = await openTool(url, options);
  const { keyboard } = tab.page;
  return {
    ...tab,
    async write(code: string) {
      await tab.page.locator('.cm-content').focus();
      await keyboard.press('Control+a');
      await keyboard.insertText(code);
    },
  };
}

browserTest(
  'a handed-out studio plays and scores as the commands do, on a painted board, and keeps the work',
  async () => {
    const space = workspace();
    const { page, press, pressUntil, fill, reads, write, downloaded } = await openStudio(exported(space, 'war studio'));
    await press('Board');
    await fill('Width', 6);
    await page.getByLabel('water', { exact: true }).check();
    await page.locator('[data-cell="3@1"]').click();
    await reads('.advice', /cell 3@1 is water, but Team A's tanks drive along the border/);
    await pressUntil('Play', /Mend the board/);
    await page.locator('[data-cell="3@1"]').focus();
    for (const key of ['s', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    const board = await downloaded('Save board');
    expect(board.text).toMatch(/^A\.S\.H\.\n\.\.WWW\.\n(.{6}\n){5}\.{4}HB\n$/);
    space.write(board.name, board.text);

    await press('Scores');
    await fill('Games', 60);
    await fill('Seed', 9);
    await pressUntil('Score', /Scored/);
    space.write('old.ts', (await downloaded('Download')).text);
    await write(EDGE);
    await reads('[aria-label=Scores] .warning', /has changed since these scores/);
    await page.reload();
    await pressUntil('Score', /Scored/);
    const mine = await downloaded('Download');
    expect(mine).toEqual({ name: 'my-team.ts', text: EDGE });
    space.write(mine.name, mine.text);

    const command = 'war arena my-team.ts old.ts rush blitz champion general --games 60 --seed 9 --board my.board';
    const { stdout } = space.run(command);
    const rows = await page.locator('[aria-label=Scores] tbody tr').allInnerTexts();
    expect(rows).toHaveLength(6);
    for (const row of rows) {
      const [, rank, name, rate, losses, stalemates, forfeits, steps] =
        /^(=?\d)\. (.*) (\S+% \S+) (\d+) \/ (\d+) \/ (\d+) (\S+ ± \S+)/.exec(row.replace(/\s+/g, ' ').trim());
      const [own, printed] = [name.replace('last version', 'old.ts'), stdout.replace(/ +/g, ' ')];
      const wins = 60 - losses - stalemates - forfeits;
      expect(printed).toContain(`${rank} ${own} ${rate} ${wins} ${losses} ${stalemates} ${forfeits}`);
      expect(printed).toMatch(new RegExp(`^${own} \\S+ \\S+ ${steps} `, 'm'));
    }
    await reads('.answer', /Against its last version, that is [+−]\d/);

    const [, seed] = /my-team.ts, a typical loss:\s+.* --seed (\d+)/.exec(stdout);
    const game = await space.result(`war play --strategy my-team.ts --board my.board --seed ${seed}`);
    await pressUntil('Watch a typical loss', new RegExp(`Team ${game.winner} wins in ${game.timeSteps} time steps`));
    expect(await page.getByLabel('Game seed').inputValue()).toBe(seed);
    const [code, picture] = await Promise.all(
      ['.cm-editor', '.board canvas'].map((one) => page.locator(one).boundingBox()),
    );
    expect([picture.x > code.x + code.width, picture.width > 250]).toEqual([true, true]);
  },
);

browserTest('errors, forfeits and endless loops are marked at their lines, and the page lives on', async () => {
  const { page, pressUntil, reads, write } = await openStudio(exported(workspace(), 'war studio'));
  const cases = [
    ['return hold(;', /Mend the error/, /^Line 4: syntax error/],
    [
      "console.log('<b>', piece.id);\nreturn move('south');",
      /by forfeit/,
      /^Line 5: B-tank-1 forfeited .*off the board/,
    ],
    ['\nreturn field.enemies[99].x;', /by forfeit/, /^Line 5: .*undefined/],
    ["if (piece.x < 0) return hold();\nreturn 'north';", /by forfeit/, /^Line 5: .*north/],
    ['field.targets(piece: Piece);', /Mend the error/, /^Line 4: syntax error/],
    ['', /by forfeit/, /^Line 3: B-tank-1 forfeited/],
    ['crypto.randomUUID();', /by forfeit/, /^Line 4: .*crypto is not defined/],
    ["fetch('x');", /by forfeit/, /^Line 4: .*: fetch is not defined/],
    [
      'Object.groupBy([], String);\nreturn 1;',
      /by forfeit/,
      Object.groupBy ? /^Line 5: / : /^Line 4: .*groupBy is not a function/,
    ],
    ["} }\nthrow new Error('<i>early</i>');\n{ {", /cannot load it/, /^Line 5: cannot load it: <i>early<\/i>$/],
    [
      'const count = () => { for (const _ of field.enemies); };\nfor (const _ of [1]) count();\nwhile (true)\n  for (const _ of field.friends) count();',
      /by forfeit/,
      /^Line 6: .*stopped after 5 s \(an endless loop\?\)$/,
    ],
  ];
  for (const [body, status, mark] of cases) {
    await write(strategy(body));
    await pressUntil('Play', status);
    await reads('.marks', mark);
    const line = Number(/\d+/.exec(mark.source));
    const marked = page
      .locator('.cm-line')
      .nth(line - 1)
      .locator('.cm-lintRange-error');
    expect(await marked.count()).toBeGreaterThan(0);
    if (body.includes('console')) await reads('.output', /^Line 4: <b> B-tank-1\n$/);
  }
  await page.keyboard.press('Control+Shift+Enter');
  await pressUntil('Stop', /Stopped/);
  await write(strategy("return Math.random() < 2 ? move(piece.x > 1 ? 'west' : 'north') : hold();"));
  await page.getByLabel('Games').fill('3');
  await pressUntil('Score', /Scored/);
  await reads('[aria-label=Scores] .warning:visible', /cannot be repeated.*Math.random/);
});

browserTest(
  'by keyboard alone: completion, Play, the game and the board; a link brings no code and runs none',
  async () => {
    const space = workspace({ 'lab.js': '// </script><img src=x onerror=alert(1)>\n' });
    const url = `${exported(space, 'war studio lab.js')}#code=throw%201&play=1`;
    const { page, tabTo, reads, write } = await openStudio(url);
    const { keyboard } = page;
    await reads('.cm-content', /^\/\/ <\/script><img src=x onerror=alert\(1\)>\s*$/);
    expect(page.workers()).toEqual([]);
    await tabTo('Your strategy');
    const head = "import { move } from 'sandtable/wargame';\nexport default class T { decide(me, f) {\n";
    for (const [typed, offered] of [
      ['f.to', 'toward'],
      ['const [t] = f.targets(me); t.cro', 'crossedFor'],
      ['for (const e of f.enemies.filter((a) => a.alive)) e.hea', 'heading'],
      ['f.friends.some((a) => a.rel', 'reloading'],
      ['f.route(me, f.ownBase).dir', 'directions'],
      ['f.random.expo', 'exponential'],
      ['return hol', 'hold'],
      ["return move('we", 'west'],
    ]) {
      await write(`${head}\n} }`);
      await keyboard.press('ArrowUp');
      await keyboard.insertText(typed);
      await keyboard.press('Control+Space');
      await reads('.cm-tooltip-autocomplete li:first-child .cm-completionLabel', new RegExp(`^${offered}$`));
    }
    await write(`${head}return move(me.x > 1 ? 'west' : 'north'); } }`);
    await keyboard.press('Control+Enter');
    await reads('header > [role=status]', /lab.js: Team . wins/);
    // Keys that are typed into the code do not reach the game, and Tab leads out of it.
    await keyboard.press('End');
    await reads('.banner', /^War game/);
    await tabTo('Go to the start');
    await keyboard.press('End');
    await reads('.banner', /wins in/);
    await tabTo('Board');
    await keyboard.press('Enter');
    await tabTo('2@1 grass');
    await keyboard.press('Space');
    expect(await page.locator(':focus').getAttribute('title')).toBe('2@1 hills');
  },
);

browserTest('no code or board is lost to a typo, Open, Start again or Random', async () => {
  const [one, two] = ['// lab one', '// lab two'].map((code) =>
    exported(workspace({ 'lab.ts': code }), 'war studio lab.ts'),
  );
  const { page, press, pressUntil, fill, reads, write, downloaded } = await openStudio(one);
  const good = strategy("for (let n = 0; n < 4; n++) console.log(n);\nreturn move(piece.x > 1 ? 'west' : 'north');");
  await press('Scores');
  await fill('Games', 8);
  for (const code of [good, good.replace('piece.x', 'peice.x'), `${good}// again`]) {
    await write(code);
    await pressUntil('Score', /Scored/);
  }
  await reads('.answer', /Against its last version, that is \+?0/);
  await press('Versions');
  await reads('.versions', /of 8 games.*\(in the editor\).*0\.0%.*8 forfeits.*of 8 games/s);
  await page.getByRole('button', { name: 'Restore' }).last().click();
  expect((await downloaded('Download')).text).toBe(good);

  await pressUntil('Play', /wins/);
  await reads('.output', /^\(The first \d+ are not shown.\)\n.*Line 4: 3\n$/s);
  await page.keyboard.press('Space');
  await page.locator('.stage').getByRole('button', { name: 'Play', exact: true }).waitFor();
  await reads('header > [role=status]', /wins/);
  await write(good.replace('n < 4', 'n < 100'));
  await page.locator('.studio > header').getByRole('button', { name: 'Play', exact: true }).click();
  await reads('.output', /^\(The first \d{5,} are not shown.\)\n.*\n98\n99\n$/s);

  await write('// mine');
  const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void open(location.href)')]);
  const [chooser] = await Promise.all([other.waitForEvent('filechooser'), other.getByText('Open…').click()]);
  await chooser.setFiles({ name: 'a.ts', mimeType: 'text/plain', buffer: Buffer.from('// opened') });
  await other.locator('.cm-content').getByText('// opened').waitFor();
  await other.goto(two);
  await other.getByText('Start again', { exact: true }).click();
  await other.locator('.cm-content').getByText('// lab two').waitFor();
  await page.reload();
  await reads('.cm-content', /^\/\/ mine$/);

  await press('Board');
  await page.locator('[data-cell="2@1"]').click();
  const painted = await downloaded('Save board');
  await press('Random');
  await page.reload();
  await press('Board');
  await press('Undo');
  expect(await downloaded('Save board')).toEqual(painted);
});

browserTest('stored work opens in a later page, and a second tab follows it without harm', async () => {
  const { page, reads, press } = await openStudio(exported(workspace(), 'war studio'));
  await page.evaluate((work) => {
    localStorage.clear();
    localStorage.setItem('sandtable studio my-team.ts', work);
  }, repoFile('sim-tests/samples/studio-v1.json'));
  await page.reload();
  await reads('.cm-content', /class Stored/);
  await reads('header > [role=status]', /earlier work/);
  expect(await page.getByLabel('Game seed').inputValue()).toBe('12');
  await press('Board');
  expect(await page.locator('.ground button').count()).toBe(20);
  await press('Score');
  await reads('[aria-label=Scores]', /last version.*same 5 games .* on your board, with seed 34/s);

  const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void open(location.href)')]);
  await other.locator('.cm-content').focus();
  const typed = '// the quick brown fox jumps over the lazy dog ';
  await page.evaluate('window.writes = 0; Storage.prototype.setItem = () => void writes++');
  await other.keyboard.type(typed);
  await reads('.cm-content', new RegExp(`^${typed}import`));
  expect(await page.evaluate('writes')).toBe(0);
});

browserTest(
  'with a file, it saves each change, takes in one from elsewhere, and asks when both have changed',
  async () => {
    const space = workspace({ 'team.ts': '\uFEFF// one\r\n' });
    const { url, exited } = await served(space.dir, 'war studio team.ts');
    const { page, press, reads, write } = await openStudio(url);
    const holds = (text) =>
      expect.poll(() => existsSync(space.path('team.ts')) && space.read('team.ts'), { timeout: 20_000 }).toBe(text);
    await write('// two\n');
    await holds('\uFEFF// two\r\n');
    space.write('team.ts', '// three');
    await reads('.cm-content', /three/);
    await page.keyboard.press('Control+z');
    await reads('.cm-content', /hree/);
    await press('Versions');
    await expect.poll(() => page.locator('.version pre').allTextContents(), { timeout: 20_000 }).toContain('// two\n');
    page.on('dialog', (dialog) => dialog.accept());

    /** Both change before the page can hear of it. */
    const clash = async (here, there) => {
      const held = [];
      await page.route('**/file', (route) => held.push(route));
      await expect.poll(() => held.length, { timeout: 20_000 }).toBe(1);
      await write(here);
      if (there === null) rmSync(space.path('team.ts'));
      else space.write('team.ts', there);
      await held[0].continue();
      await page.unroute('**/file');
      await reads('.code > [role=alert]:visible', there === null ? /deleted/ : /changed elsewhere/);
    };
    await clash('// mine', '// theirs');
    await page.reload();
    await reads('.code > [role=alert]:visible', /changed elsewhere/);
    await reads('.cm-content', /mine/);
    await holds('// theirs');
    await press('Write my version to the file');
    await holds('// mine');
    await clash('// mine again', '// theirs again');
    await press('Load the file, and drop my changes');
    await reads('.cm-content', /theirs again/);
    await clash('// last', null);
    await holds(false);
    await press('Write my version to the file');
    await holds('// last');

    // A tab that has fallen behind must not pass its code off as a change to what another tab has saved since.
    await page.route('**/file', () => {});
    const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void open(location.href)')]);
    await other.locator('.cm-content').focus();
    await other.keyboard.insertText('// newer\n');
    await holds('// newer\n// last');
    await other.getByText('Saved in team.ts').waitFor();
    await expect.poll(() => other.evaluate('Object.values(localStorage).join()')).toContain('"base":"// newer');
    await other.close();
    await write('// stale');
    await page.unroute('**/file');
    await page.reload();
    await reads('.code > [role=alert]:visible', /changed elsewhere/);
    await holds('// newer\n// last');
    await press('Load the file, and drop my changes');
    await press('Quit');
    expect([await exited, readdirSync(space.dir)]).toEqual([0, ['team.ts']]);
  },
);

test("the studio's server writes only its file, only for its own page, and only over what that page has seen", async () => {
  const space = workspace({ 'latin.ts': Buffer.from('// caf\xe9', 'latin1') });
  await space.refuses('war studio latin.ts', /latin.ts: it is not in UTF-8/);
  await space.refuses('war studio --export latin.ts', /latin.ts: this file is not a page/);
  await space.refuses('war studio none.ts --export page.html', /none.ts: cannot read it/);
  const { url } = await served(space.dir, 'war studio team.ts');
  const was = space.read('team.ts');
  expect(was).toContain('class MyTeam');
  const token = /"quitToken":"(\w+)"/.exec(await (await fetch(url)).text())[1];
  const own = { origin: url.slice(0, -1), 'x-quit-token': token };
  const post = (headers, body, path = 'file') =>
    new Promise((resolve) =>
      request(url + path, { method: 'POST', headers }, (response) => resolve(response.resume().statusCode)).end(
        JSON.stringify(body),
      ),
    );
  const change = { was, text: 'changed' };
  const strangers = [
    {},
    { ...own, 'x-quit-token': 'guess' },
    { ...own, origin: 'null' },
    { ...own, host: 'other.example:80', origin: 'http://other.example:80' },
  ];
  for (const headers of strangers) expect(await post(headers, change)).toBe(403);
  expect(await post(own, change, 'file/../other.ts')).toBe(404);
  expect(await post(own, { ...change, was: 'something else' })).toBe(200);
  expect(await post(own, { was, text: 'x'.repeat(2 ** 20 + 1) })).toBe(400);
  expect(await post(own, null)).toBe(400);
  expect(space.read('team.ts')).toBe(was);
  expect(await post(own, { ...change, file: 'other.ts' })).toBe(200);
  expect([space.read('team.ts'), readdirSync(space.dir).sort()]).toEqual(['changed', ['latin.ts', 'team.ts']]);
});

browserTest(
  'an exported assignment has its rules, boards and opponent, and shows the command that marks it',
  async () => {
    const space = workspace({
      'rules.json': '{ "army": { "tanks": 4 }, "sight": 3 }',
      'boss.ts': strategy("    return move(piece.y > 1 ? 'north' : 'west');"),
      'flat.board': 'A....\n.....\n.....\n....B',
      'my-team.ts': EDGE,
    });
    const flags = '--against boss.ts --board flat.board --board seed:3 --rules rules.json --no-bundled';
    const url = exported(space, `war studio my-team.ts ${flags}`);
    const { page, press, pressUntil, fill, reads, write } = await openStudio(url);
    await press('Rules');
    await reads('[aria-label=Rules]', /4 tanks[\s\S]*within 3 steps/);
    await press('Scores');
    await fill('Games', 30);
    await fill('Seed', 9);
    await pressUntil('Score', /Scored/);
    const command = await page.locator('[aria-label=Scores] code').innerText();
    expect(command).toBe(`sandtable war arena my-team.ts ${flags} --games 30 --seed 9`);
    const [{ wins }] = (await space.result(command.replace('sandtable ', ''))).strategies;
    await reads('.answer', new RegExp(`won ${wins} of 60 games`));

    await write("import { strategies } from 'sandtable/wargame';\nexport default class extends strategies.general {}");
    await press('Play');
    await reads('.studio', /withholds the bundled strategies/);
    // Minifying keeps the names of methods.
    const [, method] = /\n {2}private (\w{8,})\(/.exec(repoFile('src/wargame/strategies/general.ts'));
    expect(space.read('page.html')).not.toContain(method);
    expect(repoFile('dist/viewer/studio.html')).toContain(method);
  },
);

browserTest("a seed that the page sets is kept, and the opponent's printing is not shown", async () => {
  const space = workspace({ 'boss.ts': strategy("console.log('from the boss'); return hold();") });
  const { page, fill, reads, press, write } = await openStudio(exported(space, 'war studio --against boss.ts'));
  const seed = () => page.getByLabel('Game seed', { exact: true }).inputValue();
  await write(strategy("console.log('from me'); return move(field.random.next() < 0.1 ? 'east' : 'west');"));
  for (const next of ['2', '3']) {
    await press('Next game');
    await expect.poll(seed).toBe(next);
    await reads('.studio > header > [role=status]', /by forfeit/);
  }
  const printed = await page.locator('body').textContent();
  expect([/from me(?!')/.test(printed), printed.includes('from the boss')]).toEqual([true, false]);
  await press('Scores');
  await fill('Games', 8);
  await press('Score');
  await press('Watch the first forfeit');
  await expect.poll(seed).toMatch(/^\d{6,}$/);
  const forfeited = await seed();
  await press('Play');
  await reads('.studio > header > [role=status]', /by forfeit/);
  expect(await seed()).toBe(forfeited);
});

browserTest("a second handout has its own board, and the first one's painted board stays", async () => {
  const space = workspace({ 'one.board': 'A....\n.....\n.....\n....B', 'two.board': 'A...\n.H..\n....\n...B' });
  const [first, second] = ['one', 'two'].map((name) => {
    expect(space.run(`war studio --board ${name}.board --export ${name}.html`).status).toBe(0);
    return pathToFileURL(space.path(`${name}.html`)).href;
  });
  const { page, press, downloaded } = await openStudio(first);
  const boardOf = async (url) => {
    await page.goto(url);
    await press('Board');
    return (await downloaded('Save board')).text;
  };
  await press('Board');
  await page.getByLabel('hills', { exact: true }).check();
  await page.locator('[data-cell="3@2"]').click();
  expect(await boardOf(second)).toBe('A...\n.H..\n....\n...B\n');
  expect(await boardOf(first)).toBe('A....\n..H..\n.....\n....B\n');
});
