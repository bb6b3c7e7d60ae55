import { expect, test } from 'vitest';
import { readAnyLog } from '../../src/catalogue.js';
import { Conveyor, Fleet, Resource, Simulation, Site } from '../../src/index.js';
import { arrange } from '../../viewer/player/shows/processes/site/arrange.js';
import { SiteMap } from '../../viewer/player/shows/processes/site/site-map.js';
import { browserTest, openPage, pageOf } from '../support/browser.js';
import { repoFile, workspace } from '../support/cli.js';
import { exported, openTool } from '../support/pages.js';

function works() {
  const sim = new Simulation({ seed: 1, record: true });
  const site = new Site(sim, { places: { dock: [0, 0], saw: [30, 0], '<b>paint': [30, 20] } });
  const trucks = new Fleet(sim, { name: 'trucks', site, home: 'saw', speed: 10 });
  const belt = new Conveyor(sim, { name: 'belt', stops: { saw: 0, '<b>paint': 20 }, speed: 5 });
  const saw = new Resource(sim, { name: 'saw' });
  sim.spawn(function* part() {
    yield* trucks.carry('dock', 'saw');
    yield* saw.use(2);
    yield* belt.ride('saw', '<b>paint', { length: 2, stay: true });
    yield* site.walk('<b>paint', 'saw', { speed: 4 });
  });
  sim.run();
  return sim.log();
}

test('the stored log of a site opens, and its model still gives it', () => {
  expect(readAnyLog(repoFile('sim-tests/samples/simulation-v1-site.jsonl'))).toEqual(works());
});

test('a site with only distances is laid out to them, within 2%', () => {
  const corners = [
    [0, 0],
    [40, 0],
    [40, 30],
    [0, 30],
    [15, 10],
  ];
  const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
  const distances = corners.flatMap((a, from) => corners.slice(0, from).map((b, to) => [from, to, apart(a, b)]));
  const points = arrange({ places: corners.map((_, nth) => [`${nth}`]), paths: [], distances }).map(({ x, y }) => [
    x,
    y,
  ]);
  for (const [from, to, length] of distances)
    expect(Math.abs(apart(points[from], points[to]) / length - 1)).toBeLessThan(0.02);
});

test('a floor plan is tied to its site by its width, or by two places', () => {
  const plan = {
    places: [
      ['a', 10, 10],
      ['b', 30, 10],
    ],
    paths: [],
    distances: [],
  };
  const floor = (layout) => new SiteMap(plan, new Map(), layout, { width: 800, height: 400 }).floor;
  expect(floor({ width: 40 })).toEqual({ left: 0, top: 0, right: 40, bottom: 20 });
  expect(floor({ places: { a: [200, 100], b: [400, 100] } })).toEqual({ left: -10, top: 0, right: 70, bottom: 40 });
});

browserTest('a site shows who drives, rides and walks at any moment, and a story has the journeys', async () => {
  const { page, press, reads, seek, fits } = await openPage(`${pageOf(works())}#t=1&follow=1`, {
    width: 400,
    height: 400,
  });
  await reads('[data-site]', /^1 driving empty, 0 driving loaded, 0 walking, 0 on belts/);
  await reads(
    '.story',
    /from dock to saw by trucks[\s\S]*from saw to <b>paint by belt[\s\S]*Walks from <b>paint to saw: 5/,
  );
  expect(await page.locator('.story b', { hasText: 'paint' }).count()).toBe(0);
  await seek(10);
  await reads('[data-site]', /0 driving loaded, 0 walking, 1 on belts/);
  await seek(4);
  await reads('[data-site]', /^0 driving empty, 1 driving loaded/);
  await press('Traffic');
  await reads('.number-scale', /2 journeys/);
  await fits();
});

browserTest("a model's page shows its site over its floor plan", async () => {
  const space = workspace(
    Object.fromEntries(['warehouse.ts', 'warehouse.svg'].map((name) => [name, repoFile(`examples/${name}`)])),
  );
  const { page, fill, pressUntil, reads, coloursIn } = await openTool(exported(space, 'app warehouse.ts'));
  await fill('Runs', 2);
  await pressUntil('Run', /Finished/);
  await page
    .getByRole('button', { name: /^Watch/ })
    .first()
    .click();
  await reads('[data-site]', /driving/);
  const [racks] = await coloursIn(await page.locator('.site canvas').boundingBox(), '#e4d9c4');
  expect(racks).toBeGreaterThan(10_000);
});
