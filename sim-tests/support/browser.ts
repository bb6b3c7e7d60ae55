import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { LIGHT_CHROMIUM } from '../../scripts/find-browsers.js';
import { viewerPage } from '../../src/node/viewer/page.js';
import { MAIN, workspace } from './cli.js';
import { needing } from './terminal.js';

export const browserTest = needing('Chromium (on the PATH, or named by CHROMIUM)', LIGHT_CHROMIUM);

/** They serve all the files that this worker runs, and end with it. */
const browsers = new Map<boolean, Promise<Browser>>();

/** A page that fails the test on any error or any request to another site. */
export async function openPage(url: string, { width = 1280, height = 800, webgl = false, density = 1 } = {}) {
  // A page lives too briefly to gain from optimising the studio's compiler.
  const args = [
    '--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering',
    '--disable-background-networking',
    webgl ? '--enable-unsafe-swiftshader' : '--disable-3d-apis',
  ];
  if (!browsers.has(webgl)) browsers.set(webgl, chromium.launch({ executablePath: LIGHT_CHROMIUM, args }));
  const page = await (await browsers.get(webgl)).newPage({ viewport: { width, height }, deviceScaleFactor: density });
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on(
    'request',
    (request) => /^(file:|data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || problems.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  if (process.env.LATE_FRAMES) await page.addInitScript(delayFrames);
  await page.addInitScript(() => {
    const request = requestAnimationFrame.bind(window);
    window.framesAsked = 0;
    window.settled = () => new Promise((resolve) => request(() => request(() => request(resolve))));
    window.requestAnimationFrame = (callback) => ++window.framesAsked && request(callback);
  });
  await page.goto(url);

  const settled = () => page.evaluate('settled()');
  /** The middle of a cell, found from the coordinates that the page shows. */
  const centreOf = async (x: number, y: number) => {
    await settled();
    const label = (axis, number) =>
      page.locator(`.${axis} span`).getByText(String(number), { exact: true }).boundingBox();
    const [column, row] = [await label('across', x), await label('down', y)];
    return { x: column.x + column.width / 2, y: row.y + row.height / 2 };
  };
  return {
    page,
    settled,
    press: (name: string) => page.getByRole('button', { name, exact: true }).click(),
    reads: (selector: string, expected: RegExp) =>
      expect.poll(() => page.locator(selector).innerText(), { timeout: 20_000 }).toMatch(expected),
    async seek(time: number) {
      await page.locator('.timeline').waitFor();
      await page.evaluate((hash) => {
        history.replaceState(null, '', hash);
        dispatchEvent(new Event('hashchange'));
      }, `#t=${time}`);
      await settled();
    },
    async clickCell(x: number, y: number) {
      const centre = await centreOf(x, y);
      await page.mouse.click(centre.x, centre.y);
      await settled();
    },
    /** How many pixels of a cell, as a person sees it, are close to each colour. */
    async colours(x: number, y: number, ...wanted: string[]): Promise<number[]> {
      const centre = await centreOf(x, y);
      const side = (await centreOf(2, 1)).x - (await centreOf(1, 1)).x;
      const image = await page.screenshot({
        clip: { x: centre.x - side / 2, y: centre.y - side / 2, width: side, height: side },
      });
      return page.evaluate(countColours, { png: image.toString('base64'), wanted });
    },
    /** How many pixels of a part of the page are close to each colour. */
    async coloursIn(clip, ...wanted: string[]): Promise<number[]> {
      await settled();
      return page.evaluate(countColours, { png: (await page.screenshot({ clip })).toString('base64'), wanted });
    },
    /** Nothing scrolls, and every visible control is wholly inside the window. */
    async fits() {
      await settled();
      const outside = await page.evaluate(() =>
        [
          document.documentElement,
          ...document.querySelectorAll(
            'button:not(.event, .lane, .link), select, canvas, .figure, .legend, .inspector',
          ),
        ]
          .filter((element) => {
            const { left, top, right, bottom } = element.getBoundingClientRect();
            const overflows =
              element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
            return (
              (overflows && !element.matches('.piece')) ||
              left < 0 ||
              top < 0 ||
              right > innerWidth + 1 ||
              bottom > innerHeight + 1
            );
          })
          .map((element) => element.outerHTML.slice(0, 80)),
      );
      expect(outside).toEqual([]);
    },
  };
}

/** Makes each frame up to 150 ms late, as on a busy machine. A test that reads the page before it is drawn then fails. */
function delayFrames() {
  const request = requestAnimationFrame.bind(window);
  const due = new Map();
  let latest = 0;
  const frame = (now) => {
    for (const [id, callback] of [...due]) if (due.delete(id)) callback(now);
    if (due.size > 0) arm();
    else isArmed = false;
  };
  let isArmed = false;
  const arm = () => {
    isArmed = true;
    setTimeout(() => request(frame), (latest * 67) % 150);
  };
  window.requestAnimationFrame = (callback) => {
    due.set(++latest, callback);
    if (!isArmed) arm();
    return latest;
  };
  window.cancelAnimationFrame = (id) => due.delete(id);
}

export async function countColours({ png, wanted }) {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  pen.drawImage(bitmap, 0, 0);
  const { data } = pen.getImageData(0, 0, bitmap.width, bitmap.height);
  return wanted.map((colour) => {
    const parts = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      count += parts.every((part, nth) => Math.abs(data[at + nth] - part) < 24);
    return count;
  });
}

/** Starts a command that serves the viewer. */
export async function served(dir: string, line: string) {
  const child = spawn(process.execPath, [MAIN, ...line.split(' ')], {
    cwd: dir,
    env: { ...process.env, BROWSER: 'none' },
  });
  onTestFinished(() => void child.kill());
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const exited = once(child, 'exit').then(([code]) => code);
  await expect.poll(() => stderr, { timeout: 30_000 }).toMatch(/http:/);
  return { url: /http:\S+/.exec(stderr)[0], exited, child };
}

/** The address of a log's viewer, served or exported. */
export async function viewerOf(log: string | null, way = 'exported') {
  const space = workspace({ 'game.jsonl': log ?? '' });
  const command = log === null ? 'view' : 'view game.jsonl';
  if (way === 'served') return served(space.dir, command);
  expect(space.run(`${command} --export game.html`).status).toBe(0);
  return { url: pathToFileURL(space.path('game.html')).href, exited: null };
}

/** The address of a page with a log in it, made without starting the command. */
export function pageOf(log) {
  return pathToFileURL(workspace({ 'page.html': viewerPage({ log }) }).path('page.html')).href;
}
