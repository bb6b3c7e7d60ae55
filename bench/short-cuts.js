import { geometricMean } from 'simple-statistics';
import { ShortCuts } from '../dist/kernel/short-cuts.js';
import { node, report, sideBySide } from './measure.js';
import { printed, SUITE } from './queueing.js';

/** What each of the kernel's short cuts is worth: the time without it, against the time with all. */
export default function shortCuts() {
  const names = Object.keys(new ShortCuts());
  const rows = Object.entries(SUITE).map(([model, { size }]) => {
    const variants = [[], ...names.map((name) => [name])];
    const [all, ...without] = sideBySide(
      variants.map((off) => () => printed(node('models.js', model, `${size / 4}`, ...off))[0]),
      5,
    );
    return without.map((seconds) => seconds / all);
  });
  for (const [nth, name] of names.entries()) {
    const ratios = rows.map((row) => row[nth]);
    report(
      `without ${name}`,
      `${geometricMean(ratios).toFixed(3)}× the time; by model ${ratios.map((ratio) => ratio.toFixed(2)).join(' ')}`,
    );
  }
}
