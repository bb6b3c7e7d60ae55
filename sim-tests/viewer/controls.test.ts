import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { formatLog } from '../../src/index.js';
import { WarGame } from '../../src/wargame/index.js';
import { ZombieGame } from '../../src/zombies/index.js';
import { PATH_COLOURS } from '../../viewer/player/shows/war/art.js';
import { browserTest, openPage, pageOf, viewerOf } from '../support/browser.js';
import { Edge, eventsOf } from '../support/war.js';
import { quiet } from '../support/zombies.js';

const TIME = '[data-figure=time]';
const game = WarGame.begin({ teamB: Edge, seed: 7 });
const hit = eventsOf(game, 'shot').find((shot) => shot.hit);

browserTest('a step and its opposite return to the same moment, and a fall is explained', async () => {
  const { page, reads, settled, clickCell } = await openPage(`${pageOf(game.log)}#t=${hit.t - 0.3}`);
  const shown = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await settled();
    return page.locator('.player > header').innerText();
  };
  await reads(TIME, /\d/);
  const between = await shown();
  expect([await shown(',', '.'), await shown('.', '.', ',', ',')]).toEqual([between, between]);
  await page.locator('.event.notable', { hasText: `${hit.piece} hits ${hit.target} from` }).click();
  const atHit = await shown();
  expect(await shown('ArrowLeft')).not.toBe(atHit);
  expect([await shown('ArrowRight'), await shown('ArrowRight', 'ArrowRight', 'ArrowLeft', 'ArrowLeft')]).toEqual([
    atHit,
    atHit,
  ]);
  expect(await page.locator('.event.notable', { hasText: 'misses' }).count()).toBe(0);

  await shown('End');
  await clickCell(hit.x, hit.y);
  await reads(
    '.inspector',
    new RegExp(`\\d fallen[\\s\\S]*fell at ${hit.t.toFixed(2)} to ${hit.piece}, firing from \\d@\\d`),
  );
});

browserTest('Space plays after a click and presses after Tab, and Paths is soon reached', async () => {
  const { page, press, reads, colours } = await openPage(`${pageOf(game.log)}#t=999`, { width: 400, height: 400 });
  const paths = page.getByRole('button', { name: 'Paths' });
  await paths.waitFor();
  await page.keyboard.press('Tab');
  await page.keyboard.press(' ');
  expect(await paths.getAttribute('aria-pressed')).toBe('true');
  const [plain] = await colours(6, 8, PATH_COLOURS[9]);
  await page.locator('.piece', { hasText: 'B-tank-2' }).click();
  expect((await colours(6, 8, PATH_COLOURS[9]))[0]).toBeGreaterThan(2 * plain);

  await press('Go to the start');
  await press('Paths');
  await page.keyboard.press(' ');
  await reads(TIME, /^[1-9]/);
  expect(await paths.getAttribute('aria-pressed')).toBe('false');
});

browserTest(
  'a reload shows the game that was open, which can be saved, and a wrong file does not close it',
  async () => {
    const { page, press, reads } = await openPage(pageOf(game.log));
    await press('New');
    await page.reload();
    await press('Play a war game');
    await press('Pause');
    await page.getByLabel('Timeline').fill('5');
    await expect.poll(() => page.url(), { timeout: 20_000 }).toMatch(/&t=5$/);
    const title = await page.locator('.banner').innerText();
    const seed = Number(/seed (\d+)/.exec(title)[1]);
    await page.reload();
    await reads(TIME, /^5\.00$/);
    expect(await page.locator('.banner').innerText()).toBe(title);
    const [download] = await Promise.all([page.waitForEvent('download'), press('Save log')]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(formatLog(WarGame.begin({ seed }).log));

    const drop = (text) =>
      page.evaluate((content) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([content], 'b.jsonl'));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      }, text);
    await drop('a shopping list');
    await reads('[role=alert]', /b\.jsonl, line 1: this is not a Sandtable event log/);
    await press('Dismiss');
    await press('Go to the end');
    await reads('.banner', new RegExp(`Seed ${seed}\\.$`));
    await drop(formatLog(WarGame.begin({ seed: 8 }).log));
    await reads('.banner', /seed 8$/);
    await page.reload();
    await reads('[role=alert]', /b\.jsonl was open here/);
    await press('Back to its own log');
    await reads('.banner', /[Ss]eed 7/);
    await page.goto(`${page.url().split('#')[0]}#game=war&strategy=blitz&seed=77&t=3`);
    await reads('.banner', /against Blitz, seed 77/);
  },
);

