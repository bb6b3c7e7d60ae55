// Takes the manual's pictures from the built product. With names as arguments, it takes only those.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { CHROMIUM } from './find-browsers.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'pictures-'));
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--disable-3d-apis'] });

/** @typedef {import('playwright-core').Page} Page */

/** @param {string} line */
function sandtable(line) {
  const words = line.split(' ').map((word) => (word.startsWith('examples/') ? join(root, word) : word));
  execFileSync(process.execPath, [join(root, 'dist/cli/main.js'), ...words], { cwd: scratch, stdio: 'pipe' });
}

/** @param {string} file */
async function open(file, hash = '') {
  const page = await browser.newPage({ viewport: { width: 1100, height: 660 } });
  await page.goto(pathToFileURL(join(scratch, file)).href + hash);
  return page;
}

/** @param {string} command @param {number} time */
async function replay(command, time, seed = 1) {
  sandtable(`${command} --seed ${seed} --log run.jsonl`);
  sandtable('view run.jsonl --export run.html');
  const page = await open('run.html', `#t=${time}`);
  await page.locator('canvas').first().waitFor();
  return page;
}

/** @param {string} name @param {number} time */
const example = (name, time) => async () => (await replay(`run examples/${name}.ts`, time)).locator('canvas').first();

/** @param {Page} page @param {string} name */
const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();

for (const lesson of ['first-model', 'first-zombies']) {
  const text = readFileSync(join(root, `docs/lessons/${lesson}.md`), 'utf8');
  for (const [, name, content] of text.matchAll(/Save this as `(.*?)`:\n\n```\w+\n(.*?)```/gs))
    writeFileSync(join(scratch, name), content);
}

/** @type {Record<string, () => Promise<Page | import('playwright-core').Locator>>} */
const PICTURES = {
  war: () => replay('war play', 22, 7),
  zombies: () => replay('zombies play', 300, 7),
  cafe: () => replay('run cafe.ts', 38),
  bank: example('bank', 200),
  museum: example('museum', 1000),
  'help-desk': example('help-desk', 200),
  'help-line': example('help-line', 660),
  'call-centre': example('call-centre', 660),
  'support-centre': example('support-centre', 630),
  async ward() {
    sandtable('validate examples/ward.ts --seed 1 --out check');
    return (await open('check/report.html')).locator('figure').last();
  },
  'machine-shop': example('machine-shop', 1000),
  factory: example('factory', 600),
  'forest-fire': () => replay('run examples/forest-fire.ts', 150),
  warehouse: () => replay('run examples/warehouse.ts', 200),
  'packing-line': example('packing-line', 1330),
  schelling: example('schelling', 29),
  'garden-kinds': () =>
    replay('zombies play --kinds examples/garden-kinds.ts --k 2 --pp 0.1 --start 2H --hold-out 200', 150, 5),
  'treatment-centre': () => replay('run examples/treatment-centre.ts', 400),
  async 'zombie-sweep'() {
    sandtable('zombies sweep --load wall.txt --k 1..5 --runs 200 --seed 1 --out study');
    return (await open('study/report.html')).locator('figure').first();
  },
  async tornado() {
    sandtable('sensitivity examples/help-desk.ts --seed 1 --out inputs');
    return (await open('inputs/report.html')).locator('figure').first();
  },
  async studio() {
    sandtable('war studio --export studio.html');
    const page = await open('studio.html');
    await press(page, 'Play');
    await page.locator('.timeline').waitFor();
    await page.waitForTimeout(3000);
    return page;
  },
  async app() {
    sandtable('app examples/help-desk.ts --export app.html');
    const page = await open('app.html');
    await page.setViewportSize({ width: 1200, height: 1000 });
    for (const name of ['today', 'two more agents', 'two more, and busier']) {
      for (const button of [name, 'Run']) await press(page, button);
      await page.getByText('Finished.').waitFor();
    }
    return page;
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
  const subject = await PICTURES[name]();
  await new Promise((resolve) => setTimeout(resolve, 700));
  await subject.screenshot({ path: join(root, `docs/pictures/${name}.png`) });
  await ('page' in subject ? subject.page() : subject).close();
}
await browser.close();
rmSync(scratch, { recursive: true });
