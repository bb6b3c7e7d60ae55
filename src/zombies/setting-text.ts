import { onlyKeys, whole } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
import { type Looks, newLetters } from './kinds.js';
import { checkSize } from './settings.js';
import type { ZombieOptions } from './zombie-game.js';

export function parseSize(text: string, name = 'size'): { rows: number; columns: number } {
  const match = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text);
  if (!match) throw new InputError(`${name} must be rows x columns, such as 6x12, not ${show(text)}`);
  const [rows, columns] = [Number(match[1]), Number(match[2])];
  try {
    checkSize(rows, columns);
  } catch {
    throw new InputError(`${name} must be from 1x4 to 1000x1000, not ${show(text)}`);
  }
  return { rows, columns };
}

export function parseStart(text: string, name = 'start'): Record<string, number> {
  const start: Record<string, number> = { Z: 0, Y: 0, R: 0 };
  for (const part of text.split(/,|(?<=[A-Z])\s+(?=\w)/i)) {
    const match = /^\s*(\d{0,9})\s*([A-Z])\s*$/i.exec(part);
    if (!match) throw new InputError(`${name} must list zombies, such as 3Z,3Y or 1R, not ${show(text)}`);
    const letter = match[2].toUpperCase();
    start[letter] = (start[letter] ?? 0) + Number(match[1] || 1);
  }
  return start;
}

/** Checks the zombies to start with, and gives their counts in the order of spawning. */
export function startCounts(start: ZombieOptions['start'] = {}, looks: Looks = {}): [letter: string, count: number][] {
  const letters = [...'ZYR', ...newLetters(looks).filter((letter) => looks[letter].role === 'zombie')];
  onlyKeys('start', start, letters);
  return letters.map((letter) => [letter, whole(`start: ${letter}`, start[letter] ?? 0, 0)]);
}
