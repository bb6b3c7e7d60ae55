import { spawnSync } from 'node:child_process';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { LIGHT_CHROMIUM } from '../../scripts/find-browsers.js';
import { browserTest, openPage, served, viewerOf } from '../support/browser.js';
import { ROOT, repoFile, workspace } from '../support/cli.js';
import { terminal, terminalTest } from '../support/terminal.js';

const war = repoFile('sim-tests/samples/war-v1.jsonl');

test('the server gives only its page, and takes Quit only from that page', async () => {
  const { url, exited } = await served(workspace().dir, 'zombies play --turns 5 --view');
  const { origin, hostname, port } = new URL(url);
  const status = (path, method = 'GET', headers = {}) =>
    new Promise((resolve) =>
      request({ hostname, port, path, method, headers }, (reply) => resolve(reply.resume().statusCode)).end(),
    );
  const token = /"quitToken":"(\w+)"/.exec(await (await fetch(url)).text())[1];
  expect(hostname).toBe('127.0.0.1');
  for (const path of ['/../package.json', '/index.js', '/quit']) expect(await status(path)).toBe(404);
  expect(await status('/', 'GET', { host: `other.example:${port}` })).toBe(403);
  expect(await status('/quit', 'POST', { origin })).toBe(403);
  expect(await status('/quit', 'POST', { origin: 'http://other.example', 'x-quit-token': token })).toBe(403);
  expect(await status('/quit', 'POST', { origin, 'x-quit-token': token })).toBe(204);
  expect(await exited).toBe(0);
});

test('a cut-off log is refused before anything is served or written', async () => {
  await workspace({ 'cut.jsonl': war.slice(0, 3000) }).refuses(
    'view cut.jsonl',
    /cut\.jsonl, line \d+: the log is cut off/,
  );
});

test('npm start without a terminal prints the result and exits', () => {
  const { status, stdout } = spawnSync(process.execPath, ['scripts/start.js'], { cwd: ROOT, encoding: 'utf8' });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/time steps[\s\S]*Seed \d+\n$/)]);
});

browserTest('with no log, the page plays new games, opens files and explains bad ones', async () => {
  const { page, press, reads, fits } = await openPage((await viewerOf(null)).url, { width: 400, height: 400 });
  await fits();
  await page.getByLabel('Seed').first().fill('7');
  await press('Play a war game');
  await reads('.banner', /War game[\s\S]*seed 7/);
  await press('New');
  await page.getByLabel('PP').fill('2');
  await press('Play zombies');
  await reads('[role=alert]', /did you mean 2%/);
  await page.getByLabel('PP').fill('3%');
  await press('Play zombies');
  await reads('.banner', /Zombies[\s\S]*PP 3%/);
  await press('New');

  const open = (text) =>
    page.locator('[type=file]').setInputFiles({ name: 'a.jsonl', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await open(war.slice(0, 3000));
  await reads('[role=alert]', /a\.jsonl, line \d+: the log is cut off/);
  await open(war.replace('"version":1', '"version":9'));
  await reads('[role=alert]', /newer Sandtable/);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'b.jsonl'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, war);
  await reads('.banner', /against Edge/);
});

(LIGHT_CHROMIUM ? terminalTest() : browserTest)(
  'the REPL gets its prompt back after Quit, and after Ctrl-C',
  async () => {
    const shell = await terminal(workspace().dir);
    shell.type('sandtable repl');
    await shell.shows(/sandtable>/);
    shell.type('WarGame.begin({ seed: 7 })');
    await shell.shows(/wins in \d+ time steps[\s\S]*http:\S+ .*\s*$/);
    const { press, reads } = await openPage(/http:\S+/.exec(shell.screen())[0]);
    await reads('.banner', /seed 7/);
    await press('Quit');
    await shell.shows(/ended\.\nsandtable>\s*$/);
    shell.type('WarGame.begin({ seed: _.seed + 1 })');
    await shell.shows(/Seed 8\n.*http:/);
    shell.keys('C-c');
    await shell.shows(/Seed 8[\s\S]*sandtable>\s*$/);
    shell.keys('-l', 'WarGame.begin({ seed: 21 })\nWarGame.begin({ seed: 22 })\n5 * 5\n6 * ');
    await shell.shows(/Seed 21\n[\s\S]*http:/);
    expect(shell.screen()).not.toMatch(/Seed 22/);
    shell.keys('C-c');
    await shell.shows(/Seed 22\n[\s\S]*http:/);
    shell.keys('C-c');
    await shell.shows(/25\nsandtable> 6 \*\s*$/);
    shell.type('7');
    await shell.shows(/\n42\nsandtable>/);
    shell.type('WarGame.begin({ seed: 23 })\n.exit');
    await shell.shows(/Seed 23\n[\s\S]*http:/);
    shell.keys('C-c');
    await shell.shows(/Seed 23\n[\s\S]*ended/);
    shell.type('echo $((6 * 8))');
    await shell.shows(/\n48\n/);
  },
);
