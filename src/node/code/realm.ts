import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';
import { InputError } from '../../input/input-error.js';
import { clip } from '../../input/show.js';
import { Link, type Services } from '../../wargame/distant/link.js';
import { built } from '../installation.js';
import { named, withSources } from './frames.js';
import type { Inside, install, Outside } from './inside-realm.js';

/** Running any script lets the realm's promises go on. At no other time do they. */
const SETTLE = new vm.Script('');

let inside: vm.Script | undefined;

/** Gives the script that every realm begins with. A failure here is no entry's fault. */
export function prepareThread(): vm.Script {
  if (inside) return inside;
  // Node writes a realm's stack traces with code of this thread, so a stack overflow there hands the realm one of this
  // thread's errors. It must lead to nothing.
  Reflect.deleteProperty(RangeError.prototype, 'constructor');
  Object.freeze(Object.setPrototypeOf(RangeError.prototype, null));
  inside = new vm.Script(readFileSync(built('realm.js'), 'utf8'), { filename: 'node:sandtable' });
  return inside;
}

export interface RealmSetup extends Pick<Outside, 'listens' | 'print'> {
  readonly code: string;
  readonly folder: string;
}

/**
 * An entry in a realm of its own, with its own built-ins and its own copy of the library, and no way to Node.
 * No object crosses in either direction: the realm is handed a few functions, which it keeps from the entry, and
 * all that they take and give is checked to be numbers and texts.
 */
export class Realm extends Link {
  name = '';
  private readonly context: vm.Context;
  private readonly door: Inside;
  private readonly program: Parameters<Inside['load']>[0];
  private enter = (): void => {};
  private game: Services | null = null;

  constructor({ code, folder, listens, print }: RealmSetup) {
    super();
    const text = (value: unknown): string => (typeof value === 'string' ? value : '');
    const outside: Outside = {
      draw: (name) => this.game?.draw(text(name)) ?? 0,
      note: (note) => this.game?.note(text(note)),
      listens,
      print: (line) => void print(`${text(line).replace(/\n$/, '')}\n`),
      unseeded: () => {
        this.unseeded = true;
      },
      bundled: () => {
        this.usesBundled = true;
      },
      locate: (stack) => withSources(text(stack)).replaceAll(pathToFileURL(built()).href, 'node:sandtable'),
    };
    // An ordinary global object is many times faster than one that Node watches.
    this.context = vm.createContext(vm.constants.DONT_CONTEXTIFY, {
      codeGeneration: { strings: false },
      microtaskMode: 'afterEvaluate',
    });
    this.door = { ...(prepareThread().runInContext(this.context) as typeof install)(outside) };
    const head = "(async function (__deliver, __library) { 'use strict'; ";
    this.program = new vm.Script(`${head}${named(code, folder)}})`).runInContext(this.context);
  }

  /**
   * Runs the entry's file, which gives all its variables their first values. `enter` is called whenever its code is about
   * to run. Throws an InputError, naming `file`, if it does not load or has left state that running it would not reset.
   */
  load(file: string, enter: () => void): void {
    this.enter = enter;
    this.usesBundled = false;
    const { isClean, load, loaded } = this.door;
    let answer: unknown;
    try {
      if (isClean() === true) {
        load(this.program, file);
        SETTLE.runInContext(this.context);
        answer = loaded();
      }
    } catch {
      // It is from the realm, and is not looked at.
    }
    if (typeof answer !== 'string')
      throw new InputError('cannot load it: it has broken its built-in functions', { file });
    if (!answer.startsWith('\n')) throw new InputError(clip(answer, 500));
    this.name = clip(answer.slice(1), 100);
  }

  begin(board: string, game: Services, recording: boolean): void {
    const { begin } = this.door;
    this.enter();
    this.game = game;
    begin(board, recording);
  }

  update(...news: Parameters<Link['update']>): void {
    const { update } = this.door;
    this.enter();
    update(...news);
  }

  ask(piece: number, time: number): number | string {
    const { ask } = this.door;
    this.enter();
    return ask(piece, time);
  }
}
