import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { Conveyor, Fleet, Simulation, Site } from 'sandtable';
import { median, quantile } from 'simple-statistics';
import { CHROMIUM } from '../scripts/find-browsers.js';
import { frameTimes } from './flow.js';
import { report, sandtable, scratch, sideBySide } from './measure.js';

/** @param {Simulation} sim @param {number} [until] */
function seconds(sim, until) {
  const start = performance.now();
  sim.run({ until });
  return (performance.now() - start) / 1000;
}

/** The microseconds of a ride on a belt that is half full. @param {number} length */
function ride(length, rides = 300_000) {
  const sim = new Simulation({ seed: 1 });
  const belt = new Conveyor(sim, { stops: { in: 0, out: length }, speed: 1 });
  function* load() {
    yield* belt.ride('in', 'out');
  }
  sim.arrivals(sim.random('gaps').exponential({ mean: 2 }), load, { limit: rides });
  return (1e6 * seconds(sim)) / rides;
}

/** The microseconds for a full belt of so many loads to move up by one and stop again. @param {number} loads */
function stop(loads, stops = 100_000) {
  const sim = new Simulation();
  const belt = new Conveyor(sim, { stops: { in: 0, out: loads }, speed: 1 });
  function* load() {
    yield* belt.ride('in', 'out', { stay: true });
    yield* sim.holdFor(1);
  }
  for (let made = 0; made < loads + stops; made++) sim.spawn(load);
  sim.run({ until: loads });
  return (1e6 * seconds(sim, loads + 2 * stops)) / stops;
}

/** A site of 40 × 25 places, each with a path to the next each way. */
function streets() {
  const cells = Array.from({ length: 1000 }, (_, nth) => [nth % 40, Math.floor(nth / 40)]);
  /** @type {import('sandtable').SiteOptions} */
  const plan = {
    places: Object.fromEntries(cells.map(([x, y]) => [`${x} ${y}`, [10 * x, 10 * y]])),
    paths: cells.flatMap(([x, y]) =>
      [
        [x - 1, y],
        [x, y - 1],
      ]
        .filter(([u, v]) => u >= 0 && v >= 0)
        .map(([u, v]) => [`${u} ${v}`, `${x} ${y}`]),
    ),
  };
  return plan;
}

/** The seconds of some trips, with the search for their routes. @param {number} count */
function trips(count) {
  const sim = new Simulation({ seed: 1 });
  const site = new Site(sim, streets());
  const fleet = new Fleet(sim, { site, count: 100, speed: 100, load: 0.1, unload: 0.1 });
  const luck = sim.random('places');
  function* load() {
    yield* fleet.carry(luck.pick(site.places), luck.pick(site.places));
  }
  sim.arrivals(sim.random('gaps').exponential({ rate: 22 }), load, { limit: count });
  return seconds(sim);
}

const CROWD = `import { defineModel, Fleet, Site } from 'sandtable';
export default defineModel({ run(sim) {
  const site = new Site(sim, ${JSON.stringify(streets())});
  const fleet = new Fleet(sim, { site, count: 1000, speed: 20 });
  const luck = sim.random('places');
  const start = (name, go) => sim.spawn(function* () {
    for (let here = luck.pick(site.places), next; ; here = next) yield* go(here, (next = luck.pick(site.places)));
  }, { name });
  for (let nth = 0; nth < 1000; nth++) {
    start('pallet', (from, to) => fleet.carry(from, to));
    start('person', (from, to) => site.walk(from, to, { speed: 10 }));
  }
  return { end: sim.run({ until: 200 }).time };
} });`;

/** @param {string} label @param {string[]} args */
async function frames(label, args) {
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-background-networking', ...args],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`${pathToFileURL(join(scratch, 'crowd.html'))}#t=50`);
  await page.waitForFunction(() => document.querySelector('[data-site]')?.textContent);
  const times = await page.evaluate(frameTimes, 180);
  report(
    label,
    `${median(times).toFixed(1)} ms at the median, ${quantile(times, 0.95).toFixed(1)} ms at the 95th percentile`,
  );
  await browser.close();
}

export default async function movement() {
  const [short, long] = sideBySide([() => ride(100), () => ride(1000)], 5);
  report('a ride on a belt of 100, and on one of 1,000', `${short.toFixed(2)} µs, ${(long / short).toFixed(2)}× that`);
  const [few, many] = sideBySide([() => stop(200), () => stop(2000)], 5);
  report('a stop of 200 loads, and of 2,000', `${few.toFixed(1)} µs, ${(many / few).toFixed(1)}× that`);
  const [time] = sideBySide([() => trips(500_000)]);
  report('1,000 places and 100 vehicles', `${Math.round(500_000 / time)} trips a second`);
  if (!CHROMIUM) return report('Chromium', 'skipped: not installed');
  writeFileSync(join(scratch, 'crowd.js'), CROWD);
  sandtable('run crowd.js --seed 1 --log crowd.jsonl');
  sandtable('view crowd.jsonl --export crowd.html');
  await frames('a frame with 2,000 moving things, without WebGL', ['--disable-3d-apis']);
  await frames('the same with WebGL, done by the processor', ['--enable-unsafe-swiftshader']);
}
