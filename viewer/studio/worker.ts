import type { Row } from '../../src/experiment/plan.js';
import { attempt, type TrialContext } from '../../src/experiment/trial.js';
import { InputError } from '../../src/input/input-error.js';
import { loadFailure, type UserModule, userModule } from '../../src/input/user-module.js';
import { LIBRARY } from '../../src/library.js';
import { arenaTrial } from '../../src/wargame/contest/arena-game.js';
import { strategyIn } from '../../src/wargame/contest/entry.js';
import { guardedTrial } from '../../src/wargame/contest/guarded-game.js';
import { format } from '../../src/wargame/contest/printing.js';
import type { Link } from '../../src/wargame/distant/link.js';
import { linkTo } from '../../src/wargame/line-up.js';
import { compiled, host, report } from '../workers/host.js';
import { LoopGuard } from './loop-guard.js';

export interface StudioSetup {
  /** Compiled strategies, by their labels, which stack traces show as their files. */
  readonly programs: Readonly<Record<string, string>>;
  readonly timeout: number;
  /** Why a game that takes longer is forfeited. */
  readonly overdue: string;
}

const MOST_PRINTED = 20_000;
/** What the arena does not give a strategy, so that one which works here also works there. */
const REFUSED = 'eval Function fetch XMLHttpRequest WebSocket EventSource Worker importScripts postMessage close';

let link: Link | undefined;
let printable = 0;

function print(...values: unknown[]): void {
  if (printable <= 0) return;
  const text = `${format(...values)}\n`;
  report({ printed: text.length < printable ? text : `${text.slice(0, printable)}\n(The rest is not shown.)` });
  printable -= text.length;
}

function confine(): void {
  const { random } = Math;
  Math.random = (): number => {
    if (link) link.unseeded = true;
    return random();
  };
  for (const name of REFUSED.split(' ')) {
    const refuse = (): never => {
      throw new Error(`a strategy cannot use ${name}`);
    };
    const original = Reflect.get(globalThis, name);
    if (original) Reflect.set(globalThis, name, new Proxy(original, { apply: refuse, construct: refuse }));
  }
  // A game has no real time, so a timer never fires.
  Object.assign(globalThis, { setTimeout: () => 0, setInterval: () => 0 });
  for (const name of ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table', 'trace'])
    Reflect.set(console, name, print);
  Reflect.set(Error, 'stackTraceLimit', 100);
}

host(({ programs, timeout, overdue }: StudioSetup) => {
  const guard = new LoopGuard(timeout, overdue);
  confine();

  function required(name: string): unknown {
    if (Object.hasOwn(LIBRARY, name)) return LIBRARY[name];
    throw new Error(`the studio holds one file, and cannot load ${name}`);
  }

  /** The file is run anew for each batch, as in the arena, so no state outside its class outlasts one. */
  async function load(file: string): Promise<UserModule> {
    const module: { exports: UserModule['exports'] } = { exports: {} };
    try {
      const program = compiled(`{ ${programs[file]}\n}`, 'exports, module, require, __loop', `/${file}`);
      await program(module.exports, module, required, guard.forFile(file));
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
