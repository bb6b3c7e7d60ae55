import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { here, report, sandtable, scratch, sideBySide, timed } from './measure.js';

/** @param {number} runs @param {number} workers */
const studyOne = (runs, workers) => sandtable(`zombies study 1 --runs ${runs} --workers ${workers} --seed 1 --json`);

export default function zombies() {
  const baseline = join(scratch, 'zombies');
  if (spawnSync('cc', ['-O2', '-o', baseline, here('zombies.c')]).status === 0) {
    const pair = (/** @type {number} */ k) =>
      timed(baseline, `6 12 10 ${k} ${k / 100} 0.1 0.05 0 500`.split(' ')).seconds;
    const inC = () => [1, 2, 3, 4, 5, 6, 7, 8, 9].map(pair).reduce((a, b) => a + b);
    const [c, ours] = sideBySide([inC, () => studyOne(500, 1).seconds], 5);
    report(
      'study 1, one worker, start-up included',
      `${ours.toFixed(2)} s, C ${c.toFixed(2)} s: ${(ours / c).toFixed(2)}× its time`,
    );
  } else {
    report('the C baseline', 'skipped: no C compiler');
  }

  const small = studyOne(500, 1);
  let large = small;
  const alone = () => {
    large = studyOne(5000, 1);
    return large.seconds;
  };
  const [one, two] = sideBySide([alone, () => studyOne(5000, 2).seconds], 1);
  report('two workers against one, at 5,000 runs a setting', `${(one / two).toFixed(2)}× the speed`);
  const [shortOne, shortTwo] = sideBySide([() => studyOne(500, 1).seconds, () => studyOne(500, 2).seconds]);
  report('two workers against one, at 500 runs a setting', `${(shortOne / shortTwo).toFixed(2)}× the speed`);
  report(
    'ten times the runs',
    `${(one / shortOne).toFixed(1)}× the time; ${small.megabytes.toFixed(0)} MB, then ${large.megabytes.toFixed(0)} MB`,
  );
}
