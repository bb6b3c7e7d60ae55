import { whole } from '../../src/input/checks.js';
import { decodeText } from '../../src/input/decode-text.js';
import { messageOf } from '../../src/input/show.js';
import { seedOrDraw } from '../../src/random/seed.js';
import { CLASSIC_BOARD, MAX_BOARD_BYTES, MAX_SIDE, MIN_SIDE, parseBoard } from '../../src/wargame/board.js';
import type { ContestBoard } from '../../src/wargame/contest/contest.js';
import { generateBoard } from '../../src/wargame/generate-board.js';
import { icon } from '../player/board/art.js';
import { TERRAIN_ART } from '../player/shows/war/art.js';
import { button, bytesOf, chooseFile, download, el } from '../shared/dom.js';
import { Field } from '../shared/field.js';
import { numberBox, numberIn } from '../shared/number-box.js';
import { BoardGrid } from './board-grid.js';
import type { Store } from './store.js';

const MOST_UNDONE = 300;
const BRUSHES = { grass: '.', water: 'W', hills: 'H', swamp: 'S' } as const;

function resized(rows: readonly string[], width: number, height: number): string[] {
  const row = (y: number): string => (rows[y] ?? '').replace('B', '.').padEnd(width, '.').slice(0, width);
  return Array.from({ length: height }, (_, y) => (y === height - 1 ? `${row(y).slice(0, -1)}B` : row(y)));
}

/** Paints the board on which games are played and scored. */
export class BoardPane {
  readonly element: HTMLElement;
  /** Why the board breaks the rules, if it does. */
  fault = '';
  private readonly grid = new BoardGrid(() => this.changed());
  private readonly problem = el('p', { class: 'problem', role: 'alert' });
  private readonly sides = ['Width', 'Height'].map((label) => {
    const input = numberBox({ min: MIN_SIDE, max: MAX_SIDE });
    return { label, input, field: new Field(label, input) };
  });
  private readonly undoButton = button({ title: 'Take back the last change (Ctrl-Z)' }, () => this.undo(), 'Undo');
  private readonly save = button({}, () => download('my.board', `${this.text}\n`), 'Save board');

  constructor(
    private readonly store: Store,
    /** The assignment's boards. */
    private readonly given: readonly ContestBoard[],
    private readonly onChange: () => void,
  ) {
    const { grid, sides } = this;
    const brushes = Object.entries(BRUSHES).map(([name, letter]) => {
      const input = el('input', { type: 'radio', name: 'brush', ...(letter === grid.brush && { checked: '' }) });
      input.addEventListener('change', () => Object.assign(grid, { brush: letter }));
      return el('label', { class: 'row' }, input, icon(TERRAIN_ART[name as keyof typeof BRUSHES]), name);
    });
    for (const [nth, { label, input, field }] of sides.entries()) {
      const resize = (): void => {
        const [width, height] = this.size.with(nth, whole(label, numberIn(input), MIN_SIDE, MAX_SIDE));
        this.load(resized(grid.rows, width, height));
      };
      input.addEventListener('change', () => field.check(resize));
    }
    this.element = el(
      'div',
      { class: 'painter' },
      el(
        'div',
        { class: 'row' },
        ...sides.map(({ field }) => field.element),
        button({}, () => this.load(CLASSIC_BOARD.rows), 'Classic'),
        button({}, () => this.load(generateBoard(seedOrDraw(undefined), ...this.size).split('\n')), 'Random'),
        ...given.map(({ path = '', text }) => button({}, () => this.load(text.split('\n')), path)),
        this.undoButton,
        button({}, () => chooseFile((file) => this.open(file)), 'Open board…'),
        this.save,
      ),
      el('div', { class: 'row brushes', role: 'radiogroup', 'aria-label': 'Brush' }, ...brushes),
      el('div', { class: 'ground-room' }, grid.element),
      el(
        'div',
        { class: 'advice' },
        this.problem,
        el('p', { class: 'dim' }, 'Click or drag to paint. Or move with the arrow keys, and press G, W, H or S.'),
        given.length > 0 ? el('p', { class: 'dim' }, "Play uses this board. Score uses the assignment's.") : '',
      ),
    );
    this.element.addEventListener('keydown', ({ ctrlKey, metaKey, key, target }) => {
      if ((ctrlKey || metaKey) && key === 'z' && !(target as Element).matches('.number-box')) this.undo();
    });
    this.show((store.work.board ?? this.first).split('\n'));
  }

  get text(): string {
    return this.grid.rows.join('\n');
  }

  private get first(): string {
    return this.given[0]?.text ?? CLASSIC_BOARD.rows.join('\n');
  }

  private get size(): number[] {
    const { rows } = this.grid;
    return [rows[0].length, rows.length];
  }

  show(rows: readonly string[]): void {
    this.grid.rows = rows;
    for (const [nth, { input, field }] of this.sides.entries())
      field.check(() => Object.assign(input, { value: this.size[nth] }));
    this.check();
  }

  private load(rows: readonly string[]): void {
    this.show(rows);
    this.changed();
  }

  private undo(): void {
    const { earlierBoards = [] } = this.store.work;
    const board = earlierBoards.at(-1);
    if (board === undefined) return;
    this.store.save({ board, earlierBoards: earlierBoards.slice(0, -1) });
    this.show(board.split('\n'));
    this.onChange();
  }

  private async open(file: File): Promise<void> {
    try {
      this.load(parseBoard(decodeText(await bytesOf(file, 'a board file', MAX_BOARD_BYTES)), file.name).rows);
    } catch (error) {
      this.problem.textContent = messageOf(error);
    }
  }

  private changed(): void {
    const { board = this.first, earlierBoards = [] } = this.store.work;
    if (board !== this.text)
      this.store.save({ board: this.text, earlierBoards: [...earlierBoards, board].slice(-MOST_UNDONE) });
    this.check();
    this.onChange();
  }

  private check(): void {
    try {
      parseBoard(this.text);
      this.fault = '';
    } catch (error) {
      // There is no file yet, for a line and a column to point into.
      this.fault = messageOf(error).replace(/^.*?: /, '');
    }
    this.problem.textContent = this.fault;
    this.undoButton.ariaDisabled = String(!this.store.work.earlierBoards?.length);
    this.save.disabled = this.fault !== '';
    this.grid.blame(this.fault);
  }
}
