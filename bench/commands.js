// What a user waits for: a tiny run from start to end, and new figures after a save.
import { spawn } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { CHROMIUM } from '../scripts/find-browsers.js';
import { here, report, scratch, sideBySide, timed } from './measure.js';

const MAIN = here('../dist/cli/main.js');
const TINY = `import { defineModel } from 'sandtable';
export default defineModel({
  run(sim) {
    sim.spawn(function* () {
      yield* sim.holdFor(sim.random('time').next());
    });
    return { time: sim.run().time };
  },
});`;

function tinyRun() {
  writeFileSync(join(scratch, 'tiny.ts'), TINY);
  const lines = [
    ['-e', '0'],
    [MAIN, 'run', 'tiny.ts', '--runs', '1'],
    [MAIN, 'run', 'tiny.ts'],
  ];
  const [bare, ...ours] = sideBySide(
    lines.map((words) => () => 1000 * timed(process.execPath, words).seconds),
    15,
  );
  report('node -e 0', `${bare.toFixed(0)} ms`);
  for (const [nth, label] of ['sandtable run of a tiny model, once', 'the same 200 times'].entries())
    report(label, `${ours[nth].toFixed(0)} ms, ${(ours[nth] / bare).toFixed(1)}×`);
}

/** @param {string} executablePath */
async function saveInApp(executablePath) {
  const [model, source] = [join(scratch, 'help-desk.ts'), readFileSync(here('../examples/help-desk.ts'), 'utf8')];
  writeFileSync(model, source);
  copyFileSync(here('../examples/calls.csv'), join(scratch, 'calls.csv'));
  const command = spawn(process.execPath, [MAIN, 'app', model], { env: { ...process.env, BROWSER: 'none' } });
  const browser = await chromium.launch({ executablePath, args: ['--disable-background-networking'] });
  try {
    const page = await browser.newPage();
    for await (const line of createInterface(command.stderr)) {
      const [url] = /http:\S+/.exec(line) ?? [];
      if (url && (await page.goto(url))) break;
    }
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    const times = [];
    for (let save = 1; save <= 7; save++) {
      await pause(3000 + 37 * save);
      const shown = page.waitForFunction(
        (label) =>
          document.querySelector('tbody')?.textContent?.includes(label) &&
          document.querySelector('.results > [role=status]')?.textContent?.includes('Finished'),
        `Save ${save}`,
      );
      const start = performance.now();
      writeFileSync(model, source.replace('Mean wait', `Save ${save}`));
      await shown;
      times.push((performance.now() - start) / 1000);
    }
    const [best, , , median, , , worst] = times.sort((a, b) => a - b).map((time) => time.toFixed(2));
    report(
      'from a save of the help desk to its 200 runs',
      `${best} s at best, ${median} s median, ${worst} s at worst`,
    );
  } finally {
    await browser.close();
    command.kill();
  }
}

export default async function commands() {
  tinyRun();
  if (CHROMIUM) await saveInApp(CHROMIUM);
  else report('a save under sandtable app', 'skipped: Chromium is not installed');
}
