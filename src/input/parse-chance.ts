import { InputError } from './input-error.js';
import { show } from './show.js';

const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:e([+-]?\d+))?\s*(%?)$/i;

/** A decimal number, or a percentage; NaN for any other text. */
export function parseNumber(text: string): number {
  const match = NUMBER.exec(text.trim());
  // Moving the exponent keeps 7% exactly 0.07, which dividing by 100 does not do for every number.
  return match ? Number(`${match[1]}e${Number(match[2] ?? 0) - (match[3] ? 2 : 0)}`) : Number.NaN;
}

/** `parseNumber` for a parameter, which can be infinite if that is spelt out. */
export function parseParameter(text: string): number {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  const number = parseNumber(text);
  return Number.isFinite(number) ? number : Number.NaN;
}

/** A chance, written as `0.02` or `2%`. */
export function parseChance(name: string, text: string): number {
  const value = parseNumber(text);
  if (value >= 0 && value <= 1) return value;
  const hint = value > 1 && value <= 100 && !text.includes('%') ? `; did you mean ${text.trim()}%?` : '';
  throw new InputError(`${name} must be a chance from 0 to 1, or from 0% to 100%, not ${show(text)}${hint}`);
}

/** A warning for a bare 1, which is certainty but is often meant as 1%. */
export function certaintyWarning(name: string, text: string): string | null {
  return text.trim() === '1' ? `${name} 1 means certainty (100%); write 1% for one in a hundred` : null;
}

/** A chance as a percentage that `parseChance` reads back exactly. */
export function chanceText(chance: number): string {
  const [digits, exponent] = chance.toExponential().split('e');
  const text = `${Number(`${digits}e${Number(exponent) + 2}`)}%`;
  return parseNumber(text) === chance ? text : String(chance);
}
