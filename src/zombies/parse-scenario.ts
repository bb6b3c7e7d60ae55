import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { certaintyWarning, parseChance } from '../input/parse-chance.js';
import { byteSize, counted, show } from '../input/show.js';
import { isRandomState, type RandomState } from '../random/random-stream.js';
import { type Grid, isZombie, PLANT } from './grid.js';
import type { Looks } from './kinds.js';
import { MAX_SCENARIO_BYTES, SCENARIO_VERSION } from './scenario.js';
import { readMap } from './scenario-map.js';
import { Reader, type TextLine, type Word, wordsOf } from './scenario-reader.js';
import {
  CHANCES,
  defaultRules,
  HOLD_OUT,
  MAX_HOLD_OUT,
  MAX_K,
  MAX_SIDE,
  MIN_COLUMNS,
  resolveRules,
  type ZombieRules,
} from './settings.js';
import type { ZombieState } from './state.js';

/** A scenario file, read. What the file leaves out is undefined. */
export interface Scenario {
  readonly grid: Grid;
  readonly state: Partial<ZombieState>;
  readonly rules: ZombieRules;
  readonly seed: number | undefined;
  readonly random: RandomState | undefined;
  readonly warnings: readonly string[];
}

const KEYWORDS = ['version', 'settings', 'kinds', 'order', 'seed', 'random'];

/** The lines that a save adds, each as its words, by keyword. */
function readExtras(reader: Reader): Map<string, Word[]> {
  const extras = new Map<string, Word[]>();
  for (let line = reader.take(); line; line = reader.take()) {
    const words = wordsOf(line);
    const keyword = words[0].text.toLowerCase();
    if (!KEYWORDS.includes(keyword)) {
      reader.fail(
        `this line starts with ${show(words[0].text)}, not one of ${KEYWORDS.join(', ')}`,
        line,
        words[0].column,
      );
    }
    if (extras.has(keyword)) reader.fail(`there is already a ${keyword} line`, line, words[0].column);
    extras.set(keyword, words);
  }
  return extras;
}

function onlyNumber(reader: Reader, words: Word[] | undefined, min?: number): number | undefined {
  if (words === undefined) return undefined;
  if (words.length !== 2) reader.fail(`${words[0].text} takes one whole number`, words[0].line);
  return reader.number(`the ${words[0].text}`, words[1], min);
}

function readRules(reader: Reader, words: Word[] = [], looks?: Looks): ZombieRules {
  const given: Record<string, number | boolean> = {};
  for (const word of words.slice(1)) {
    const [, name, text] = /^([^=]*)=?(.*)$/.exec(word.text.toLowerCase()) as RegExpExecArray;
    if (name === 'k') {
      given.k = reader.number('k', { ...word, text }, 1, MAX_K);
    } else if (/^hold-?out$/.test(name)) {
      given.holdOut = reader.number('hold-out', { ...word, text }, 1, MAX_HOLD_OUT);
    } else if (name === 'cautious' && /^(yes|no|true|false)$/.test(text)) {
      given.cautious = text === 'yes' || text === 'true';
    } else if (CHANCES.some((chance) => chance === name)) {
      given[name] = reader.at(word, () => parseChance(name, text));
      const warning = certaintyWarning(name, text);
      if (warning) reader.warn(warning, word.line, word.column);
    } else {
      reader.fail(`${show(word.text)} is no setting; write k=4, pp=2% or cautious=yes`, word.line, word.column);
    }
  }
  return resolveRules(given, defaultRules(looks));
}

/** The listed zombies that are still on the map, and then any others. */
function readOrder(reader: Reader, grid: Grid, words: Word[] | undefined): number[] | undefined {
  if (words === undefined) return undefined;
  const onMap = new Set(grid.find(isZombie).map((index) => grid.numberOf(index)));
  const listed = words.slice(1).map(({ text, line, column }) => {
    const cell = /^(\d+),(\d+)$/.exec(text) ?? reader.fail(`${show(text)} is no cell; write row,column`, line, column);
    return +cell[2] >= 1 && +cell[2] <= grid.columns ? (+cell[1] - 1) * grid.columns + +cell[2] - 1 : -1;
  });
  const known = new Set(listed.filter((number) => onMap.has(number)));
  if (known.size !== listed.length || known.size !== onMap.size) {
    reader.warn('the zombie order no longer fits the map; zombies that it leaves out move last', words[0].line);
  }
  return [...new Set([...known, ...onMap])];
}

