import { InputError } from '../input/input-error.js';
import { show } from '../input/show.js';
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

export function parseStart(text: string, name = 'start'): NonNullable<ZombieOptions['start']> {
  const start = { Z: 0, Y: 0, R: 0 };
  for (const part of text.split(/,|(?<=[ZYR])\s+(?=\w)/i)) {
    const match = /^\s*(\d{0,9})\s*([ZYR])\s*$/i.exec(part);
    if (!match) throw new InputError(`${name} must list zombies, such as 3Z,3Y or 1R, not ${show(text)}`);
    start[match[2].toUpperCase() as keyof typeof start] += Number(match[1] || 1);
  }
  return start;
}
