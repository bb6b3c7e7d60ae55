import { ZombieGame } from '../../src/zombies/index.js';

export const scenarioText = (rows: string[], tail = '0\n0\n0') =>
  `${rows.length}\n${rows[0].length}\n${rows.join('\n')}\n${tail}\n`;

/** A game on the given rows, in which nothing spawns unless asked for. */
export const quiet = (rows: string[], options = {}, tail?: string) =>
  new ZombieGame({ scenario: scenarioText(rows, tail), seed: 1, pp: 0, pz: 0, py: 0, ...options });
