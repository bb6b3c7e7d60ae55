import { parseNumber } from '../../input/parse-chance.js';

export type Mark = '.' | ',';

function pattern(decimal: string, group: string): RegExp {
  const whole = `\\d+|[1-9]\\d{0,2}(?<group>[${group}'’ \u00a0\u202f])\\d{3}(?:\\k<group>\\d{3})*`;
  return new RegExp(`^[+−-]?(?:(?:${whole})(?:[${decimal}]\\d*)?|[${decimal}]\\d+)(?:e[+-]?\\d+)?\\s?%?$`, 'i');
}

const PATTERNS = { '.': pattern('.', ','), ',': pattern(',', '.') };
const CLOCK = /^(-?)(\d+):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?(?:\s?([ap])\.?m\.?)?$/i;

/** Whether a cell is a number if `mark` is the decimal mark, and the other one groups thousands. */
export function isNumber(cell: string, mark: Mark): boolean {
  return PATTERNS[mark].test(cell);
}

export function numberIn(cell: string, mark: Mark): number {
  const bare = cell.replace(mark === '.' ? /[,'’\s]/g : /[.'’\s]/g, '');
  return parseNumber(bare.replace(',', '.').replace('−', '-')) + 0;
}

/** The seconds of h:mm, h:mm:ss, a time with AM or PM, or m:ss.0. Null for any other cell. */
export function secondsIn(cell: string): number | null {
  const [, sign, first, second, third, fraction, half] = CLOCK.exec(cell) ?? [];
  if (first === undefined || (half && (sign || Number(first) > 12))) return null;
  const lead = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  const whole =
    fraction && !third ? 60 * lead + Number(second) : 3600 * lead + 60 * Number(second) + Number(third ?? 0);
  return (sign ? -1 : 1) * Number(`${whole}.${fraction?.slice(1) ?? 0}`) + 0;
}

/** Whether a cell is a number or a time in any way of writing those. */
export function isFigure(cell: string): boolean {
  return isNumber(cell, '.') || isNumber(cell, ',') || CLOCK.test(cell);
}
