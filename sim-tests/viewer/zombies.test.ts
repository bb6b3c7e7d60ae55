import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { formatLog } from '../../src/index.js';
import { replayZombies, ZombieGame } from '../../src/zombies/index.js';
import { browserTest, openPage, viewerOf } from '../support/browser.js';
import { quiet } from '../support/zombies.js';

const game = quiet(['G.#..Z', 'GP...Y', 'O....R'], { k: 9, pz: 0.2, pp: 0.1, record: true });
const result = game.run();

browserTest.each([
  ['exported', { width: 400, height: 400, webgl: true }],
  ['served', { width: 1400, height: 900, webgl: false }],
])('everything that zombies must show, %s, %j', async (way, screen) => {
  const { url } = await viewerOf(formatLog(game.log()), way);
  const { page, press, reads, seek, clickCell, colours, fits } = await openPage(`${url}#t=0`, screen);
  await reads('.readings', /zombies 3\s+plants 1\s+goals 2/);
  const palette = ['#ffd23e', '#8b919c', '#3fc457', '#b3bfd0', '#7b2fbe', '#d9340f', '#5b5048'];
  for (const [nth, [x, y]] of [
    [1, 1],
    [3, 1],
    [2, 2],
    [6, 1],
    [6, 2],
    [6, 3],
    [1, 3],
  ].entries()) {
    const counts = await colours(x, y, ...palette);
    expect(counts.indexOf(Math.max(...counts))).toBe(nth);
  }
  await clickCell(2, 2);
  await reads('.inspector', /Row 2, column 2\s+A plant, which shoots in 9 turns/);
  await clickCell(4, 2);
  await reads('.inspector', /Empty, 2 steps from/);
  await page.keyboard.press('Escape');
  expect(await colours(4, 3, '#1b2230')).toEqual([0]);
  await press('Distances');
  expect((await colours(4, 3, '#1b2230'))[0]).toBeGreaterThan(5);
  await fits();

  await seek(11);
  await press('Next turn');
  await reads('[data-figure=time]', /^12$/);
  const state = replayZombies(game.log(), 12);
  await reads('[data-figure=zombiesTerminated]', new RegExp(`^${state.zombiesTerminated}$`));
  const [download] = await Promise.all([page.waitForEvent('download'), press('Save')]);
  const loaded = new ZombieGame({ scenario: readFileSync(await download.path(), 'utf8') });
  expect([loaded.state(), loaded.rules, loaded.warnings]).toEqual([state, game.rules, []]);

  await press('Go to the end');
  await reads('.banner', new RegExp(`The ${result.winner} win`));
  await fits();
});

browserTest(
  'inside a turn the chart and the countdowns agree with the board, and Save shows what it saves',
  async () => {
    const busy = new ZombieGame({ seed: 7, start: { Z: 2, Y: 2, R: 1 }, pr: 0.02, pp: 0.08, record: true });
    busy.run({ turns: 200 });
    const log = busy.log();
    // Just before a shot that follows a move: the turn's zombies have moved, and its plants have not fired.
    const cursor = log.events.findIndex(
      ({ type, t }, nth) => type === 'shot' && log.events[nth - 1].type === 'move' && log.events[nth - 1].t === t,
    );
    const { t, from } = log.events[cursor];
    const [before, after] = [replayZombies(log, t - 1), replayZombies(log, t)];
    const { page, press, reads, clickCell } = await openPage(
      `${(await viewerOf(formatLog(log))).url}#t=${t}&e=${cursor}`,
    );
    await reads('.clock', new RegExp(`Mid-turn\\s+${t}`));
    await reads('.readings', new RegExp(`zombies ${before.order.length}\\s`));
    await clickCell((from % 12) + 1, Math.floor(from / 12) + 1);
    await reads('.inspector', /shoots in 1 turn/);

    const [download] = await Promise.all([page.waitForEvent('download'), press('Save')]);
    expect(new ZombieGame({ scenario: readFileSync(await download.path(), 'utf8') }).state()).toEqual(after);
    await reads('.clock', new RegExp(`^Turn\\s+${t}`));
    await reads('.readings', new RegExp(`zombies ${after.order.length}\\s`));
    await reads('.inspector', /shoots in 4 turns/);
    expect(after.order.length).toBeLessThan(before.order.length);
  },
);
