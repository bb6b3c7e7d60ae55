import { counted } from '../../../../src/input/show.js';
import { cellName } from '../../../../src/wargame/geometry.js';
import type { ReplayedPiece, WarState } from '../../../../src/wargame/replay.js';
import type { Identity } from '../../../../src/wargame/roster.js';
import type { Cell, Team } from '../../../../src/wargame/strategy.js';
import { button, el, oneTabStop, setText } from '../../../shared/dom.js';
import { icon } from '../../board/art.js';
import { PIECE_ART, pathColour } from './art.js';
import type { Fall } from './falls.js';

const fallText = ({ time, by, from }: Fall): string => `fell at ${time.toFixed(2)} to ${by}, firing from ${from}`;

function activity(piece: ReplayedPiece): string {
  if (!piece.alive) return 'fell';
  if (piece.reloadingSince !== null) return 'reloading';
  return piece.crossing && piece.crossing.due !== null ? `going ${piece.crossing.direction}` : 'holding';
}

function teamReport({ teams, result }: WarState, team: Team): string {
  const { shots, hits } = teams[team];
  const ending = result?.winner === null ? 'did not win (stalemate)' : result?.winner === team ? 'won' : 'lost';
  return `Team ${team}: ${counted(shots, 'shot')}, ${counted(hits, 'hit')}, ${result ? ending : 'has not won yet'}`;
}

/** Lists the pieces in the selected cell, or all of them. Its rows last all game, so they keep the focus. */
export class Inspector {
  readonly element: HTMLElement;
  private readonly heading = el('b');
  private readonly report = el('p', { class: 'report' });
  private readonly all: HTMLElement;
  private readonly rows: { row: HTMLElement; shots: HTMLElement; doing: HTMLElement; fate: HTMLElement }[];

  constructor(
    roster: readonly Identity[],
    private readonly falls: ReadonlyMap<string, Fall>,
    onPiece: (id: string) => void,
    onAll: () => void,
  ) {
    this.rows = roster.map(({ id, team, kind }, index) => {
      const [shots, doing] = [el('span', { class: 'number' }), el('span', { class: 'extra dim' })];
      const attributes = { class: 'piece', tabindex: -1, style: `--path: ${pathColour(index, roster.length / 2)}` };
      const row = button(
        attributes,
        () => onPiece(id),
        icon(PIECE_ART[team][kind]),
        el('span', {}, id),
        ' ',
        doing,
        ' ',
        shots,
      );
      return { row, shots, doing, fate: el('p', { class: 'fate dim' }) };
    });
    this.all = button({ class: 'link', 'aria-label': 'Show all pieces' }, onAll, 'all');
    const list = el(
      'div',
      { class: 'pieces', role: 'group', 'aria-label': 'The pieces' },
      ...this.rows.flatMap(({ row, fate }) => [row, fate]),
    );
    oneTabStop(list);
    this.element = el(
      'div',
      { class: 'inspector' },
      el('p', { class: 'heading' }, this.heading, this.all),
      this.report,
      list,
    );
  }

  draw(state: WarState, cell: Cell | null, singled: string | null, hidden: ReadonlySet<string>): void {
    const here = (piece: ReplayedPiece): boolean => cell === null || (piece.x === cell.x && piece.y === cell.y);
    const terrain = cell && state.board.terrain(cell.x, cell.y);
    const base = terrain === 'base' ? (cell?.x === 1 ? 'A' : 'B') : null;
    const present = state.pieces.filter((piece) => here(piece) && !hidden.has(piece.id));
    const empty = present.some(({ alive }) => alive)
      ? ''
      : present.length > 0
        ? `, ${present.length} fallen`
        : ', empty';
    setText(this.heading, cell ? `${cellName(cell)} ${base ? `base ${base}` : terrain}${empty}` : 'All pieces');
    setText(this.report, base ? teamReport(state, base) : cell || singled ? '' : 'Click a cell or a piece.');
    this.all.hidden = cell === null;
    state.pieces.forEach((piece, index) => {
      const { row, shots, doing, fate } = this.rows[index];
      row.hidden = !here(piece) || hidden.has(piece.id);
      row.ariaPressed = String(piece.id === singled);
      row.classList.toggle('fallen', !piece.alive);
      const fall = piece.alive ? undefined : this.falls.get(piece.id);
      fate.hidden = row.hidden || !fall || (cell === null && piece.id !== singled);
      row.title = fall ? `It ${fallText(fall)}` : 'Single out its path';
      setText(fate, fall ? fallText(fall) : '');
      setText(shots, counted(piece.shots, 'shot'));
      const words = fall && fate.hidden ? `fell at ${fall.time.toFixed(2)}` : activity(piece);
      setText(doing, cell ? words : `${cellName(piece)} ${words}`);
    });
  }
}
