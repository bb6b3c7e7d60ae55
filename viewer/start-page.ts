import type { AnyLog } from '../src/catalogue.js';
import { whole } from '../src/input/checks.js';
import { chanceText, parseChance, parseNumber } from '../src/input/parse-chance.js';
import { messageOf } from '../src/input/show.js';
import { DEFAULT_STRATEGY, strategies } from '../src/wargame/strategies/index.js';
import { WarGame } from '../src/wargame/war-game.js';
import { CHANCES, DEFAULT_RULES } from '../src/zombies/settings.js';
import { ZombieGame } from '../src/zombies/zombie-game.js';
import { icon } from './board/art.js';
import { button, el } from './dom.js';
import { PIECE_ART } from './shows/war/art.js';
import { THING_ART } from './shows/zombies/art.js';

export interface StartActions {
  open(file: File): void;
  show(log: AnyLog): void;
}

function field(label: string, name: string, value = '', placeholder = ''): HTMLElement {
  return el(
    'label',
    {},
    el('span', {}, label),
    el('input', { name, value, placeholder, autocomplete: 'off', size: 4 }),
  );
}

/** A whole number from a form; undefined if the field is blank. */
function wholeField(data: FormData, name: string): number | undefined {
  const text = String(data.get(name)).trim();
  return text === '' ? undefined : whole(name, Number.isNaN(parseNumber(text)) ? text : parseNumber(text));
}

function playWar(data: FormData): AnyLog {
  const teamB = strategies[data.get('strategy') as keyof typeof strategies];
  return WarGame.begin({ teamB, seed: wholeField(data, 'seed') }).log;
}

/** Plays in slices, so that the page stays alive during a large game. */
async function playZombies(data: FormData, form: HTMLElement): Promise<AnyLog> {
  const numbers = ['rows', 'columns', 'blocks', 'k', 'seed'].map((name) => [name, wholeField(data, name)]);
  const chances = CHANCES.map((name) => [name, parseChance(name.toUpperCase(), String(data.get(name)))]);
  const game = new ZombieGame({
    ...Object.fromEntries([...numbers, ...chances]),
    cautious: data.has('cautious'),
    record: true,
  });
  while (game.winner === null && form.isConnected) {
    for (const until = performance.now() + 50; performance.now() < until && game.step(); );
    await new Promise((resolve) => setTimeout(resolve));
  }
  return game.log();
}

/** What the viewer shows with no log: open one, or play a new game here. */
export function startPage(actions: StartActions, quit: HTMLElement, problem = ''): HTMLElement {
  const alert = el('p', { class: 'problem', role: 'alert' }, problem);
  const card = (
    title: (Node | string)[],
    label: string,
    play: typeof playZombies | typeof playWar,
    ...fields: HTMLElement[]
  ): HTMLElement => {
    const submit = el('button', { class: 'primary' }, label);
    const form = el(
      'form',
      { class: 'card' },
      el('h2', {}, ...title),
      el('div', { class: 'fields' }, ...fields),
      submit,
    );
    form.addEventListener('submit', async (event) => {
      event.preventDefault();
      submit.disabled = true;
      try {
        const log = await play(new FormData(form), form);
        if (form.isConnected) actions.show(log);
      } catch (error) {
        alert.textContent = messageOf(error);
      }
      submit.disabled = false;
    });
    return form;
  };

  const picker = el('input', { type: 'file', hidden: '' });
  picker.addEventListener('change', () => picker.files?.[0] && actions.open(picker.files[0]));
  const strategy = el('select', { name: 'strategy' }, ...Object.keys(strategies).map((name) => el('option', {}, name)));
  strategy.value = DEFAULT_STRATEGY;
  return el(
    'main',
    { class: 'start' },
    el('header', {}, el('h1', {}, 'Sandtable'), quit),
    alert,
    el(
      'div',
      { class: 'card drop' },
      button({}, () => picker.click(), 'Open a log'),
      ' or drop one anywhere on this page',
      picker,
    ),
    card(
      [icon(PIECE_ART.A.tank), icon(PIECE_ART.B.tank), 'War game'],
      'Play a war game',
      playWar,
      el('label', { class: 'broad' }, el('span', {}, 'Team B'), strategy),
      field('Seed', 'seed', '', 'any'),
    ),
    card(
      [icon(THING_ART.P), icon(THING_ART.Y), 'Zombies'],
      'Play zombies',
      playZombies,
      field('Rows', 'rows', '6'),
      field('Columns', 'columns', '12'),
      field('Blocks', 'blocks', '10'),
      field('K', 'k', String(DEFAULT_RULES.k)),
      field('Seed', 'seed', '', 'any'),
      ...CHANCES.map((name) => field(name.toUpperCase(), name, chanceText(DEFAULT_RULES[name]))),
      el('label', {}, el('span', {}, 'Cautious'), el('input', { type: 'checkbox', name: 'cautious' })),
    ),
  );
}
