import { refuse, whole } from '../input/checks.js';
import { certaintyWarning, parseChance, parseNumber } from '../input/parse-chance.js';
import { warn } from './terminal.js';

/** A flag's text as a whole number in a range. */
export function wholeFlag(flag: string, text: string, min?: number, max?: number): number {
  const value = /^[+-]?\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
  return whole(flag, Number.isSafeInteger(value) ? value + 0 : text, min, max);
}

export function seedFlag(text: string | undefined): number | undefined {
  return text === undefined ? undefined : wholeFlag('--seed', text);
}

export function timeoutFlag(text: string): number {
  const seconds = parseNumber(text.replace(/s$/, ''));
  return seconds >= 0.1 && seconds <= 1e7 ? seconds : refuse('--timeout', 'a number of seconds, 0.1 or more', text);
}

export function chanceFlag(flag: string, text: string): number {
  const warning = certaintyWarning(flag, text);
  if (warning) warn(warning);
  return parseChance(flag, text);
}

/** A list of names, with commas or, as PowerShell hands it over, with spaces. */
export function namesFlag(text: string | undefined): string[] | undefined {
  return text?.trim().split(text.includes(',') ? /\s*,\s*/ : /\s+/);
}
