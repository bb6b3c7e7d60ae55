import { styleText } from 'node:util';
import { grouped } from '../input/show.js';
import type { ZombieResult } from '../zombies/state.js';
import { zombieHeadline } from '../zombies/verdict.js';

type Style = Parameters<typeof styleText>[0];

const STYLES: Readonly<Record<string, Style>> = {
  '#': 'gray',
  G: ['bold', 'yellow'],
  O: 'gray',
  P: ['bold', 'green'],
  Z: ['bold', 'red'],
  Y: ['bold', 'magenta'],
  R: ['bold', 'cyan'],
};

/** A map in a frame, with blanks for empty cells. It is in colour only on a terminal that wants that. */
export function drawMap(lines: readonly string[], room = process.stdout.columns ?? 80): string {
  const coloured = process.stdout.isTTY && process.stdout.hasColors() && !process.env.NO_COLOR;
  const paint = (symbol: string): string =>
    coloured && symbol !== ' ' ? styleText(STYLES[symbol] ?? ['bold', 'blue'], symbol) : symbol;
  const columns = lines[0].length;
  const gap = 2 * columns + 3 <= room ? ' ' : '';
  const edge = `+${'-'.repeat(gap ? 2 * columns + 1 : columns)}+`;
  const rows = lines.map((line) => ['|', ...Array.from(line.replaceAll('.', ' '), paint), '|'].join(gap));
  return [edge, ...rows, edge].join('\n');
}

export function counters(result: ZombieResult): string {
  return [
    `Turn ${grouped(result.turns)}`,
    `Zombies terminated ${grouped(result.zombiesTerminated)}`,
    `Plants terminated ${grouped(result.plantsTerminated)}`,
  ].join('   ');
}

export function zombieSummary(result: ZombieResult): string {
  return [drawMap(result.map), counters(result), `${zombieHeadline(result)}.`, `Seed ${result.seed}`].join('\n');
}
