import { InputError } from '../../src/input/input-error.js';
import { parseNumber, parseParameter } from '../../src/input/parse-chance.js';
import { show } from '../../src/input/show.js';
import { el } from './dom.js';

export type Bounds = Partial<Record<'min' | 'max' | 'step', number>>;

/** The number that a box holds, or else its text, for a check to refuse. A comma is a decimal mark, if it can be nothing else. */
export function numberIn({ value }: { readonly value: string }): number | string {
  if (/[1-9]\d*,\d{3}\b/.test(value))
    throw new InputError(
      `${show(value)} could be read in two ways; write no comma for thousands, and a point for decimals`,
    );
  const number = parseParameter(value.trim().replace(',', '.').replace('−', '-'));
  return Number.isNaN(number) ? value : number;
}

/** A box for a number, which the arrow keys step. It holds text, because a browser's own box reads "1,5" as 15. */
export function numberBox({ min = -Infinity, max = Infinity, step = 1 }: Bounds = {}): HTMLInputElement {
  // A phone's keypad for numbers has no minus.
  const input = el('input', {
    role: 'spinbutton',
    class: 'number-box',
    autocomplete: 'off',
    inputmode: min >= 0 ? 'decimal' : 'text',
  });
  input.addEventListener('keydown', (event) => {
    const next = parseNumber(input.value) + step * ({ ArrowUp: 1, ArrowDown: -1 }[event.key] ?? Number.NaN);
    if (Number.isNaN(next)) return;
    event.preventDefault();
    const rounded = Number.isInteger(next) ? next : Number(next.toPrecision(14));
    input.value = String(Math.max(min, Math.min(max, rounded)));
    for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
  });
  return input;
}
