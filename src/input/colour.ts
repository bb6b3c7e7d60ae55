import { color } from 'd3-color';
import { refuse } from './checks.js';

/** Checks a colour as CSS writes it, and gives it as `#rrggbb`. */
export function colourOf(name: string, given: unknown): string {
  const colour = typeof given === 'string' ? color(given) : null;
  return colour?.formatHex() ?? refuse(name, 'a colour, such as "green" or "#2f9e44"', given);
}
