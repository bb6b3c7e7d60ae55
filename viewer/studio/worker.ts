import type { Row } from '../../src/experiment/plan.js';
import { attempt, type TrialContext } from '../../src/experiment/trial.js';
import type { UserModule } from '../../src/input/user-module.js';
import { arenaTrial } from '../../src/wargame/contest/arena-game.js';
import type { Builtins } from '../../src/wargame/contest/builtins.js';
import { strategyIn } from '../../src/wargame/contest/entry.js';
import { guardedTrial } from '../../src/wargame/contest/guarded-game.js';
import type { Link } from '../../src/wargame/distant/link.js';
import { linkTo } from '../../src/wargame/line-up.js';
import { host } from '../shared/workers/host.js';
import { runBundle } from '../shared/workers/run-bundle.js';
import { confine } from './confine.js';
import { LoopGuard } from './loop-guard.js';
import { Printer } from './printer.js';

export interface StudioSetup {
  /** Compiled strategies, by their labels, which stack traces show as their files. */
  readonly programs: Readonly<Record<string, string>>;
  readonly builtins: Builtins;
  readonly timeout: number;
  /** Why a game that takes longer is forfeited. */
  readonly overdue: string;
}

/** What the studio adds to the outcome of a game. */
export interface Trail {
  /** The line at which `decide` last returned; 0 if it ran off its end. */
  readonly returned?: number;
}

host(({ programs, builtins, timeout, overdue }: StudioSetup) => {
  let link: Link | undefined;
  const [guard, printer, trail] = [new LoopGuard(timeout, overdue), new Printer(), { returned: 0 }];
  const forget = confine(builtins, printer.print, () => link && Object.assign(link, { unseeded: true }));

  /** The file is run anew for each batch, as in the arena, so no state outside its class outlasts one. */
  async function load(file: string): Promise<UserModule> {
    forget();
    // The opponent's path, unlike a rival's, begins with a dot. What it prints is not the student's to see.
    const isOpponent = file.startsWith('./');
    const silent = isOpponent && { console: new Proxy({}, { get: () => () => {} }) };
    const given = { __fuel: 0, __loop: (line: number) => guard.look(file, line), __trail: trail, ...silent };
    const loaded = linkTo(strategyIn(await runBundle(file, programs[file], given).finally(() => printer.flush())));
    if (!isOpponent) link = loaded;
    return { name: file, exports: { link: loaded } };
  }

  return async ({ task: { setting, files = [] }, record }) => {
    const context: TrialContext = { files, load, mark() {} };
    printer.listening = record === true;
    guard.begin();
    const run = await (record
      ? guardedTrial({ ...setting, position: '', record, stopAt: 0 }, context)
      : arenaTrial(setting, context));
    return (seed): Row<unknown> => {
      guard.begin();
      const row = attempt<object>(run, seed);
      printer.flush();
      const forfeited = 'outcome' in row && 'forfeit' in row.outcome && row.outcome.forfeit;
      // A game that is watched shows its own forfeit.
      if (guard.culprit !== null && !(record && forfeited))
        return { error: `${overdue} (${files[0]}:${guard.culprit})`, stopped: true };
      return forfeited ? { ...row, outcome: { ...row.outcome, ...trail } } : row;
    };
  };
});
