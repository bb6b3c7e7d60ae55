import { expect, test } from 'vitest';
import { countAt, flowOf } from '../../src/flow/flow.js';
import { wholeStoryOf } from '../../src/flow/story.js';
import { Conveyor, Grid, Pool, Resource, Simulation } from '../../src/index.js';
import { browserTest, openPage, pageOf } from '../support/browser.js';
import { later, outage } from '../support/kernel.js';

/** Patients who may give up on a surgeon, and then all have a scan and tell the desk. The first 20 minutes are a warm-up. */
function clinic() {
  const sim = new Simulation({ seed: 1, record: true });
  const staff = new Pool(sim, { name: 'staff', members: [{ skills: ['surgeon'] }] });
  const [desk, scanner] = ['desk', 'scanner'].map((name) => new Resource(sim, { name, capacity: 9 }));
  function* scan() {
    yield* scanner.use(1);
  }
  function* patient() {
    yield* staff.tryUse(7, { skill: 'surgeon', patience: 3 });
    yield* sim.spawn(scan).join();
    yield* desk.use(1);
  }
  sim.arrivals(2, patient, { limit: 60 });
  sim.schedule(20, () => sim.resetStatistics());
  outage(sim, staff, 200, 10);
  sim.run();
  return { log: sim.log(), staff };
}

const storyOf = (log, name) => {
  const { travellers } = flowOf(log);
  return wholeStoryOf(log, travellers.findIndex((one) => one.name === name) + 1, travellers, String).map(
    ({ text }) => text,
  );
};

test('Flow counts those who gave up at each place from the reset, and its boxes and arrows count alike', () => {
  const { log, staff } = clinic();
  const flow = flowOf(log);
  const [came, pool] = ['patient', 'staff'].map((name) => flow.places.find((place) => place.name === name));
  expect(countAt(flow, pool.losses.get('gave up'), Infinity)).toBe(staff.statistics().abandoned.count);
  expect(pool.losses.get('gave up').length).toBeGreaterThan(staff.statistics().abandoned.count);
  const arrow = flow.routes.find(({ from }) => from === came);
  for (const time of [9.5, 51.5]) {
    const cursor = log.events.findIndex(({ t }) => t > time);
    expect(countAt(flow, arrow.passes, cursor)).toBe(countAt(flow, came.passes, cursor));
  }
});

test('a story has the skill that is waited for, what a joined child did, and standing still on a belt', () => {
  expect(storyOf(clinic().log, 'patient 2')).toEqual(
    expect.arrayContaining(['Queues for staff (surgeon): 3, then gives up', 'scan: At scanner: 1']),
  );
  const sim = new Simulation({ record: true });
  const belt = new Conveyor(sim, { name: 'belt', stops: { in: 0, out: 10 }, speed: 1 });
  function* pallet() {
    yield* belt.ride('in', 'out', { length: 2, stay: true });
    yield* sim.holdFor(30);
  }
  for (const name of ['first', 'second']) later(sim, 0, pallet, name);
  sim.run();
  expect(storyOf(sim.log(), 'second')).toContain('Waits for belt to move: 30');
});

browserTest('a chart has no value before its first, and a link that is opened while it plays is followed', async () => {
  const { page, seek, reads, settled } = await openPage(pageOf(clinic().log));
  await seek(100);
  await reads('.charts .readings >> nth=0', /down 0/);
  await page.keyboard.press('Space');
  await settled();
  // The timer that writes the address comes due before the browser tells of the new one.
  await page.evaluate("location.hash = 't=205'; for (const end = Date.now() + 500; Date.now() < end; );");
  await reads('.charts .readings >> nth=0', /down 1/);
  await reads('[data-figure=time]', /^205\.00$/);
});

browserTest(
  "a cell's history is whole, keeps the focus and is in the link, and long names get a tab each",
  async () => {
    const sim = new Simulation({ record: true });
    const [, grid] = ['east', 'west'].map(
      (side) => new Grid(sim, { name: `the soil of the long field, ${side}`, width: 2, height: 2, initial: 0 }),
    );
    sim.every(1, () => grid.set(1, 0, sim.now));
    sim.run({ until: 20 });
    const { page, reads } = await openPage(
      `${pageOf(sim.log())}#t=5&view=grid+the+soil+of+the+long+field,+west&cell=1,0`,
    );
    await reads('.front .changes [aria-current=true]', /^5\s+5$/);
    expect(await page.locator('.front .changes button').count()).toBe(21);
    expect(new Set(await page.locator('.tabs button').allInnerTexts()).size).toBe(3);
    await page.locator('.front .changes button').nth(9).press('Enter');
    await reads('.front .changes :focus', /^9\s+9$/);
  },
);
