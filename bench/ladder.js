// The bundled strategies' odds against Team A, which the manual gives. They are checked on other seeds than its own.
import assert from 'node:assert';
import { strategies, WarGame } from 'sandtable/wargame';
import { mean, sampleStandardDeviation } from 'simple-statistics';
import { report } from './measure.js';

const GAMES = 4000;
/** How many standard errors a figure may be from the manual's. */
const TOLERANCE = 4;
const MANUAL = { rush: [0.7, 27.37], blitz: [0.926, 28.26], champion: [0.9964, 38.24], general: [0.9962, 35.97] };

export default function ladder() {
  for (const [name, teamB] of Object.entries(strategies)) {
    const [rate, time] = MANUAL[/** @type {keyof typeof MANUAL} */ (name)];
    const games = Array.from({ length: GAMES }, (_, seed) => WarGame.begin({ teamB, seed, record: false }));
    const times = games.filter((game) => game.winner === 'B').map((game) => game.time);
    report(name, `wins ${((100 * times.length) / GAMES).toFixed(1)}%, at a mean time of ${mean(times).toFixed(2)}`);
    assert(Math.abs(times.length / GAMES - rate) < TOLERANCE * Math.sqrt((rate * (1 - rate)) / GAMES));
    assert(Math.abs(mean(times) - time) < (TOLERANCE * sampleStandardDeviation(times)) / Math.sqrt(times.length));
  }
}
