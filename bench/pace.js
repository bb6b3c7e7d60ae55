// A shared machine has slow spells, which flatter the ratios to Python. A fixed loop shows them.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { median } from 'simple-statistics';

/** A sitting is slow if the loop takes this many times as long as it has ever taken on the machine. */
const SLOW = 1.25;
const RECORDS = new URL('../node_modules/.cache/sandtable-bench/', import.meta.url);
const RECORD = new URL(encodeURIComponent(`${cpus()[0].model} ${process.version}`), RECORDS);

/** @type {number[]} */
const times = [];

/** Times the loop. Like a simulation, it makes calls, looks things up, and takes branches that are hard to foresee. */
export function takePace() {
  const start = performance.now();
  const counts = new Map();
  for (let step = 0, state = 1; step < 2_000_000; step++) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    counts.set(state >>> 18, (counts.get(state >>> 18) ?? 0) + 1);
  }
  times.push(performance.now() - start);
}

/** What to say of the loop's times since the last call. It also keeps the machine's record up to date. */
export function paceText() {
  for (let nth = 0; nth < 3; nth++) takePace();
  const best = Math.min(...times, existsSync(RECORD) ? Number(readFileSync(RECORD, 'utf8')) : Infinity);
  mkdirSync(RECORDS, { recursive: true });
  writeFileSync(RECORD, String(best));
  const usual = median(times.splice(0));
  const verdict = usual > SLOW * best ? '. SLOW SITTING: its ratios may be too high' : '';
  return `${usual.toFixed(0)} ms at the median, and ${best.toFixed(0)} ms at this machine's best${verdict}`;
}
