import { launch } from 'puppeteer-core';
import { expect, onTestFinished } from 'vitest';
import { FIREFOX } from '../../scripts/find-browsers.js';
import { readAnyLog } from '../../src/catalogue.js';
import { countColours, pageOf } from '../support/browser.js';
import { repoFile, workspace } from '../support/cli.js';
import { exported } from '../support/pages.js';
import { needing } from '../support/terminal.js';

// Playwright drives only its own build of Firefox.
needing('Firefox (on the PATH, or named by FIREFOX)', FIREFOX)(
  'in Firefox, each kind of exported log plays, and so do the app and the studio',
  async () => {
    const browser = await launch({
      browser: 'firefox',
      executablePath: FIREFOX,
      defaultViewport: { width: 1000, height: 700 },
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const problems = [];
    page.on('pageerror', (error) => problems.push(error));
    const reads = (selector, expected) =>
      expect
        .poll(() => page.evaluate((one) => document.querySelector(one)?.textContent, selector), { timeout: 20_000 })
        .toMatch(expected);

    for (const [name, colour, ending] of [
      ['war-v1', '#b5d98a', /wins in/],
      ['zombies-v1', '#cfe8a9', /terminated/],
      ['simulation-v1-flow', '#e0c080', /The run ended/],
    ]) {
      const log = readAnyLog(repoFile(`sim-tests/samples/${name}.jsonl`));
      const start = log.header.start.turn ?? 0;
      await page.goto(`${pageOf(log)}#t=${start}`);
      await reads('[data-figure=time]', new RegExp(`^${start}(\\.00)?$`));
      const pixels = async () =>
        page.evaluate(countColours, { png: await page.screenshot({ encoding: 'base64' }), wanted: [colour] });
      await expect.poll(async () => (await pixels())[0], { timeout: 20_000 }).toBeGreaterThan(20_000);
      await page.click('[aria-label="Go to the start"]');
      await page.keyboard.press(' ');
      await reads('[data-figure=time]', new RegExp(`^(?!${start}(\\.00)?$)`));
      await page.keyboard.press('End');
      await reads('.banner', ending);
    }

    const press = (name) => page.locator(`button::-p-text(${name})`).click();
    const space = workspace({ 'bank.ts': repoFile('examples/bank.ts') });
    await page.goto(exported(space, 'app bank.ts --runs 5'));
    await press('Run');
    await reads('[role=status]', /Finished/);
    const [, wait] = /^Mean wait +(.*?)( {2}|$)/m.exec(
      space.run('run bank.ts --runs 5 --seed 1 --common-seeds').stdout,
    );
    await reads('tbody', new RegExp(`wait${wait}`));
    await press('Watch');
    await reads('.banner', /Run 1/);

    space.write('team.ts', 'export default class {\n  decide(): never {\n    throw new Error("no");\n  }\n}');
    await page.goto(`${exported(space, 'war studio team.ts')}?again`);
    await press('Play');
    await reads('.marks', /^Line 3: B-tank-1 forfeited at time 0: no$/);
    expect(problems).toEqual([]);
  },
);
