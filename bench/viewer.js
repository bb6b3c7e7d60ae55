import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { median, quantile } from 'simple-statistics';
import { CHROMIUM } from '../scripts/find-browsers.js';
import { report, sandtable, scratch } from './measure.js';

/**
 * Runs in the page: drags the timeline all over, and times each seek with the frame that it causes and its layout.
 * @param {number} count
 */
async function seekTimes(count) {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector('.timeline input'));
  const times = [];
  for (let nth = 1; nth <= count; nth++) {
    let start = 0;
    requestAnimationFrame(() => {
      start = performance.now();
    });
    const before = performance.now();
    slider.valueAsNumber = (nth * 6181) % 10_000;
    slider.dispatchEvent(new Event('input'));
    const handling = performance.now() - before;
    await new Promise(requestAnimationFrame);
    document.body.getBoundingClientRect();
    times.push(handling + performance.now() - start);
  }
  return times;
}

export default async function viewer() {
  if (!CHROMIUM) return report('Chromium', 'skipped: not installed');
  const { turns } = JSON.parse(sandtable('zombies play --seed 5 --k 3 --pp 3% --pr 1% --log long.jsonl --json').stdout);
  if (turns !== 10_000) throw new Error('This seed no longer gives a game of 10,000 turns');
  sandtable('view long.jsonl --export long.html');
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-background-networking', '--disable-3d-apis'],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`${pathToFileURL(join(scratch, 'long.html'))}#t=0`);
  await page.locator('canvas').waitFor();
  const times = await page.evaluate(seekTimes, 300);
  report(
    'seek in 10,000 turns: median, 95th percentile',
    `${median(times).toFixed(1)} ms, ${quantile(times, 0.95).toFixed(1)} ms`,
  );

  const session = await page.context().newCDPSession(page);
  const heaps = [];
  await page.getByLabel('Speed').selectOption('256');
  for (let replay = 0; replay < 4; replay++) {
    await page.getByLabel('Go to the start').click();
    await page.getByLabel('Play').click();
    await page.getByRole('status').getByText('The plants win').waitFor();
    await session.send('HeapProfiler.collectGarbage');
    heaps.push(((await session.send('Runtime.getHeapUsage')).usedSize / 2 ** 20).toFixed(1));
  }
  report('heap after each of 4 whole replays', `${heaps.join(', ')} MB`);
  await browser.close();
}
