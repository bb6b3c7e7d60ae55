import { InputError } from '../../input/input-error.js';
import { OutputFile } from '../../node/files/output-file.js';
import { readText } from '../../node/files/read-text.js';
import { narrate } from '../../zombies/narrate.js';
import { MAX_SCENARIO_BYTES } from '../../zombies/scenario.js';
import { ZombieGame } from '../../zombies/zombie-game.js';
import { deliverLog, type LogFlags, logFile, wantsLog } from '../deliver-log.js';
import { seedFlag, wholeFlag } from '../flag-values.js';
import { loadKinds } from '../load-kinds.js';
import { print, printJson, printTrace, warn } from '../terminal.js';
import { SCENARIO_FILE, type SettingFlags, zombieOptions } from '../zombie-flags.js';
import { zombieSummary } from '../zombie-screen.js';
import { stepThrough } from '../zombie-stepper.js';

export interface ZombiesPlayFlags extends SettingFlags, LogFlags {
  load?: string;
  turns?: string;
  step?: boolean;
  trace?: boolean;
  save?: string;
  seed?: string;
  json?: boolean;
}

export async function zombiesPlay(flags: ZombiesPlayFlags): Promise<void> {
  const { load } = flags;
  const turns = flags.turns === undefined ? undefined : wholeFlag('--turns', flags.turns, 0);
  if (load !== undefined && (flags.size ?? flags.blocks) !== undefined) {
    throw new InputError('--load brings its own map, so --size and --blocks cannot go with it');
  }
  const save = OutputFile.optional(flags.save, SCENARIO_FILE, [load, flags.kinds]);
  const log = logFile(flags, [load, flags.save, flags.kinds]);
  const game = new ZombieGame({
    ...zombieOptions(flags),
    seed: seedFlag(flags.seed),
    scenario: load === undefined ? undefined : readText(load, 'a scenario file', MAX_SCENARIO_BYTES),
    file: load,
    kinds: await loadKinds(flags.kinds),
    record: wantsLog(flags) || flags.trace,
  });
  game.warnings.forEach(warn);

  let savedByKey = false;
  try {
    const lastTurn = game.turn + (turns ?? Infinity);
    if (flags.step) savedByKey = await stepThrough(game, { lastTurn, file: save, quiet: flags.json === true });
    else game.run({ turns });
  } finally {
    if (flags.trace) {
      const { header, events } = game.log();
      printTrace(
        events.map((event) => [String(event.t), narrate(event, header)]),
        flags.json,
      );
    }
  }

  if (flags.json) printJson(game.result());
  else print(zombieSummary(game.result()));
  try {
    // A turn that the user chose to save is not replaced by a later one.
    if (!savedByKey) save?.write(game.save());
  } finally {
    if (wantsLog(flags)) await deliverLog(game.log(), log, flags);
  }
}
