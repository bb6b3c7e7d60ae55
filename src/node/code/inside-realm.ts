// This runs inside an entry's realm, before the entry does. The build bundles it, with the library, as one script.

import { atPlace } from '../../input/input-error.js';
import { messageOf } from '../../input/show.js';
import { loadFailure, type UserModule, userModule } from '../../input/user-module.js';
import { LIBRARY } from '../../library.js';
import { holdersIn } from '../../wargame/contest/builtins.js';
import { strategyIn } from '../../wargame/contest/entry.js';
import { format, PRINTING } from '../../wargame/contest/printing.js';
import type { Link, Services } from '../../wargame/distant/link.js';
import { linkTo } from '../../wargame/line-up.js';
import { onBundledUse } from '../../wargame/strategies/index.js';

/** The functions that a realm is handed. They take and give only numbers, booleans and texts. */
export interface Outside extends Services {
  /** Whether more output is wanted. */
  listens(): boolean;
  print(text: string): void;
  /** Tells that the entry has used Math.random. */
  unseeded(): void;
  /** Tells that it has asked for a bundled strategy. */
  bundled(): void;
  /** A stack trace with the entry's own files and lines. */
  locate(stack: string): string;
}

/** The functions that a realm hands back. */
export interface Inside extends Pick<Link, 'update' | 'ask'> {
  load(program: (...given: unknown[]) => Promise<unknown>, file: string): void;
  /** A line end and the name of the strategy's class, or else why it did not load. */
  loaded(): string;
  /** Whether the entry has added nothing to the globals, the built-in objects or the library. */
  isClean(): boolean;
  begin(board: string, recording: boolean): void;
}

/** Near the end of the stack, a function from outside can throw an error from outside, which must not be passed on. */
function sealed(outside: Outside): Outside {
  const seal = ([name, call]: [string, (argument: unknown) => unknown]): [string, unknown] => [
    name,
    (argument: unknown): unknown => {
      try {
        return call(argument);
      } catch {
        throw new RangeError('Maximum call stack size exceeded');
      }
    },
  ];
  return Object.freeze(Object.fromEntries(Object.entries(outside).map(seal))) as unknown as Outside;
}

export function install(given: Outside): Inside {
  const outside = sealed(given);
  onBundledUse(outside.bundled);
  const { random } = Math;
  Math.random = (): number => {
    outside.unseeded();
    return random();
  };
  // Putting values into words is most of the cost of printing, so output that nobody wants is not even worded.
  const print = (...values: unknown[]): void => (outside.listens() ? outside.print(format(...values)) : undefined);
  for (const name of PRINTING) Reflect.set(console, name, print);
  // Fixed, or Node would write stack traces itself, and run the entry's getters from outside.
  const fixed = { writable: false, configurable: false };
  const locate = (error: Error, frames: unknown[]): string =>
    outside.locate([String(error), ...frames].join('\n    at '));
  Object.defineProperty(Error, 'prepareStackTrace', { ...fixed, value: locate });
  Object.defineProperty(globalThis, 'Error', { ...fixed, value: Error });
  // Its callbacks could run at any time, and so in another entry's turn.
  Reflect.deleteProperty(globalThis, 'FinalizationRegistry');
  const { ownKeys } = Reflect;
  const exported = Object.values(LIBRARY).flatMap((module) => Object.values(module).map(Object));
  const shared = [
    globalThis,
    ...holdersIn(Object.getOwnPropertyNames(globalThis)).map(([, holder]) => holder),
    ...exported.flatMap((one) => [one, one.prototype ?? {}]),
  ];
  const countProperties = (): number => shared.reduce((count, holder) => count + ownKeys(holder).length, 0);
  const properties = countProperties();
  let guest: Link;
  let status = '';

  return {
    load(program, file) {
      status = atPlace('loading it never finished: it waits for something that cannot happen', { file });
      const deliver = (exports: UserModule['exports']): void => {
        try {
          guest = linkTo(strategyIn(userModule(file, exports)));
          status = `\n${guest.name}`;
        } catch (error) {
          status = messageOf(error);
        }
      };
      program(deliver, (name: string, key: string) => LIBRARY[name][key]).catch((thrown) => {
        status = atPlace(loadFailure(thrown), { file });
      });
    },
    loaded: () => status,
    isClean: () => countProperties() === properties,
    begin: (board, recording) => guest.begin(board, outside, recording),
    update: (piece, x, y, state, shots, hits, crossedBefore, movingSince, readyAt) =>
      guest.update(piece, x, y, state, shots, hits, crossedBefore, movingSince, readyAt),
    ask: (piece, time) => guest.ask(piece, time),
  };
}
