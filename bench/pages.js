// The exported app, in Chromium and Firefox: its size, its speed, and whether its figures are the command's to the last digit.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { launch } from 'puppeteer-core';
import { CHROMIUM, FIREFOX } from '../scripts/find-browsers.js';

const EXAMPLES = fileURLToPath(new URL('../examples', import.meta.url));
const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const SIZE = ['--runs', '200', '--seed', '7'];

/** @param {string[]} words */
function command(...words) {
  const started = performance.now();
  execFileSync(process.execPath, [MAIN, ...words], { cwd: EXAMPLES, stdio: 'ignore' });
  return (performance.now() - started) / 1000;
}

/** Runs in the page: presses Run, and gives the seconds that it took and both CSV files. */
async function pressRun() {
  /** @param {string} name */
  const find = (name) => [...document.querySelectorAll('button')].find(({ textContent }) => textContent === name);
  /** @param {string} name */
  const press = async (name) => {
    while (!find(name)) await new Promise((resolve) => setTimeout(resolve, 10));
    find(name)?.click();
  };
  /** @type {Blob[]} */
  const files = [];
  URL.createObjectURL = new Proxy(URL.createObjectURL, {
    apply: (create, self, [blob]) => (blob.type === 'text/plain' && files.push(blob) ? '#' : create.call(self, blob)),
  });
  HTMLAnchorElement.prototype.click = () => {};
  await press('Run');
  const started = performance.now();
  await press('Summary CSV');
  const seconds = (performance.now() - started) / 1000;
  await press('Runs CSV');
  while (files.length < 2) await new Promise((resolve) => setTimeout(resolve, 10));
  return { seconds, texts: await Promise.all(files.map((file) => file.text())) };
}

/** How two CSV files differ. @param {string} ours @param {string} theirs */
function difference(ours, theirs) {
  const [mine, other] = [ours, theirs].map((text) => parse(text).flat());
  const gaps = other.flatMap((cell, nth) =>
    cell === mine[nth] ? [] : [Math.abs(Number(mine[nth]) / Number(cell) - 1)],
  );
  if (gaps.length === 0) return `all ${other.length} cells equal`;
  return `${gaps.length} of ${other.length} cells differ, by at most ${Math.max(...gaps).toExponential(0)} of their size`;
}

export default async function pages() {
  const folder = mkdtempSync(join(tmpdir(), 'sandtable-bench-'));
  const models = readdirSync(EXAMPLES).filter(
    (name) => name.endsWith('.ts') && readFileSync(join(EXAMPLES, name), 'utf8').includes('defineModel'),
  );
  try {
    for (const model of models) {
      command('app', model, ...SIZE, '--export', join(folder, `${model}.html`));
      command('run', model, ...SIZE, '--common-seeds', '--out', join(folder, model));
      const megabytes = (statSync(join(folder, `${model}.html`)).size / 1e6).toFixed(2);
      console.log(`  ${model}: ${megabytes} MB; the command takes ${command('run', model, ...SIZE).toFixed(1)} s`);
    }
    for (const [name, executablePath] of /** @type {const} */ ([
      ['chrome', CHROMIUM],
      ['firefox', FIREFOX],
    ])) {
      if (!executablePath) {
        console.log(`  ${name}: skipped, since it is not installed`);
        continue;
      }
      const args =
        name === 'chrome'
          ? ['--disable-background-networking', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])]
          : [];
      const browser = await launch({ browser: name, executablePath, args });
      console.log(`  ${await browser.version()}`);
      for (const model of models) {
        const page = await browser.newPage();
        await page.goto(pathToFileURL(join(folder, `${model}.html`)).href);
        const { seconds, texts } = await page.evaluate(pressRun);
        const [summary, runs] = ['summary.csv', 'runs.csv'].map((file, nth) =>
          difference(texts[nth], readFileSync(join(folder, model, file), 'utf8')),
        );
        console.log(`    ${model}: ${seconds.toFixed(1)} s; runs: ${runs}; summary: ${summary}`);
        await page.close();
      }
      await browser.close();
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
