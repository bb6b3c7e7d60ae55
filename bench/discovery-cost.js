// The time and memory from a log's file to the model's files, without the validation.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { logText, PROCESSES, runProcess } from './known-processes.js';
import { node, report, scratch } from './measure.js';

export default function discoveryCost() {
  const modules = ['discovery/model-files', 'discovery/process', 'discovery/read-log', 'node/files/read-data'];
  const [script, log] = ['discover.mjs', 'big.csv'].map((name) => join(scratch, name));
  writeFileSync(
    script,
    `const parts = Object.assign({}, ...(await Promise.all(${JSON.stringify(modules.map((name) => new URL(`../build/${name}.js`, import.meta.url)))}.map((url) => import(url)))));
const found = parts.processOf(parts.readProcessLog((await parts.readDataFile('big.csv', {})).content, {}));
parts.modelFiles(found);
parts.eventsFile(found.log.traces);`,
  );
  const sizes = /** @type {const} */ ([
    ['rework', 20_000, 2.86],
    ['rework', 200_000, 2.86],
    ['rework', 2_000_000, 2.86],
    ['own handler', 200_000, 3],
  ]);
  for (const [words, rows, rowsACase] of sizes) {
    const [[, known]] = Object.entries(PROCESSES).filter(([name]) => name.includes(words));
    writeFileSync(log, logText(runProcess(known, { seed: 1, cases: Math.round(rows / rowsACase) }).rows));
    const [best] = [1, 2, 3].map(() => node(script)).sort((a, b) => a.seconds - b.seconds);
    report(`${rows} rows, ${words}`, `${best.seconds.toFixed(1)} s, ${best.megabytes.toFixed(0)} MB`);
  }
}
