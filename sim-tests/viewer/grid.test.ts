import { expect } from 'vitest';
import { Grid, Simulation } from '../../src/index.js';
import { browserTest, openPage, pageOf } from '../support/browser.js';
import { repoFile, workspace } from '../support/cli.js';
import { exported, openTool } from '../support/pages.js';

browserTest('a grid has colours, a legend, counts and a history, forwards and backwards', async () => {
  const sim = new Simulation({ seed: 1, record: true });
  const land = new Grid(sim, { name: 'land', width: 4, height: 4, initial: '<b>tree', colours: { fire: '#ff0000' } });
  new Grid(sim, { name: 'heat', width: 2, height: 2, initial: (x, y) => 10 * x + 5 * y });
  sim.every(1, () => land.set(sim.now - 1, 1, 'fire'));
  sim.run({ until: 4 });
  const { page, press, reads, seek, fits } = await openPage(`${pageOf(sim.log())}#t=3`, { width: 400, height: 400 });
  await reads('.legends:visible .legend:visible', /<b>tree\s*fire/);
  await reads('[aria-label=land] .readings', /<b>tree 13\s*fire 3/);
  await seek(1);
  await reads('[aria-label=land] .readings', /<b>tree 15\s*fire 1/);
  for (const key of 'ssdd') await page.keyboard.press(key);
  await reads('[aria-label=land] .cells', /cell 2, 1[\s\S]*0\s+<b>tree\s+3\s+fire/);
  await fits();
  await page.keyboard.press('v');
  await reads('.number-scale', /^0\s*15$/);
  await press('PNG');
});

browserTest("a model's page draws its grid", async () => {
  const space = workspace({ 'fire.ts': repoFile('examples/forest-fire.ts').replace('side: 200', 'side: 20') });
  const { page, pressUntil, reads } = await openTool(exported(space, 'app fire.ts'));
  await pressUntil('Run', /Finished/);
  await page
    .getByRole('button', { name: /^Watch/ })
    .first()
    .click();
  await reads('.player .legend', /tree/);
  expect(await page.locator('.player .board canvas').isVisible()).toBe(true);
});
