import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { median, quantile } from 'simple-statistics';
import { CHROMIUM } from '../scripts/find-browsers.js';
import { report, sandtable, scratch } from './measure.js';

const MODEL = `import { defineModel, Resource } from 'sandtable';
export default defineModel({
  run(sim) {
    const stations = Array.from({ length: 20 }, (_, nth) => new Resource(sim, { name: 'station ' + (nth + 1) }));
    const [routes, service] = [sim.random('routes'), sim.random('service').exponential({ mean: 1 })];
    function* customer() {
      for (let visit = 0; visit < 4; visit++) yield* routes.pick(stations).use(service.sample());
    }
    const arrivals = sim.arrivals(sim.random('gaps').exponential({ rate: 4 }), customer, { limit: 20_000 });
    sim.run();
    return { came: arrivals.count };
  },
});`;

/**
 * Runs in the page: times frames of the playback, with their layout, from several points of the run.
 * @param {number} count
 */
export async function frameTimes(count) {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector('.timeline input'));
  const request = requestAnimationFrame.bind(window);
  /** @type {number[]} */
  const times = [];
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const start = performance.now();
      draw(now);
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
    });
  for (let part = 1; part <= 6; part++) {
    slider.valueAsNumber = (part / 7) * Number(slider.max);
    slider.dispatchEvent(new Event('input'));
    /** @type {HTMLElement} */ (document.querySelector('[aria-label=Play], [aria-label=Pause]')).click();
    while (times.length < (part * count) / 6) await new Promise(request);
  }
  return times;
}

/** The Flow picture of 20,000 customers who each visit 4 of 20 stations. */
export default async function flow() {
  if (!CHROMIUM) return report('Chromium', 'skipped: not installed');
  writeFileSync(join(scratch, 'network.js'), MODEL);
  sandtable('run network.js --seed 1 --log network.jsonl');
  sandtable('view network.jsonl --export network.html');
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-background-networking', '--disable-3d-apis'],
  });
  const openings = [];
  for (let round = 0; round < 3; round++) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(`${pathToFileURL(join(scratch, 'network.html'))}#t=1000`);
    const drawn = await page.waitForFunction(
      () => document.querySelector('[data-place]')?.textContent && performance.now(),
    );
    openings.push(Number(await drawn.jsonValue()) / 1000);
    if ((await page.locator('.cut-short').count()) > 0) throw new Error('The log no longer holds all the customers');
    if (round === 2) {
      const times = await page.evaluate(frameTimes, 360);
      report('from the address to the first picture, best of 3', `${Math.min(...openings).toFixed(2)} s`);
      report(
        'a frame: median, 95th percentile',
        `${median(times).toFixed(1)} ms, ${quantile(times, 0.95).toFixed(1)} ms`,
      );
    }
    await page.close();
  }
  await browser.close();
}
