import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pathWord, shellCommand } from '../../experiment/replay-command.js';
import { InputError } from '../../input/input-error.js';
import { plain } from '../../input/show.js';
import { fileError } from '../../node/files/file-error.js';
import { writeAtomic } from '../../node/files/write-atomic.js';
import { print } from '../terminal.js';

function starter(typed: boolean): string {
  const imports = typed ? 'type Field, fire, hold, move, type Order, type Piece, type Strategy' : 'fire, hold, move';
  const types = "  /** @type {import('sandtable/wargame').Strategy['decide']} */\n";
  return `import { ${imports} } from 'sandtable/wargame';

// Your Team B. Get any piece into base A, at 1@1, before Team A gets one into yours.
// Each game makes a new instance, so fields of this class are your memory for one game.
export default class MyTeam ${typed ? 'implements Strategy ' : ''}{
  // Called for each of your pieces whenever something has happened. Return its order.
${typed ? '  decide(piece: Piece, field: Field): Order {' : `${types}  decide(piece, field) {`}
    // Shoot if anyone is in range. A shot costs 1 of reloading, so it is not always worth it.
    const [target] = field.targets(piece);
    if (target) {
      field.note(\`aiming at \${target.id}\`); // Notes appear in the viewer's event list.
      return fire(target);
    }

    // Otherwise take the fastest way to the enemy base.
    // To try: Team A's runners come along the bottom row. Who will stop them?
    const direction = field.toward(piece, field.enemyBase);
    return direction ? move(direction) : hold();
  }
}
`;
}

function typesResolve(file: string): boolean {
  try {
    return Boolean(createRequire(resolve(file)).resolve('sandtable/wargame'));
  } catch {
    return false;
  }
}

export function warNew(file: string): void {
  if (!/\.m?[jt]s$/.test(file)) throw new InputError('the name must end in .ts or .js', { file });
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, '', { flag: 'wx' }); // Takes the name, or fails if anything has it.
  } catch (error) {
    throw fileError(file, 'create', error);
  }
  writeAtomic(file, starter(file.endsWith('ts')));
  const path = pathWord(file);
  print(`Wrote ${plain(file)}. Watch it play, and then measure it:`);
  print(`  ${shellCommand(['sandtable', 'war', 'play', '--strategy', path, '--view'])}`);
  print(`  ${shellCommand(['sandtable', 'war', 'arena', path, 'rush', 'champion'])}`);
  if (typesResolve(file)) return;
  const root = resolve(fileURLToPath(new URL('../../..', import.meta.url)));
  print('For types and completion in your editor, run this once:');
  print(`  ${shellCommand(['npm', 'install', '--ignore-scripts', '--prefix', pathWord(dirname(file)), root])}`);
}
