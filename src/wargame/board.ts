import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { byteSize, show } from '../input/show.js';
import { linesOf } from '../input/text.js';
import { cellName } from './geometry.js';
import { CLASSIC, parseRules, type Rulebook } from './rulebook.js';
import type { CrossingTime, WarRules } from './rules.js';
import type { Cell, PieceKind, Team, Terrain } from './strategy.js';

export const MIN_SIDE = 4;
export const MAX_SIDE = 64;
export const MAX_BOARD_BYTES = 64 * 1024;

const TERRAIN: Readonly<Record<string, Terrain>> = {
  '.': 'grass',
  W: 'water',
  H: 'hills',
  S: 'swamp',
  A: 'base',
  B: 'base',
};

/** The terrain, and the rules that hold on it. It never changes, so any number of games can share one. */
export class Board {
  readonly width: number;
  readonly height: number;
  readonly bases: Readonly<Record<Team, Cell>>;
  /** Row by row; see `index`. */
  readonly cells: readonly Terrain[];
  private readonly crossings: readonly WarRules['crossing'][Terrain][];

  /** `rows` are checked, and use `.` for grass. */
  constructor(
    readonly rows: readonly string[],
    readonly book: Rulebook = CLASSIC,
  ) {
    this.width = rows[0].length;
    this.height = rows.length;
    this.bases = { A: Object.freeze({ x: 1, y: 1 }), B: Object.freeze({ x: this.width, y: this.height }) };
    this.cells = Array.from(rows.join(''), (letter) => TERRAIN[letter]);
    this.crossings = this.cells.map((terrain) => book.rules.crossing[terrain]);
  }

  /** The board as seen from the other base. */
  turned(): Board {
    const rows = this.rows.map((row) => [...row].reverse().join('')).reverse();
    return new Board(
      rows.map((row) => row.replace(/[AB]/, (base) => (base === 'A' ? 'B' : 'A'))),
      this.book,
    );
  }

  /** The same terrain under other rules. */
  under(book: Rulebook): Board {
    return book.text === this.book.text ? this : new Board(this.rows, book);
  }

  /** The text from which `sharedBoard` makes it again. */
  get key(): string {
    return boardKey(this.rows.join('\n'), this.book.text);
  }

  has(x: number, y: number): boolean {
    return x >= 1 && x <= this.width && y >= 1 && y <= this.height && Number.isInteger(x) && Number.isInteger(y);
  }

  index(x: number, y: number): number {
    return (y - 1) * this.width + x - 1;
  }

  terrain(x: number, y: number): Terrain {
    return this.cells[this.index(x, y)];
  }

  /** The rule for the time to leave a cell. */
  crossing(kind: PieceKind, x: number, y: number): CrossingTime {
    const times = this.crossings[this.index(x, y)];
    return kind === 'tank' ? times.tank : times.soldier;
  }

  admits(kind: PieceKind, x: number, y: number): boolean {
    return this.has(x, y) && (kind !== 'tank' || this.terrain(x, y) !== 'water');
  }
}

/** What is wrong with a letter at a cell, if anything. */
function fault(letter: string, cell: Cell, width: number, height: number): string | null {
  const { x, y } = cell;
  const at = cellName(cell);
  const base = x === 1 && y === 1 ? 'A' : x === width && y === height ? 'B' : null;
  if (base !== null) return letter === base ? null : `cell ${at} must be base ${base}, not ${show(letter)}`;
  if (letter === 'A') return `base A is at ${at}, but belongs in the top-left cell only`;
  if (letter === 'B') return `base B is at ${at}, but belongs in the bottom-right cell only`;
  if (letter === 'W' && (x === 1 || y === 1 || x === width || y === height)) {
    return `cell ${at} is water, but Team A's tanks drive along the border`;
  }
  return null;
}

/** Reads the text of a board file. Case, line ends and blank space around the rows do not matter. */
export function parseBoard(text: string, file = 'board'): Board {
  if (typeof text !== 'string') refuse('board', 'the text of a board file', text);
  if (text.length > MAX_BOARD_BYTES)
    throw new InputError(`a board file is at most ${byteSize(MAX_BOARD_BYTES)}`, { file });
  const lines = linesOf(text);
  const first = lines.findIndex((line) => line.trim() !== '');
  if (first < 0) throw new InputError('the board is empty', { file });
  const content = lines.slice(first, lines.findLastIndex((line) => line.trim() !== '') + 1);
  const refuseAt = (message: string, row: number, column?: number): never => {
    const indent = content[row].length - content[row].trimStart().length;
    throw new InputError(message, { file, line: first + row + 1, column: column && column + indent });
  };

  const rows = content.map((line, row) =>
    Array.from(line.trim(), (typed, column) => {
      const letter = /^[a-z]$/.test(typed) ? typed.toUpperCase().replace('G', '.') : typed.replace('G', '.');
      if (Object.hasOwn(TERRAIN, letter)) return letter;
      const known = '. or G (grass), W (water), H (hills), S (swamp), A and B (the bases)';
      return refuseAt(`unknown letter ${show(typed)}; a board has ${known}`, row, column + 1);
    }).join(''),
  );
  // The commonest length is taken as the width, so that the odd row is blamed even when it comes first.
  const sharing = (length: number): number => rows.slice(0, MAX_SIDE).filter((row) => row.length === length).length;
  const [{ length: width }] = rows.slice(0, MAX_SIDE).sort((a, b) => sharing(b.length) - sharing(a.length));
  const height = rows.length;
  const ragged = rows.findIndex((row) => row.length !== width);
  if (ragged >= 0) refuseAt(`this row has ${rows[ragged].length} cells, but the others have ${width}`, ragged);
  if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > MAX_SIDE) {
    const sides = `each side must be ${MIN_SIDE} to ${MAX_SIDE} cells`;
    throw new InputError(`the board is ${width} wide and ${height} high, but ${sides}`, { file });
  }
  for (let y = 1; y <= height; y++) {
    for (let x = 1; x <= width; x++) {
      const message = fault(rows[y - 1][x - 1], { x, y }, width, height);
      if (message !== null) refuseAt(message, y - 1, x);
    }
  }
  return new Board(rows);
}

export const CLASSIC_BOARD = new Board([
  'A...H...',
  '...WW.S.',
  '.H.WW...',
  'S.....H.',
  '.H.S..H.',
  '..WW...S',
  '.SWW.H..',
  '....H..B',
]);

const shared = new Map<string, Board>();
const MOST_SHARED = 200;

export const boardKey = (text: string, rules = ''): string => (rules === '' ? text : `${text}|${rules}`);

/** The board of a key. Routes are remembered for each board, so games on one text should share it. */
export function sharedBoard(key: string): Board {
  if (shared.size > MOST_SHARED) shared.clear();
  const [text, rules] = key.split('|');
  const board = shared.get(key) ?? parseBoard(text).under(rules === undefined ? CLASSIC : parseRules(rules));
  shared.set(key, board);
  return board;
}
