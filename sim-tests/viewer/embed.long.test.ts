import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { expect } from 'vitest';
import { browserTest, openPage } from '../support/browser.js';
import { ROOT, repoFile, workspace } from '../support/cli.js';

const [, GUIDE] = /```js\n(.*?)```/s.exec(repoFile('docs/guides/embed-the-viewer.md'));
const FILES = {
  'index.html': `<!doctype html><title>Mine</title><link rel="icon" href="data:,"><style>.player { display: none }</style>
<button id="play">Go</button><input id="own"><div id="replay" style="width: 600px"></div><div id="other" style="height: 400px"></div>
<script type="module" src="./main.js"></script>`,
  'main.js': `${GUIDE}
import { WarGame } from 'sandtable/wargame';
import { ZombieGame } from 'sandtable/zombies';
const zombies = new ZombieGame({ rows: 3, columns: 6, seed: 1, record: true });
for (let turn = 0; turn < 5; turn++) zombies.step();
const other = await showReplay(document.querySelector('#other'), WarGame.begin({ seed: 1 }).log, { time: 2 });
Object.assign(window, { replays: [replay, other], zombies: zombies.log() });`,
};

/** An app of a user's own, built by Vite against the packed package. */
async function builtApp() {
  const space = workspace(FILES);
  const folder = space.path('node_modules/sandtable');
  const pack = ['pack', '--ignore-scripts', '--json', '--pack-destination', space.dir];
  const [{ filename }] = JSON.parse(execFileSync('npm', pack, { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' }));
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-xzf', space.path(filename), '-C', folder, '--strip-components=1']);
  for (const name of Object.keys(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).dependencies)) {
    mkdirSync(dirname(space.path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), space.path(`node_modules/${name}`), 'junction');
  }
  await build({ root: space.dir, configFile: false, logLevel: 'error', plugins: [viteSingleFile()] });
  return pathToFileURL(space.path('dist/index.html')).href;
}

browserTest('two replays in a page disturb neither each other nor the page, and destroy frees them', async () => {
  const url = await builtApp();
  const { page, reads, settled } = await openPage(url, { webgl: true });
  const [first, second] = ['#replay', '#other'].map((id) => `${id} [data-figure=time]`);
  await reads(first, /^30\.00$/);
  await reads(second, /^2\.00$/);
  const heights = ['#replay .player', '#other .player'].map(
    async (one) => (await page.locator(one).boundingBox()).height,
  );
  expect(await Promise.all(heights)).toEqual([375, 400]);
  await page.locator('#own').pressSequentially(' a.');
  await page.locator('#other .screen').press('ArrowRight');
  await reads(second, /^3\.00$/);
  await reads(first, /^30\.00$/);
  await page.evaluate('replays[0].seek(12)');
  await reads(first, /^12\.00$/);
  await expect(page.evaluate('replays[1].load({})')).rejects.toThrow(/The log must be a whole log/);
  await page.evaluate('replays[1].load(zombies, { time: 4 })');
  await reads(second, /^4$/);
  await page.click('#play');
  await reads(first, /^1[3-9]|^[2-9]/);
  const own = () => [document.title, document.querySelector('#own').value, getComputedStyle(document.body).margin];
  expect([page.url(), ...(await page.evaluate(own))]).toEqual([url, 'Mine', ' a.', '8px']);
  await page.evaluate('for (const one of replays) one.destroy()');
  await settled();
  const asked = await page.evaluate('framesAsked');
  await page.setViewportSize({ width: 900, height: 700 });
  await settled();
  expect([await page.locator('#replay *, #other *').count(), await page.evaluate('framesAsked')]).toEqual([0, asked]);
});
