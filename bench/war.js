import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strategies, WarGame } from 'sandtable/wargame';
import { report, sandtable, scratch, sideBySide } from './measure.js';

const GAMES = 10_000;
const OWN_RUSH = `import { move } from 'sandtable/wargame';
export default class { decide(piece, field) { return move(field.toward(piece, field.enemyBase)); } }`;

export default function war() {
  for (const [name, teamB] of Object.entries(strategies)) {
    const play = () => {
      const start = performance.now();
      for (let seed = 0; seed < GAMES; seed++) WarGame.begin({ teamB, seed, record: false });
      return (performance.now() - start) / 1000;
    };
    const [seconds] = sideBySide([play], name === 'rush' ? 3 : 1);
    report(`${name}, one core`, `${Math.round(GAMES / seconds)} games a second`);
  }
  writeFileSync(join(scratch, 'own.js'), OWN_RUSH);
  const [bundled, own] = sideBySide(
    ['rush', 'own.js'].map(
      (entry) => () => sandtable(`war arena ${entry} --games ${GAMES} --workers 1 --json`).seconds,
    ),
  );
  report('war arena rush --games 10000 --workers 1', `${bundled.toFixed(1)} s`);
  report('the same as a file, in a realm of its own', `${(own / bundled).toFixed(2)}× the time`);
}