function readCountdowns(reader: Reader, grid: Grid, line: TextLine | undefined, saved: boolean): number[] | undefined {
  if (line === undefined) return undefined;
  const countdowns = wordsOf(line).map((word) => reader.number('a countdown', word, 1, MAX_K));
  const plants = grid.find((code) => code === PLANT).length;
  if (countdowns.length === plants) return countdowns;
  const misfit = `this line has ${counted(countdowns.length, 'countdown')}, but the map has ${counted(plants, 'plant')}`;
  if (!saved) reader.fail(misfit, line);
  reader.warn(`${misfit}; every countdown starts at K`, line);
  return undefined;
}

/** The line repeats the seed that the state came from, so that an edited seed line takes effect. */
function readRandom(reader: Reader, words: Word[] | undefined, seed: number | undefined): RandomState | undefined {
  if (words === undefined) return undefined;
  const [origin, ...state] = words.slice(1).map((word) => reader.number('the random state', word));
  if (!isRandomState(state)) reader.fail('the random state is damaged; delete this line', words[0].line);
  if (origin === seed) return state;
  reader.warn('the random state belongs to another seed; the game goes on with new luck', words[0].line);
  return undefined;
}

/** What a game that opens a scenario has been given besides. */
interface Given {
  readonly looks?: Looks | undefined;
  readonly holdOut?: number | undefined;
}

/** Reads the text of a scenario file. Throws an InputError that names the line and the column. */
export function parseScenario(text: string, file?: string, { looks, holdOut }: Given = {}): Scenario {
  if (typeof text !== 'string') refuse('A scenario', 'the text of a scenario file', text);
  if (text.length > MAX_SCENARIO_BYTES) {
    throw new InputError(`a scenario file is at most ${byteSize(MAX_SCENARIO_BYTES)}`, { file });
  }
  // A newer file may differ anywhere, so its version is looked at first.
  const version = Number(/^[ \t]*version[ \t]+(\d+)/im.exec(text)?.[1] ?? SCENARIO_VERSION);
  if (version > SCENARIO_VERSION) {
    throw new InputError(`this scenario has format version ${version}; open it with a newer Sandtable`, { file });
  }
  const reader = new Reader(text, file);
  const rows = reader.takeNumber('the number of rows', 1, MAX_SIDE);
  const columns = reader.takeNumber('the number of columns', MIN_COLUMNS, MAX_SIDE);
  const grid = readMap(reader, rows, columns, looks);
  const turnLine = reader.peek() as TextLine;
  const turn = reader.takeNumber('the turn', 0);
  const zombiesTerminated = reader.takeNumber('the count of zombies terminated', 0);
  const plantsTerminated = reader.takeNumber('the count of plants terminated', 0);
  const countdownLine = /^\s*[-+\d]/.test(reader.peek()?.text ?? '') ? reader.take() : undefined;
  const extras = readExtras(reader);
  onlyNumber(reader, extras.get('version'), 1);
  const rules = readRules(reader, extras.get('settings'), looks);
  reader.number('the turn', wordsOf(turnLine)[0], 0, holdOut ?? rules.holdOut ?? HOLD_OUT);
  const missing = extras
    .get('kinds')
    ?.find(({ text }, nth) => nth > 0 && !Object.hasOwn(looks ?? {}, text.toUpperCase()));
  if (missing)
    reader.fail(
      `this game has its own kind ${show(missing.text)}; name its file with --kinds`,
      missing.line,
      missing.column,
    );
  const countdowns = readCountdowns(reader, grid, countdownLine, extras.size > 0);
  const order = readOrder(reader, grid, extras.get('order'));
  const [saved] = extras.get('random') ?? [];
  if (saved && !countdownLine && grid.cells.includes(PLANT)) {
    reader.warn('the save has no countdowns for its plants; every countdown starts at K', saved.line);
  }
  const seed = onlyNumber(reader, extras.get('seed'));
  return {
    grid,
    state: { turn, zombiesTerminated, plantsTerminated, countdowns, order },
    rules,
    seed,
    random: readRandom(reader, extras.get('random'), seed),
    warnings: reader.warnings,
  };
}
