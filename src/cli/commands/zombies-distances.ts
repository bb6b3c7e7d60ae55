import { readText } from '../../node/files/read-text.js';
import { looksOf } from '../../zombies/kinds.js';
import { parseScenario } from '../../zombies/parse-scenario.js';
import { MAX_SCENARIO_BYTES } from '../../zombies/scenario.js';
import { ZombieMap } from '../../zombies/zombie-map.js';
import { loadKinds } from '../load-kinds.js';
import { print, printJson, warn } from '../terminal.js';

export async function zombiesDistances(file: string, flags: { kinds?: string; json?: boolean }): Promise<void> {
  const kinds = await loadKinds(flags.kinds);
  const { grid, warnings } = parseScenario(readText(file, 'a scenario file', MAX_SCENARIO_BYTES), file, {
    looks: kinds && looksOf(kinds),
  });
  warnings.forEach(warn);
  const distances = ZombieMap.copyOf(grid).distances();
  if (flags.json) {
    printJson({ distances });
    return;
  }
  const width = String(Math.max(10, ...distances.map((row) => Math.max(...row)))).length;
  print(distances.map((row) => row.map((distance) => String(distance).padStart(width)).join(' ')).join('\n'));
}
