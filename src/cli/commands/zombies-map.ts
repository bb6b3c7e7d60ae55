import { counted } from '../../input/show.js';
import { OutputFile } from '../../node/files/output-file.js';
import { seedOrDraw } from '../../random/seed.js';
import { generateMap } from '../../zombies/generate-map.js';
import type { ZombieMap } from '../../zombies/zombie-map.js';
import { seedFlag } from '../flag-values.js';
import { print, printJson, tell, warn } from '../terminal.js';
import { SCENARIO_FILE, zombieOptions } from '../zombie-flags.js';
import { drawMap } from '../zombie-screen.js';

export interface ZombiesMapFlags {
  size?: string;
  blocks?: string;
  showAttempts?: boolean;
  allowImpassable?: boolean;
  save?: string;
  seed?: string;
  json?: boolean;
}

/** The map's rows, with an arrow in each cell of the path. */
function withArrows(map: ZombieMap, path: readonly { row: number; column: number }[]): string[] {
  const cells = map.lines().map((line) => [...line]);
  path.slice(0, -1).forEach(({ row, column }, nth) => {
    const next = path[nth + 1];
    const sideways = next.column < column ? '<' : '>';
    cells[row - 1][column - 1] = next.row === row ? sideways : next.row < row ? '^' : 'v';
  });
  return cells.map((row) => row.join(''));
}

export function zombiesMap(flags: ZombiesMapFlags): void {
  const { rows, columns, blocks } = zombieOptions(flags);
  const { allowImpassable, showAttempts, json } = flags;
  const output = OutputFile.optional(flags.save, SCENARIO_FILE);
  const seed = seedOrDraw(seedFlag(flags.seed));
  const plan = { rows, columns, blocks, seed, allowImpassable };
  let attempts = 0;
  const map = generateMap({ ...plan, onAttempt: () => attempts++ });
  // The same attempts are drawn again to show them, so that a hopeless request prints only its error.
  const failed: string[][] = [];
  if (showAttempts) generateMap({ ...plan, onAttempt: (attempt) => failed.push(attempt.lines()) });
  failed.pop();
  const path = map.path();
  if (output) {
    // The shortest form of a scenario: the size, the map, the turn and the two counters.
    output.write(`${[map.rows, map.columns, ...map.lines(), 0, 0, 0].join('\n')}\n`);
    tell(`Wrote ${flags.save}`);
    if (path === null) warn('the map is impassable, so it cannot be played until a block is removed');
  }

  if (json) {
    const shown = showAttempts ? { failedAttempts: failed } : {};
    printJson({ seed, passable: path !== null, attempts, map: map.lines(), path, ...shown });
    return;
  }
  for (const [nth, lines] of failed.entries()) print(`Attempt ${nth + 1}: impassable\n${drawMap(lines)}\n`);
  print(`Attempt ${attempts}: ${path ? 'passable' : 'impassable, and kept'}\n${drawMap(map.lines())}\n`);
  if (path)
    print(`A shortest path across, of ${counted(path.length - 1, 'step')}\n${drawMap(withArrows(map, path))}\n`);
  print(`Seed ${seed}`);
}
