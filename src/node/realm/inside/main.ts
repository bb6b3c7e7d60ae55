// This runs inside a contestant's realm, before the contestant does. The build bundles it, with the library, as one script.

import { atPlace } from '../../../input/input-error.js';
import { messageOf } from '../../../input/show.js';
import type { UserModule } from '../../../input/user-module.js';
import { loadFailure, userModule } from '../../../input/user-module.js';
import { LIBRARY } from '../../../library.js';
import { strategyIn } from '../../../wargame/contest/entry.js';
import type { Link } from '../../../wargame/distant/link.js';
import { linkTo } from '../../../wargame/line-up.js';
import type { Inside, Outside } from './door.js';
import { sealed } from './door.js';
import { fingerprint } from './fingerprint.js';
import { standIns } from './stand-ins.js';

/** It resolves to a function that reads its top-level variables, if they can be read. */
type Program = (...given: unknown[]) => Promise<(() => unknown[]) | null>;

export function install(given: Outside): Inside {
  const outside = sealed(given);
  const { globals, builtin, metaOf, requireFrom } = standIns(outside, LIBRARY);
  const { random } = Math;
  Math.random = (): number => {
    outside.unseeded();
    return random();
  };
  // Fixed, or Node would write stack traces itself, and run the contestant's getters from outside.
  const fixed = { writable: false, configurable: false };
  const locate = (error: Error, frames: unknown[]): string =>
    outside.locate([String(error), ...frames].join('\n    at '));
  Object.defineProperty(Error, 'prepareStackTrace', { ...fixed, value: locate });
  Object.defineProperty(globalThis, 'Error', { ...fixed, value: Error });
  Object.assign(globalThis, globals);
  // Its callbacks could run at any time, and so on another contestant's.
  Reflect.deleteProperty(globalThis, 'FinalizationRegistry');
  const own = new Set(Reflect.ownKeys(globalThis));
  const added = (): PropertyKey[] => Reflect.ownKeys(globalThis).filter((key) => !own.has(key));
  let guest: Link;
  let status = '';
  let changed = (): boolean => true;

  return {
    load(program, file) {
      for (const key of added()) Reflect.deleteProperty(globalThis, key);
      changed = (): boolean => true;
      status = atPlace('loading it never finished: it waits for something that cannot happen', { file });
      const deliver = (exports: UserModule['exports']): void => {
        try {
          guest = linkTo(strategyIn(userModule(file, exports)));
          status = `\n${guest.name}`;
        } catch (error) {
          status = messageOf(error);
        }
      };
      const remember = (variables: (() => unknown[]) | null): void => {
        if (variables === null) return;
        const state = (): number => fingerprint([variables(), ...added().map((key) => Reflect.get(globalThis, key))]);
        const first = state();
        changed = (): boolean => state() !== first;
      };
      const library = (name: string, key: string): unknown => LIBRARY[name][key];
      (program as Program)(deliver, library, builtin, metaOf, requireFrom(file)).then(remember, (thrown) => {
        status = atPlace(loadFailure(thrown), { file });
      });
    },
    loaded: () => status,
    changed: () => changed(),
    begin: (board, recording) => guest.begin(board, outside, recording),
    update: (piece, x, y, state, shots, hits, crossedBefore, movingSince, readyAt) =>
      guest.update(piece, x, y, state, shots, hits, crossedBefore, movingSince, readyAt),
    ask: (piece, time) => guest.ask(piece, time),
  };
}
