import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readAnyLog } from '../../src/catalogue.js';
import { Level, Resource } from '../../src/index.js';
import { CAST_COLOURS } from '../../viewer/player/shows/processes/flow/art.js';
import { browserTest, openPage, pageOf } from '../support/browser.js';
import { repoFile } from '../support/cli.js';
import { logOf, ward } from '../support/ward.js';

const TIME = '[data-figure=time]';
const [PATIENT, EMERGENCY] = CAST_COLOURS;
const [BUSY, DOWN, OFF] = ['#a9e3bd', '#cf3423', '#8a94a6'];
const boxOf = (page, name) => page.locator(`[data-place="${name}"]`).boundingBox();

browserTest.each([{ webgl: false }, { webgl: true, density: 2 }])(
  'the Flow picture shows queues, units and exits, %j',
  async (screen) => {
    const { page, reads, seek, coloursIn, fits } = await openPage(
      `${pageOf(logOf(ward, { unit: 'minutes' }))}#t=4`,
      screen,
    );
    const seen = async (name, ...colours) =>
      (await coloursIn(await boxOf(page, name), ...colours)).map((count) => count > 25);
    await reads(TIME, /^day 1, 00:04$/);
    await reads('.captions', /patient: 4 came[\s\S]*doctor: 1\/1, 3 waiting\s+nurses: 0\/3, 1 down/);
    expect(await seen('doctor', PATIENT, EMERGENCY, BUSY)).toEqual([true, false, true]);
    const [patients] = await coloursIn(await boxOf(page, 'doctor'), PATIENT);
    const [early] = await coloursIn(await boxOf(page, 'nurses'), OFF);

    await seek(9);
    await reads('.captions', /doctor: 1\/1, 2 waiting[\s\S]*left: 0\s+gave up: 1\s+evicted: 1/);
    expect(await seen('doctor', EMERGENCY)).toEqual([true]);
    expect((await coloursIn(await boxOf(page, 'doctor'), PATIENT))[0] / patients).toBeCloseTo(0.47, 1);
    expect(await seen('nurses', DOWN, BUSY)).toEqual([true, false]);
    expect((await coloursIn(await boxOf(page, 'nurses'), OFF))[0]).toBeGreaterThan(early + 10);
    const [from, at, to] = await Promise.all(['patient', 'doctor', 'left'].map((name) => boxOf(page, name)));
    expect([from.x + from.width < at.x, at.x + at.width < to.x]).toEqual([true, true]);
    await fits();
  },
);

browserTest('figures, stories, the search and the filter lead to their moments', async () => {
  const { page, press, reads, seek, settled } = await openPage(`${pageOf(logOf(ward))}#t=0`);
  // The doctor is busy from 1 on. Patients queue for 11, 3 and 19, and four are served after 0, 0, 11 and 19.
  await reads('.places', /Bottleneck: doctor[\s\S]*doctor\s+96\.7%\s+1\.1\s+7\.5\s+3\s+nurses\s+0\.0%\s+0\s+–\s+0/);
  await press('3');
  await reads(TIME, /^4\.00$/);
  const chart = await page.getByRole('img', { name: 'cash' }).boundingBox();
  await page.mouse.click(chart.x + chart.width / 2, chart.y + 5);
  await reads(TIME, /^1(4\.9|5\.0)/);

  await seek(9);
  const doctor = await boxOf(page, 'doctor');
  await page.mouse.click(doctor.x + 0.85 * doctor.width, doctor.y + 0.53 * doctor.height);
  await reads('.stories', /emergency 1[\s\S]*is in service at doctor, since time 8[\s\S]*At doctor: 5/);
  await page.getByLabel('Find a process').pressSequentially('patient 1\n');
  await reads('.story', /At doctor: 7, then is evicted\s+8\s+Is preempted at doctor by emergency 1/);
  await reads(TIME, /^1\.00$/);
  await page.getByRole('button', { name: /Ends, after 7/ }).click();
  await reads(TIME, /^8\.00$/);

  await press('Events');
  await page.getByLabel('Filter events').fill('Patient 3');
  await settled();
  expect(await page.locator('.events .event:visible').allInnerTexts()).toEqual(
    [/starts/, /waits for doctor/, /gives up at doctor/, /ends/].map((text) => expect.stringMatching(text)),
  );
  const [download] = await Promise.all([page.waitForEvent('download'), press('PNG')]);
  expect(readFileSync(await download.path()).toString('latin1', 1, 4)).toBe('PNG');
});

