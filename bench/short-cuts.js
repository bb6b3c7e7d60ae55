import { ZombieGame } from 'sandtable/zombies';
import { geometricMean } from 'simple-statistics';
import { node, report, sideBySide } from './measure.js';
import { printed, SUITE } from './queueing.js';

/** @param {boolean} skip */
function zombieGames(skip) {
  const start = performance.now();
  for (let seed = 0; seed < 3000; seed++) {
    const game = new ZombieGame({ seed });
    Reflect.get(game, 'sim').runtime.shortCuts.skip = skip;
    game.run();
  }
  return performance.now() - start;
}

/** What each of the kernel's short cuts is worth: the time without it, against the time with it. */
export default function shortCuts() {
  const ratios = Object.entries(SUITE).map(([model, { size }]) => {
    const variants = [[], ['atOnce']].map((off) => () => printed(node('models.js', model, `${size / 2}`, ...off))[0]);
    const [on, off] = sideBySide(variants, 5);
    return off / on;
  });
  const byModel = ratios.map((ratio) => ratio.toFixed(2)).join(' ');
  report('the ordinary models without atOnce', `${geometricMean(ratios).toFixed(3)}× the time; by model ${byModel}`);
  const [on, off] = sideBySide([() => zombieGames(true), () => zombieGames(false)], 9);
  report('zombie games without skip', `${(off / on).toFixed(3)}× the time`);
}
