import { readFileSync } from 'node:fs';
import vm from 'node:vm';
import { InputError } from '../../input/input-error.js';
import { clip, messageOf } from '../../input/show.js';
import type { Services } from '../../wargame/distant/link.js';
import { Link } from '../../wargame/distant/link.js';
import { named, withSources } from '../code/frames.js';
import type { ReadRecord } from '../code/reads.js';
import type { Inside, Outside } from './inside/door.js';
import type { install } from './inside/main.js';
import { services } from './services.js';

const LIBRARY = new URL('../..', import.meta.url).href;
/** Running any script lets the realm's promises go on. At no other time do they. */
const SETTLE = new vm.Script('');
/** A file that takes longer than this to run is not run again for each batch, even if it keeps state. */
const QUICK_LOAD_MS = 50;
const RESERVED = new Set(
  `await break case catch class const continue debugger default delete do else enum export extends finally for function if
  implements import in instanceof interface let new package private protected public return static super switch throw try
  typeof var void while with yield arguments`.split(/\s+/),
);

/** The code of a function that gives the top-level variables of a bundle, which declares them on unindented lines. */
function variablesOf(code: string): string {
  // A file that the bundler has wrapped in a function keeps its variables out of sight.
  if (/__(commonJS|esm)\(\{\s*(async )?"(?!node:)|\bstatic #/.test(code)) return 'null';
  const words = new Set(
    code
      .match(/^[^\s/].{0,500}/gm)
      ?.join('\n')
      .match(/(?<![\p{ID_Continue}$.\\])[\p{ID_Start}_$][\p{ID_Continue}$]*/gu),
  );
  const names = [...words].filter((word) => !RESERVED.has(word));
  return `() => [${names.map((name) => `typeof ${name} === 'undefined' ? 0 : ${name}`).join()}]`;
}

let inside: vm.Script | undefined;

/** Gives the script that every realm begins with. A failure here is no contestant's fault. */
export function prepareThread(): vm.Script {
  if (inside) return inside;
  // Node writes a realm's stack traces with code of this thread, so a stack overflow there hands the realm one of this
  // thread's errors. It must lead to nothing.
  Reflect.deleteProperty(RangeError.prototype, 'constructor');
  Object.freeze(Object.setPrototypeOf(RangeError.prototype, null));
  const code = readFileSync(new URL('./inside.bundle.js', import.meta.url), 'utf8');
  inside = new vm.Script(code, { filename: 'node:sandtable' });
  return inside;
}

/**
 * A contestant in a realm of its own, with its own built-ins and its own copy of the library, and no way to Node.
 * No object crosses in either direction: the realm is handed a few functions, which it keeps from the contestant, and
 * all that they take and give is checked to be numbers and texts.
 */
export class Enclosure extends Link {
  name = '';
  private readonly context: vm.Context;
  private readonly door: Inside;
  private readonly program: unknown;
  private game: Services | null = null;
  private enter = (): void => {};
  private loads = 0;
  private quickest = Infinity;

  constructor(code: string, folder: string, record: ReadRecord, print: (text: string) => void) {
    super();
    const offered = services(record);
    const text = (value: unknown): string => (typeof value === 'string' ? value : '');
    const outside: Outside = {
      draw: (name) => this.game?.draw(text(name)) ?? 0,
      note: (note) => this.game?.note(text(note)),
      print: (line) => void print(`${text(line).replace(/\n$/, '')}\n`),
      unseeded: () => {
        this.unseeded = true;
      },
      locate: (stack) => withSources(text(stack)).replaceAll(LIBRARY, 'node:sandtable/'),
      call(name, args) {
        try {
          return JSON.stringify({
            value: Object.hasOwn(offered, text(name)) && offered[name](...JSON.parse(text(args))),
          });
        } catch (error) {
          return JSON.stringify({ error: messageOf(error), code: (error as NodeJS.ErrnoException).code });
        }
      },
    };
    // An ordinary global object is many times faster than one that Node watches.
    this.context = vm.createContext(vm.constants.DONT_CONTEXTIFY, {
      codeGeneration: { strings: false },
      microtaskMode: 'afterEvaluate',
    });
    this.door = { ...(prepareThread().runInContext(this.context) as typeof install)(outside) };
    const head = "(async function (__deliver, __library, __builtin, __metaOf, require) { 'use strict'; ";
    this.program = new vm.Script(`${head}${named(code, folder)}return ${variablesOf(code)}; })`).runInContext(
      this.context,
    );
  }

  /**
   * Gets it ready for a batch. If it keeps state outside its instances, its file is run again, so that this cannot depend on
   * which other batches this worker happened to get. Throws an InputError, naming `file`, if it does not load.
   */
  open(file: string, enter: () => void): void {
    this.enter = enter;
    if (this.loads >= 2 && this.quickest > QUICK_LOAD_MS) return;
    const { load, loaded, changed } = this.door;
    const started = performance.now();
    let answer: unknown;
    try {
      if (this.loads > 0 && changed() === false) return;
      load(this.program, file);
      SETTLE.runInContext(this.context);
      answer = loaded();
    } catch {
      // It is from the realm, and is not looked at.
    }
    if (typeof answer !== 'string')
      throw new InputError('cannot load it: it has broken its built-in functions', { file });
    if (!answer.startsWith('\n')) throw new InputError(clip(answer, 500));
    this.name = clip(answer.slice(1), 100);
    this.loads++;
    this.quickest = Math.min(this.quickest, performance.now() - started);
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