browserTest('Quit in a tab whose server has gone says that nothing happened', async () => {
  const { url, exited, child } = await viewerOf(formatLog(game.log), 'served');
  const { page, press, reads } = await openPage(url);
  await reads('.banner', /seed 7/);
  child.kill('SIGINT');
  await exited;
  page.removeAllListeners('console'); // The browser reports the refused request.
  await press('Quit');
  await reads('main', /had already ended\s+Nothing has changed in your terminal/);
});

browserTest('on a tall board, zooming keeps the cell under the pointer, and the selected cell in view', async () => {
  const board = `A${Array(30).fill('.'.repeat(20)).join('\n').slice(1, -1)}B`;
  const { page, press, reads, settled } = await openPage(
    `${pageOf(WarGame.begin({ board, teamB: Edge, seed: 1 }).log)}#t=0`,
  );
  await reads(TIME, /0/);
  await settled();
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  const pointer = [x + (17.5 / 20) * width, y + (4.5 / 30) * height];
  await page.mouse.move(...pointer);
  for (let turn = 0; turn < 5; turn++) {
    await page.mouse.wheel(0, -100);
    await settled();
    await page.mouse.click(...pointer);
    await reads('.heading', /^18@5 /);
  }
  expect((await page.locator('canvas').boundingBox()).width).toBeGreaterThan(1.5 * width);

  for (let times = 0; times < 4; times++) await press('Zoom out');
  await settled();
  await page.mouse.click(x + width - 3, y + height - 3);
  for (const key of 'zzzz') await page.keyboard.press(key);
  await settled();
  const centres = await Promise.all(
    [
      ['down', '29'],
      ['down', '30'],
    ].map(([axis, text]) => page.locator(`.${axis}`).getByText(text).boundingBox()),
  );
  const view = await page.locator('canvas').boundingBox();
  const [above, last] = centres.map((box) => box.y + box.height / 2);
  expect(last + (last - above) / 2).toBeLessThanOrEqual(view.y + view.height + 1);

  for (let times = 0; times < 4; times++) await page.keyboard.press('x');
  await settled();
  const touch = await page.context().newCDPSession(page);
  const fingers = (apart) => [-1, 1].map((side, id) => ({ x: x + width / 2 + side * apart, y: y + height / 2, id }));
  for (const [type, touchPoints] of [
    ['touchStart', fingers(30)],
    ['touchMove', fingers(60)],
    ['touchEnd', []],
  ])
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  await expect
    .poll(async () => (await page.locator('canvas').boundingBox()).width / width, { timeout: 20_000 })
    .toBeCloseTo(2, 0);
});

browserTest("a zombie map's key fits what is drawn, and nothing hides a distance", async () => {
  const walled = quiet(['GP.Z.#.', 'G....##', 'G......'], { k: 1, cautious: true, record: true });
  walled.run({ turns: 3 });
  const shot = walled.log().events.find(({ type }) => type === 'shot');
  const { page, press, reads, colours } = await openPage(`${pageOf(walled.log())}#t=${shot.t}`);
  await press('Distances');
  await reads('.legends', /no way to one\s+These runners are cautious/);
  const [burst, digit] = await colours((shot.to % 7) + 1, Math.floor(shot.to / 7) + 1, '#ff7a1a', '#1b2230');
  expect([burst > 100, digit > 100, (await colours(7, 1, '#1b2230'))[0] > 100]).toEqual([true, true, true]);

  const icons = () => page.locator('.legend img').first().getAttribute('src');
  const pictured = await icons();
  const large = new ZombieGame({ rows: 100, columns: 200, seed: 1, record: true });
  large.run({ turns: 2 });
  await page.goto(`${pageOf(large.log())}#t=1`);
  await press('Distances');
  await reads('.legends', /near a plant or goal\s+no way to one$/);
  expect(await icons()).not.toBe(pictured);
});
