import inspectObject from 'object-inspect';
import { PieceView } from '../piece-view.js';

/** The methods of `console` that print for a strategy. */
export const PRINTING = ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table', 'trace'];

/** A piece's figures are in getters, which only its JSON shows. */
function inspect(value: unknown): string {
  const plain = (one: unknown): unknown => (one instanceof PieceView ? one.toJSON() : one);
  return inspectObject(Array.isArray(value) ? value.map(plain) : plain(value), { depth: 4 });
}

/** What a strategy's console.log prints, where there is no Node to word it. */
export function format(...values: unknown[]): string {
  const text = (value: unknown): string => (typeof value === 'string' ? value : inspect(value));
  const [first, ...rest] = values;
  if (typeof first !== 'string') return values.map(text).join(' ');
  const filled = first.replace(/%[sdifjoO]/g, (mark) => (rest.length > 0 ? text(rest.shift()) : mark));
  return [filled, ...rest.map(text)].join(' ');
}
