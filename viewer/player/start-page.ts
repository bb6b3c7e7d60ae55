import { chanceText } from '../../src/input/parse-chance.js';
import { messageOf } from '../../src/input/show.js';
import { DEFAULT_STRATEGY, strategies } from '../../src/wargame/strategies/index.js';
import { CHANCES, DEFAULT_RULES } from '../../src/zombies/settings.js';
import { button, el } from '../shared/dom.js';
import { icon } from './board/art.js';
import type { Recipe } from './recipe.js';
import { PIECE_ART } from './shows/war/art.js';
import { THING_ART } from './shows/zombies/art.js';

export interface StartActions {
  open(file: File): void;
  /** Throws if the recipe is wrong. */
  play(recipe: Recipe): Promise<void>;
}

function field(label: string, name: string, value = '', placeholder = ''): HTMLElement {
  return el(
    'label',
    {},
    el('span', {}, label),
    el('input', { name, value, placeholder, autocomplete: 'off', size: 4 }),
  );
}

/** What the viewer shows with no log: open one, or play a new game here. */
export function startPage(actions: StartActions, exits: readonly HTMLElement[], problem = ''): HTMLElement {
  const alert = el('p', { class: 'problem', role: 'alert' }, problem);
  const card = (title: (Node | string)[], label: string, game: string, ...fields: HTMLElement[]): HTMLElement => {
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
        const entries = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
        await actions.play(new URLSearchParams([['game', game], ...entries]));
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
    el('header', {}, el('h1', {}, 'Sandtable'), ...exits),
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
      'war',
      el('label', { class: 'broad' }, el('span', {}, 'Team B'), strategy),
      field('Seed', 'seed', '', 'any'),
    ),
    card(
      [icon(THING_ART.P), icon(THING_ART.Y), 'Zombies'],
      'Play zombies',
      'zombies',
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
