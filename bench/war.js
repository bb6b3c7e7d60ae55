import { strategies, WarGame } from 'sandtable/wargame';
import { report, sandtable, sideBySide } from './measure.js';

const GAMES = 10_000;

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
  const [seconds] = sideBySide([() => sandtable(`war arena rush --games ${GAMES} --workers 1 --json`).seconds]);
  report('war arena rush --games 10000 --workers 1', `${seconds.toFixed(1)} s`);
}