browserTest('a chart shows values below 0, and a brief queue weighs little', async () => {
  const log = logOf((sim) => {
    const [debt, desk] = [new Level(sim, { name: 'debt', initial: 10 }), new Resource(sim, { name: 'desk' })];
    sim.schedule(5000, () => debt.set(-30));
    sim.arrivals(
      10,
      function* () {
        yield* desk.use(0.2);
      },
      { batch: 2 },
    );
    return 10_000;
  });
  const { page, reads } = await openPage(`${pageOf(log)}#t=0`);
  const heights = async (series) =>
    [...(await page.locator(`[data-series=${series}]`).getAttribute('d')).matchAll(/V([-\d.]+)/g)].map(([, y]) =>
      Number(y),
    );
  await reads('.charts', /value 10\s+10\s+-30/);
  expect([...new Set(await heights('value'))]).toEqual([2, 98]);
  expect(Math.min(...(await heights('queue')))).toBeGreaterThan(95);
});

browserTest('the timeline reaches every process, tells long names apart, and steps within a page', async () => {
  const name = 'emergency patient from the north of the county, by ambulance';
  const log = logOf((sim) => {
    sim.arrivals(
      0.5,
      function* () {
        yield* sim.holdFor(Infinity);
      },
      { name, limit: 1305 },
    );
    return 100_000;
  });
  const cut = { ...log, events: log.events.with(-1, { ...log.events.at(-1), truncated: true }) };
  const { page, press, reads, settled } = await openPage(`${pageOf(cut)}#t=50000`);
  await reads('.cut-short', /was full at time 100000, and the run went on/);
  await press('Timeline');
  await settled();
  await page.locator('.lanes').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  const last = page.locator('.lane', { hasText: `${name} 1305` });
  const clicked = await last.elementHandle();
  await last.click();
  await reads('.stories', /ambulance 1305/);
  await settled();
  expect(await clicked.evaluate((row) => [row.isConnected, row.ariaCurrent])).toEqual([true, 'true']);
  expect(await page.locator('.lane[aria-current=true]').count()).toBe(1);
  const [number, bar] = await Promise.all([last.getByText('1305').boundingBox(), last.locator('svg').boundingBox()]);
  expect(number.x + number.width).toBeLessThanOrEqual(bar.x);

  for (const key of 'zzzzzz') await page.keyboard.press(key);
  await settled();
  const axis = await page.locator('.lane-axis').innerText();
  await page.keyboard.press('ArrowRight');
  await reads(TIME, /^50001\.00$/);
  expect(await page.locator('.lane-axis').innerText()).toBe(axis);
});

browserTest('a stored log with a layout has its places where the model put them, over its picture', async () => {
  const log = readAnyLog(repoFile('sim-tests/samples/simulation-v1-flow.jsonl'));
  const { page, reads, coloursIn } = await openPage(`${pageOf(log)}#t=9`);
  await reads('.captions', /doctor: 1\/1/);
  const [doctor, nurses] = await Promise.all(['doctor', 'nurses'].map((name) => boxOf(page, name)));
  expect([nurses.x + nurses.width < doctor.x, nurses.y > doctor.y + doctor.height]).toEqual([true, true]);
  expect(await coloursIn({ x: nurses.x, y: nurses.y + nurses.height + 8, width: 10, height: 10 }, '#e0c080')).toEqual([
    100,
  ]);
});

