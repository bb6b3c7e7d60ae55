import { Board } from '../../src/wargame/board.js';
import { cellName } from '../../src/wargame/geometry.js';
import { render } from '../player/board/art.js';
import { BASE_ART, TERRAIN_ART } from '../player/shows/war/art.js';
import { el } from '../shared/dom.js';

const STEPS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const TYPED: Readonly<Record<string, string>> = { g: '.', w: 'W', h: 'H', s: 'S' };

/** The cells of a board, to paint by pointer or by keys. It is one stop for Tab. */
export class BoardGrid {
  readonly element = el('div', { class: 'ground', role: 'group', 'aria-label': 'Cells' });
  /** The letter that a click paints. */
  brush = 'H';
  private letters: string[] = [];
  private cells: HTMLElement[] = [];
  private width = 0;

  constructor(private readonly onChange: () => void) {
    const { element } = this;
    for (const [name, art] of Object.entries({ ...TERRAIN_ART, ...BASE_ART }))
      element.style.setProperty(`--${name}`, `url(${render(art, 128).toDataURL()})`);
    const indexOf = (target: unknown): number => this.cells.indexOf(target as HTMLElement);
    const drag = ({ buttons, clientX, clientY }: PointerEvent): unknown =>
      buttons === 1 && this.paint(indexOf(document.elementFromPoint(clientX, clientY)), this.brush);
    element.addEventListener('pointerdown', drag);
    element.addEventListener('pointermove', drag);
    element.addEventListener('click', ({ target }) => this.paint(indexOf(target), this.brush));
    element.addEventListener('keydown', (event) => this.key(event, indexOf(event.target)));
    element.addEventListener('focusin', ({ target }) => {
      for (const cell of this.cells) cell.tabIndex = cell === target ? 0 : -1;
    });
  }

  get rows(): string[] {
    return this.letters.join('').match(new RegExp(`.{${this.width}}`, 'g')) ?? [];
  }

  set rows(rows: readonly string[]) {
    this.width = rows[0].length;
    this.letters = [...rows.join('')];
    this.cells = this.letters.map((_, nth) => el('button', { type: 'button', tabindex: nth === 1 ? 0 : -1 }));
    for (const nth of this.cells.keys()) this.draw(nth);
    this.element.style.setProperty('--width', String(this.width));
    this.element.style.setProperty('--height', String(rows.length));
    this.element.replaceChildren(...this.cells);
  }

  /** Stresses the cell that a message names, and no other. */
  blame(message: string): void {
    const [name] = /\d+@\d+/.exec(message) ?? [];
    for (const cell of this.cells) cell.classList.toggle('blamed', cell.dataset.cell === name);
  }

  private draw(nth: number): void {
    const [cell, letter] = [this.cells[nth], this.letters[nth]];
    const [terrain] = new Board([letter]).cells;
    cell.dataset.cell = cellName({ x: (nth % this.width) + 1, y: Math.floor(nth / this.width) + 1 });
    cell.title = `${cell.dataset.cell} ${terrain}`;
    cell.style.backgroundImage = `var(--${terrain === 'base' ? letter : terrain})`;
  }

  private paint(nth: number, letter: string): void {
    if (nth < 1 || nth === this.letters.length - 1 || this.letters[nth] === letter) return;
    this.letters[nth] = letter;
    this.draw(nth);
    this.onChange();
  }

  private key(event: KeyboardEvent, nth: number): void {
    const [step, letter] = [STEPS[event.key], TYPED[event.key.toLowerCase()]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || letter)) return;
    event.preventDefault();
    if (letter) this.paint(nth, letter);
    else if ((nth % this.width) + step[0] >= 0 && (nth % this.width) + step[0] < this.width)
      this.cells[nth + step[0] + step[1] * this.width]?.focus();
  }
}
