import { expect } from 'vitest';
import { formatLog } from '../../src/index.js';
import { hold, move, replayWar, WarGame } from '../../src/wargame/index.js';
import { PATH_COLOURS, TEAM_COLOURS } from '../../viewer/player/shows/war/art.js';
import { browserTest, openPage, pageOf, viewerOf } from '../support/browser.js';
import { Edge, eventsOf, Idle, team } from '../support/war.js';

const game = WarGame.begin({ teamB: Edge, seed: 7 });
const { A: RED, B: BLUE } = TEAM_COLOURS;
const SMALL = { width: 400, height: 400 };

browserTest.each([
  ['served', { ...SMALL, webgl: true, density: 2 }],
  ['exported', { width: 1500, height: 950, webgl: false }],
])('everything that the war game must show, %s, %j', async (way, screen) => {
  const { url, exited } = await viewerOf(formatLog(game.log), way);
  const { page, press, reads, seek, clickCell, colours, fits, settled } = await openPage(`${url}#t=0`, screen);

  await reads('.legend', /grass[\s\S]*water[\s\S]*hills[\s\S]*swamp/);
  await settled();
  const canvas = await page
    .locator('canvas')
    .evaluate((element) => [element.dataset.renderer, element.width / element.clientWidth, element.clientHeight]);
  expect(canvas.slice(0, 2)).toEqual([screen.webgl ? 'webgl' : 'canvas', screen.density ?? 1]);
  expect(canvas[2]).toBeGreaterThan(screen.height * 0.55);
  for (const [nth, [x, y]] of [
    [3, 3],
    [4, 2],
    [2, 3],
    [1, 4],
  ].entries()) {
    const counts = await colours(x, y, '#b5d98a', '#7cc4ee', '#e6c78e', '#7f8d62');
    expect(counts.indexOf(Math.max(...counts))).toBe(nth);
  }
  await clickCell(8, 8);
  await reads('.inspector', /8@8 base B[\s\S]*Team B: 0 shots, 0 hits, has not won yet/);
  expect(await page.locator('.piece:visible').count()).toBe(8);
  await fits();

  expect(await colours(7, 8, BLUE)).toEqual([0]);
  await seek(1.2);
  expect((await colours(7, 8, BLUE))[0]).toBeGreaterThan(40);
  expect((await colours(2, 1, RED))[0]).toBeGreaterThan(40);

  const kill = eventsOf(game, 'shot').find((shot) => shot.hit);
  await seek(kill.t + 0.01);
  const { pieces, teams } = replayWar(game.log, kill.t + 0.01);
  const shooter = pieces.find(({ id }) => id === kill.piece);
  expect((await colours(kill.x, kill.y, '#ff7a1a'))[0]).toBeGreaterThan(20);
  expect((await colours(shooter.x, shooter.y, '#14181f'))[0]).toBeGreaterThan(20); // The reload dial.
  await reads('[data-figure=time]', new RegExp((kill.t + 0.01).toFixed(2)));
  await reads('[data-figure=B]', new RegExp(`8 left, ${teams.B.shots} shots, 1 hit$`));
  await clickCell(shooter.x, shooter.y);
  await reads('.inspector', new RegExp(`${shooter.id}[^-]*${shooter.shots} shot`));

  await press('Go to the end');
  await reads('.banner', new RegExp(`Team B wins in ${game.timeSteps} time steps`));
  await clickCell(1, 1);
  await reads(
    '.inspector',
    new RegExp(`Team A: ${game.teams.A.shots} shots, 1 hit, lost[\\s\\S]*A-tank-1[\\s\\S]*B-tank-1[^-]*10 shots`),
  );
  await clickCell(8, 8);
  await reads('.inspector', /Team B: 32 shots, 4 hits, won/);
  await fits();

  const lanes = PATH_COLOURS.slice(8);
  expect(await colours(6, 8, ...lanes)).toEqual(Array(8).fill(0));
  await press('Paths');
  expect(Math.min(...(await colours(6, 8, ...lanes)))).toBeGreaterThan(10);
  expect((await colours(1, 5, PATH_COLOURS[2]))[0]).toBeGreaterThan(10); // A-tank-3, which fell at 1@6.
  await press('Show all pieces');
  await page.locator('.piece', { hasText: 'B-tank-2' }).click();
  expect((await colours(6, 8, ...lanes)).map((count) => count > 10)).toEqual(lanes.map((_, nth) => nth === 1));
  await fits();

  await press('Quit');
  await reads('main', /The viewer has ended/);
  expect(await exited).toBe(way === 'served' ? 0 : null);
});

