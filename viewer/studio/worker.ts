import type { Row } from '../../src/experiment/plan.js';
import { attempt, type TrialContext } from '../../src/experiment/trial.js';
import { InputError } from '../../src/input/input-error.js';
import { loadFailure, type UserModule, userModule } from '../../src/input/user-module.js';
import { LIBRARY } from '../../src/library.js';
import { arenaTrial } from '../../src/wargame/contest/arena-game.js';
import type { Builtins } from '../../src/wargame/contest/builtins.js';
import { strategyIn } from '../../src/wargame/contest/entry.js';
import { guardedTrial } from '../../src/wargame/contest/guarded-game.js';
import { format } from '../../src/wargame/contest/printing.js';
import type { Link } from '../../src/wargame/distant/link.js';
import { linkTo } from '../../src/wargame/line-up.js';
import { compiled, host, report } from '../shared/workers/host.js';
import { confine } from './confine.js';
import { LoopGuard } from './loop-guard.js';

export interface StudioSetup {
  /** Compiled strategies, by their labels, which stack traces show as their files. */
  readonly programs: Readonly<Record<string, string>>;
  readonly builtins: Builtins;
  readonly timeout: number;
  /** Why a game that takes longer is forfeited. */
  readonly overdue: string;
}

const MOST_PRINTED = 20_000;

let link: Link | undefined;
let printable = 0;

function print(...values: unknown[]): void {
  if (printable <= 0) return;
  const text = `${format(...values)}\n`;
  report({ printed: text.length < printable ? text : `${text.slice(0, printable)}\n(The rest is not shown.)` });
  printable -= text.length;
}

host(({ programs, builtins, timeout, overdue }: StudioSetup) => {
  const guard = new LoopGuard(timeout, overdue);
  const forget = confine(builtins, print, () => link && Object.assign(link, { unseeded: true }));

  function required(name: string): unknown {
    if (Object.hasOwn(LIBRARY, name)) return LIBRARY[name];
    throw new Error(`the studio holds one file, and cannot load ${name}`);
  }

  /** The file is run anew for each batch, as in the arena, so no state outside its class outlasts one. */
  async function load(file: string): Promise<UserModule> {
    const module: { exports: UserModule['exports'] } = { exports: {} };
    forget();
    try {
      const program = compiled(
        `let __fuel = 0; { ${programs[file]}\n}`,
        'exports, module, require, __loop',
        `/${file}`,
      );
      await program(module.exports, module, required, (line: number) => guard.look(file, line));
    } catch (thrown) {
      throw new InputError(loadFailure(thrown), { file });
    }
    const { exports } = module;
    link = linkTo(strategyIn(userModule(file, exports.__esModule ? exports : { ...exports, default: exports })));
    return { name: file, exports: { link } };
  }

  return async ({ task: { setting, files = [] }, record }) => {
    const context: TrialContext = { files, load, mark() {} };
    printable = record ? MOST_PRINTED : 0;
    guard.begin();
    const run = await (record
      ? guardedTrial({ ...setting, position: '', record, stopAt: 0 }, context)
      : arenaTrial(setting, context));
    return (seed): Row<unknown> => {
      guard.begin();
      const row = attempt<object>(run, seed);
      // A game that is watched shows its own forfeit.
      if (guard.culprit === null || (record && 'outcome' in row && 'forfeit' in row.outcome)) return row;
      return { error: `${overdue} (${files[0]}:${guard.culprit})`, stopped: true };
    };
  };
});
