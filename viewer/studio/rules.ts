import { el } from '../shared/dom.js';
import { table } from '../shared/table.js';
import { type Member, ORDERS, TYPES } from './api.js';

const GOAL =
  "You are Team B, in blue. Get any piece into base A, at 1@1 in the north-west, before Team A gets one into yours. Each team has three tanks and five soldiers. Your decide method is asked for each piece's order at the start, and whenever a piece arrives in a cell or is hit. An error or an illegal order forfeits the game.";
const MOVING =
  'A move takes a random time, which depends on the cell that is being left. Until it arrives, a piece can be hit where it was. A hold or a shot only pauses the crossing.';
const CROSSINGS = [
  ['base', '1', '1'],
  ['grass', '1 to 5', '1 to 3'],
  ['water', '10 to 15', 'cannot enter'],
  ['hills', '11.7 on average', '11.7 on average'],
  ['swamp', '9.0 on average', '9.0 on average'],
];
const COMBAT =
  'Shots go along a row or a column, over everything. One hit removes a piece, and the shooter then reloads for 1. No other shots than these can hit.';
const SHOTS = [
  ['soldier at soldier', '0', '1/2'],
  ['soldier at soldier', '1', '1/3'],
  ['tank at soldier', '1 or 2', '1/5'],
  ['tank at tank', '1 or 2', '1/3'],
];
const PLAN =
  'Tank 1 guards base A, with soldiers 1 and 2 beside it. Tank 2 and soldiers 3 and 4 go together along the top and the right edge, and fire near your base. Tank 3 and soldier 5 run down the left edge and along the bottom, and never fire.';
const KEYS =
  'Ctrl-Enter plays, and Ctrl-Shift-Enter scores (on a Mac, with Cmd). Ctrl-Space offers completions, Ctrl-] and Ctrl-[ indent, and Tab leaves the editor. What console.log prints in Play appears under the code.';

function reference(title: string, members: readonly Member[] = []): HTMLElement[] {
  const entries = members.map(({ name, signature, doc }) =>
    el('p', {}, el('code', {}, el('b', {}, name), signature), doc && el('span', { class: 'dim' }, ` ${doc}`)),
  );
  return [el('h2', {}, title), ...entries];
}

/** What a student needs who has nothing but this page. */
export function rulesPane(): HTMLElement {
  const part = (title: string, text: string): HTMLElement[] => [el('h2', {}, title), el('p', {}, text)];
  return el(
    'div',
    { class: 'stack rules', tabindex: 0 },
    ...part('The game', GOAL),
    ...part('Moving', MOVING),
    table(['Leaving', 'Soldier', 'Tank'], CROSSINGS),
    ...part('Combat', COMBAT),
    table(['Shot', 'Distance', 'Chance'], SHOTS),
    ...part("Team A's plan", PLAN),
    ...reference('Orders', ORDERS),
    ...reference('Piece', TYPES.get('Piece')),
    ...reference('Field', TYPES.get('Field')),
    ...part('Keys', KEYS),
  );
}