browserTest('sixteen pieces in a cell can all be read in a small window, and a stalemate is announced', async () => {
  const Meet = team((piece, field) => {
    const direction = field.toward(piece, { x: 3, y: 4 });
    return direction ? move(direction) : hold();
  });
  const { log, timeSteps } = WarGame.begin({ teamA: Meet, teamB: Meet, seed: 2 });
  const { page, reads, clickCell, colours, fits } = await openPage(
    `${(await viewerOf(formatLog(log))).url}#t=999`,
    SMALL,
  );
  await reads('.banner', new RegExp(`Stalemate after ${timeSteps} time steps`));
  expect(Math.min(...(await colours(3, 4, RED, BLUE)))).toBeGreaterThan(30);
  await clickCell(3, 4);
  expect(await page.locator('.piece:visible').count()).toBe(16);
  await fits();
});

browserTest.each(['served', 'exported'])("a forfeit's reason and a strategy's notes stay text when %s", async (way) => {
  const text = '</script><img src=x onerror="document.title=1"><!--<script> $& ';
  const teamB = team((_, field) => {
    field.note(text);
    throw new Error(text);
  });
  const { log } = WarGame.begin({ teamA: Idle, teamB, seed: 1 });
  const { page, reads } = await openPage((await viewerOf(formatLog(log), way)).url);
  await reads('.banner', /Team A wins by forfeit[\s\S]*B-tank-1 forfeited.*<\/script><img src=x/);
  expect(await page.locator('.event[data-type=note]').textContent()).toContain(text);
  expect(await page.locator('img[src=x]').count()).toBe(0);
});

browserTest('playback: buttons, keys, the timeline, the event list and the address', async () => {
  const { url } = await viewerOf(formatLog(game.log));
  const { page, press, reads, settled } = await openPage(url);
  const time = '[data-figure=time]';
  await reads(time, /^[1-9]/);
  await press('Pause');
  await settled();
  const frames = await page.evaluate('framesAsked');
  await page.waitForTimeout(500);
  expect(await page.evaluate('framesAsked')).toBe(frames);

  for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  await reads(time, /^2\.00$/);
  await expect.poll(() => page.url(), { timeout: 20_000 }).toMatch(/#t=2$/);
  await press('Next event');
  await reads(time, new RegExp(game.log.events.find(({ t }) => t > 2).t.toFixed(2)));
  await press('Previous event');
  await reads(time, /^2\.00$/);
  await press('Previous event');
  await reads(time, /^1\.00$/);
  await page.getByLabel('Timeline').fill('30');
  await reads(time, /^30\.00$/);
  expect((await page.locator('.timeline path').first().getAttribute('d')).match(/M/g)).toHaveLength(game.teams.B.hits);

  await page
    .getByRole('button', { name: /misses A-tank-3/ })
    .first()
    .click();
  await reads('[data-figure=B]', /8 left, 1 shot,/);
  const miss = game.log.events.findIndex(({ type, target }) => type === 'shot' && target === 'A-tank-3');
  await expect.poll(() => page.url(), { timeout: 20_000 }).toMatch(new RegExp(`&e=${miss + 1}$`));
  await page.reload();
  await reads('[data-figure=B]', /8 left, 1 shot,/);

  for (const key of 'dsd?') await page.keyboard.press(key);
  await reads('.inspector', /2@2 grass, empty/);
  await reads('dialog', /Space[\s\S]*Play or pause/);
  await press('Close');
  await page.getByLabel('Speed').selectOption('64');
  await press('Play');
  await reads('.banner', /Team B wins/);
});

browserTest('the viewer shows what one side saw', async () => {
  const { log } = WarGame.begin({ rules: { sight: 2 }, seed: 1 });
  const { page, press, colours } = await openPage(`${pageOf(log)}#t=0`);
  await page.locator('.piece').first().waitFor();
  expect((await colours(1, 1, RED))[0]).toBeGreaterThan(0);
  await press('Seen by all');
  await expect.poll(() => page.locator('.piece:visible').count()).toBe(8);
  expect(await colours(1, 1, RED)).toEqual([0]);
  expect((await colours(8, 8, BLUE))[0]).toBeGreaterThan(0);
});
