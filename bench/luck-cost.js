// What it costs to keep the sums of luck: the models against a copy of the package that keeps none.
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { geometricMean } from 'simple-statistics';
import { here, report, scratch, sideBySide, timed } from './measure.js';
import { printed, SUITE } from './queueing.js';

const SUMMING = /this\.sum \+= value - mean\d*;\s+this\.weighted \+= .*;/;

/** Copies the built package and its models, and gives the path of their script. @param {string} name @param {boolean} keepsSums */
function copy(name, keepsSums) {
  const root = join(scratch, name);
  for (const part of ['dist', 'examples', 'package.json', 'bench/models.js'])
    cpSync(here(`../${part}`), join(root, part), { recursive: true });
  symlinkSync(here('../node_modules'), join(root, 'node_modules'));
  const chunks = readdirSync(join(root, 'dist/chunks')).map((file) => join(root, 'dist/chunks', file));
  const summing = chunks.find((file) => SUMMING.test(readFileSync(file, 'utf8')));
  if (summing === undefined) throw new Error('The code of Luck.add has changed; change SUMMING to match it');
  if (!keepsSums) writeFileSync(summing, readFileSync(summing, 'utf8').replace(SUMMING, ''));
  return join(root, 'bench/models.js');
}

export default function luckCost() {
  const scripts = [copy('with-sums', true), copy('without-sums', false)];
  const ratios = Object.entries(SUITE).map(([model, { size }]) => {
    const contenders = scripts.map((script) => () => printed(timed(process.execPath, [script, model, `${size}`]))[0]);
    const [kept, skipped] = sideBySide(contenders, 9);
    return kept / skipped;
  });
  const byModel = ratios.map((ratio) => ratio.toFixed(2)).join(' ');
  report('the ordinary models with the sums', `${geometricMean(ratios).toFixed(3)}× the time; by model ${byModel}`);
}
