import { counted } from '../../src/input/show.js';
import type { SetWork } from '../../src/wargame/contest/studio-content.js';
import { CLASSIC, parseRules, type Rulebook } from '../../src/wargame/rulebook.js';
import { type CrossingTime, KINDS } from '../../src/wargame/rules.js';
import { roleOf } from '../../src/wargame/team-a.js';
import { meanOf } from '../../src/wargame/terrain.js';
import { el } from '../shared/dom.js';
import { table } from '../shared/table.js';
import { type Member, ORDERS, TYPES } from './api.js';

const GOAL =
  "You are Team B, in blue. Get any piece into base A, at 1@1 in the north-west, before Team A gets one into yours. Your decide method is asked for each piece's order at the start, and whenever a piece arrives in a cell or is hit. An error or an illegal order forfeits the game.";
const MOVING =
  'A move takes a random time, which depends on the cell that is being left. Until it arrives, a piece can be hit where it was. A hold or a shot only pauses the crossing.';
const COMBAT =
  'Shots go along a row or a column, over everything. One hit removes a piece. No other shots than these can hit.';
const ROLES = {
  guard: 'These guard base A, with the soldiers beside it',
  group: 'These go together along the top and the right edge, and fire near your base',
  runner: 'These run down the left edge and along the bottom, and never fire',
};
const KEYS =
  'Ctrl-Enter plays, and Ctrl-Shift-Enter scores (on a Mac, with Cmd). Ctrl-Space offers completions, Ctrl-] and Ctrl-[ indent, and Tab leaves the editor. What console.log prints in Play appears under the code.';

function timeText(time: CrossingTime): string {
  if ('mean' in time) return `${meanOf(time).toFixed(1)} on average`;
  return time.min === time.max ? `${time.min}` : `${time.min} to ${time.max}`;
}

function crossings({ rules }: Rulebook): string[][] {
  return Object.entries(rules.crossing).map(([terrain, { soldier, tank }]) => [
    terrain,
    timeText(soldier),
    terrain === 'water' ? 'cannot enter' : timeText(tank),
  ]);
}

/** A row for each stretch of distances with one chance. */
function shots(book: Rulebook): string[][] {
  const pairs = KINDS.flatMap((shooter) => KINDS.map((target) => [shooter, target] as const));
  return pairs.flatMap(([shooter, target]) => {
    const chanceAt = (cells: number): number => (cells < 0 ? 0 : book.hitChance(shooter, target, cells, 0));
    const rows: string[][] = [];
    for (let [from, to] = [0, 0]; to <= book.rules.ranges[shooter].max; to++) {
      const chance = chanceAt(to);
      if (chance !== chanceAt(to - 1)) from = to;
      if (chance === 0 || chance === chanceAt(to + 1)) continue;
      const odds =
        Number.isInteger(1 / chance) && chance < 1 ? `1/${1 / chance}` : `${Number((100 * chance).toPrecision(4))}%`;
      rows.push([`${shooter} at ${target}`, from === to ? `${to}` : `${from} to ${to}`, odds]);
    }
    return rows;
  });
}

function plan({ roster, rules }: Rulebook): string {
  const sentences = Object.entries(ROLES).flatMap(([role, words]) => {
    const pieces = roster.filter((piece) => piece.team === 'A' && roleOf(piece, rules.army) === role);
    return pieces.length > 0 ? [`${words}: ${pieces.map(({ kind, number }) => `${kind} ${number}`).join(', ')}.`] : [];
  });
  return sentences.join(' ');
}

function reference(title: string, members: readonly Member[] = []): HTMLElement[] {
  const entries = members.map(({ name, signature, doc }) =>
    el('p', {}, el('code', {}, el('b', {}, name), signature), doc && el('span', { class: 'dim' }, ` ${doc}`)),
  );
  return [el('h2', {}, title), ...entries];
}

/** What a student needs who has nothing but this page. */
export function rulesPane({ rules, against, noBundled }: SetWork): HTMLElement {
  const book = rules?.text ? parseRules(rules.text) : CLASSIC;
  const { army, reloading, sight } = book.rules;
  const hidden = `You see only the enemies that are within ${counted(sight ?? 0, 'step')} of one of your living pieces. The others are in no list, you cannot aim at them, and you are not asked when they move. An enemy that leaves your sight stays as you last saw it.`;
  const part = (title: string, text: string): HTMLElement[] => [el('h2', {}, title), el('p', {}, text)];
  return el(
    'div',
    { class: 'stack rules', tabindex: 0 },
    ...part(
      'The game',
      `${GOAL} Each team has ${counted(army.tanks, 'tank')} and ${counted(army.soldiers, 'soldier')}.`,
    ),
    ...(sight === null ? [] : part('Sight', hidden)),
    ...part('Moving', MOVING),
    table(['Leaving', 'Soldier', 'Tank'], crossings(book)),
    ...part(
      'Combat',
      `${COMBAT} After a shot, a soldier reloads for ${reloading.soldier} and a tank for ${reloading.tank}.`,
    ),
    table(['Shot', 'Distance', 'Chance'], shots(book)),
    ...(against ? part('Your opponent', `Team A is played by ${against.name}.`) : part("Team A's plan", plan(book))),
    ...(noBundled ? part('Your own work', 'This assignment withholds the bundled strategies.') : []),
    ...reference('Orders', ORDERS),
    ...reference('Piece', TYPES.get('Piece')),
    ...reference('Field', TYPES.get('Field')),
    ...part('Keys', KEYS),
  );
}