browserTest('a large floor plan can be zoomed out to fit, and keeps its zoom under another view', async () => {
  const stored = repoFile('sim-tests/samples/simulation-v1-flow.jsonl');
  const plan = btoa('<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="600"/>');
  const layout = { places: { doctor: [900, 60], nurses: [100, 540] }, picture: `data:image/svg+xml;base64,${plan}` };
  const log = readAnyLog(
    stored.replace(/"layout":\{"places":.*?"picture":".*?"\}/, `"layout":${JSON.stringify(layout)}`),
  );
  const { page, press, reads, settled } = await openPage(`${pageOf(log)}#t=9`, { width: 700, height: 500 });
  const boxes = () => settled().then(() => Promise.all(['nurses', 'doctor'].map((name) => boxOf(page, name))));
  await reads('.captions', /doctor/);
  for (const key of 'xxxxxx') await page.keyboard.press(key);
  const [nurses, doctor] = await boxes();
  const view = await page.locator('.flow canvas').boundingBox();
  const scale = (doctor.x + doctor.width / 2 - nurses.x - nurses.width / 2) / 800;
  expect([1000 * scale <= view.width + 1, 600 * scale <= view.height + 1]).toEqual([true, true]);
  await press('Timeline');
  await settled();
  await press('Flow');
  await expect.poll(boxes, { timeout: 20_000 }).toEqual([nurses, doctor]);
});

browserTest('places that a layout puts at one position are moved apart', async () => {
  const { header, events } = logOf(ward);
  const layout = { places: { patient: [0, 0], doctor: [0, 0], nurses: [0, 0] } };
  const { page, reads } = await openPage(
    `${pageOf({ header: { ...header, start: { ...header.start, layout } }, events })}#t=9`,
  );
  await reads('.captions', /doctor: 1\/1/);
  const [patient, doctor] = await Promise.all(['patient', 'doctor'].map((name) => boxOf(page, name)));
  expect(doctor.y).toBeGreaterThan(patient.y + patient.height);
});

browserTest("a model's names stay text, and a model with nothing in it opens", async () => {
  const name = '</script><img src=x onerror="document.title=1">';
  const { page, reads, fits } = await openPage(
    `${pageOf(
      logOf((sim) => {
        const desk = new Resource(sim, { name });
        sim.arrivals(
          1,
          function* () {
            yield* desk.use(2);
          },
          { name, limit: 3 },
        );
      }),
    )}#t=3`,
    { width: 400, height: 400 },
  );
  await reads('.places', /Bottleneck: <\/script><img/);
  expect(await page.locator('img[src=x]').count()).toBe(0);
  await fits();
  await page.goto(pageOf(logOf(() => 5)));
  await reads('.flow', /no processes and no places/);
});

browserTest('in a small window all text can be read, keys pan, and a link keeps what is shown', async () => {
  const address = pageOf(logOf(ward));
  const { page, press, reads, settled } = await openPage(`${address}#t=4.123456`, { width: 400, height: 400 });
  await reads('.captions', /doctor: 1\/1, 3 waiting/);
  const before = await boxOf(page, 'doctor');
  await page.keyboard.press('x');
  await page.keyboard.press('x');
  await page.keyboard.press('d');
  await settled();
  expect(await boxOf(page, 'doctor')).not.toEqual(before);
  const sizes = await page
    .locator('.captions *:visible')
    .evaluateAll((all) => all.map((one) => Number.parseFloat(getComputedStyle(one).fontSize)));
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(11);

  await page.setViewportSize({ width: 1280, height: 800 });
  await press('Story');
  await page.getByLabel('Find a process').pressSequentially('patient 2\n');
  await press('Timeline');
  await expect.poll(() => page.url(), { timeout: 10_000 }).toMatch(/(?=.*view=timeline).*follow=/);
  const copy = await openPage(page.url());
  await copy.reads('.story', /Queues for doctor: 11/);
  expect(await copy.page.locator(TIME).innerText()).toBe(await page.locator(TIME).innerText());
  expect(await copy.page.locator('.lane:visible').count()).toBeGreaterThan(3);
});
