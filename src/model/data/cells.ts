import { parseNumber } from '../../input/parse-chance.js';

export type Mark = '.' | ',';

function pattern(decimal: string, group: string): RegExp {
  const whole = `\\d+|[1-9]\\d{0,2}(?<group>[${group}'’ \u00a0\u202f])\\d{3}(?:\\k<group>\\d{3})*`;
  return new RegExp(`^[+−-]?(?:(?:${whole})(?:[${decimal}]\\d*)?|[${decimal}]\\d+)(?:e[+-]?\\d+)?\\s?%?$`, 'i');
}

const PATTERNS = { '.': pattern('.', ','), ',': pattern(',', '.') };
const PLAIN = /^-?\d+(\.\d+)?$/;
const MISSING =
  /^(#?n\/?a|n\.a\.|nan|nat|null|none|\\N|[-–—?.]+|#(div\/0!|value!|ref!|num!|name\?|null!|spill!|calc!|wert!|nv))$/i;
const CLOCK = /^(-?)(\d+):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?(?:\s?([ap])\.?m\.?)?$/i;

/** Whether a cell is a number if `mark` is the decimal mark, and the other one groups thousands. */
export function isNumber(cell: string, mark: Mark): boolean {
  return PATTERNS[mark].test(cell);
}

export function numberIn(cell: string, mark: Mark): number {
  if (mark === '.' && PLAIN.test(cell)) return Number(cell) + 0;
  const bare = cell.replace(mark === '.' ? /[,'’\s]/g : /[.'’\s]/g, '');
  return parseNumber(bare.replace(',', '.').replace('−', '-')) + 0;
}

/** The seconds of h:mm:ss, of a time with AM or PM, or of m:ss.0. A bare 3:25 is h:mm, unless it is `inMinutes`. Null for any other cell. */
export function secondsIn(cell: string, inMinutes = false): number | null {
  const [, sign, first, second, third, fraction, half] = CLOCK.exec(cell) ?? [];
  if (first === undefined || (half && (sign || Number(first) > 12))) return null;
  const lead = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  const isShort = !third && !half && (inMinutes || fraction);
  const whole = isShort ? 60 * lead + Number(second) : 3600 * lead + 60 * Number(second) + Number(third ?? 0);
  return (sign ? -1 : 1) * (fraction ? Number(`${whole}.${fraction.slice(1)}`) : whole) + 0;
}

/** Whether a cell is a number or a time in any way of writing those. */
export function isFigure(cell: string): boolean {
  return PLAIN.test(cell) || CLOCK.test(cell) || isNumber(cell, '.') || isNumber(cell, ',');
}

/** Whether a cell is empty, or says that it has no value. */
export const isMissing = (cell: string): boolean => cell === '' || MISSING.test(cell);
