import draws from '../../src/random/draws.ts?raw';
import orders from '../../src/wargame/orders.ts?raw';
import strategy from '../../src/wargame/strategy.ts?raw';

/** A field, a method or a function that a strategy can use. */
export interface Member {
  readonly name: string;
  /** What follows its name in its declaration. */
  readonly signature: string;
  /** The type of its value, or of what it returns. */
  readonly type: string;
  readonly doc: string;
}

const DOC = String.raw`(?:^ */\*\*((?:(?!\*/)[^])*)\*/\n)?`;

/** The declarations that begin their lines so. They are read from the library's own source, and so cannot go out of date. */
function declared(source: string, start: string): Member[] {
  const pattern = new RegExp(String.raw`${DOC}^${start}(\w+)((?:(?:<T>)?\(.*\))?: (.+?))(?:;| \{)$`, 'gm');
  const unwrapped = source.replace(/\(\n +(.*),\n +\)/g, '($1)');
  return [...unwrapped.matchAll(pattern)].map(([, doc = '', name, signature, type]) => ({
    name,
    signature,
    type: type.replace(/ \| null$|<.*>$/, ''),
    doc: doc
      .replace(/\s*\n\s*\*?\s*/g, ' ')
      .replaceAll('`', '')
      .trim(),
  }));
}

function membersOf(source: string, type: string): Member[] {
  const [, parent, body] =
    new RegExp(`^export .*(?:interface|class) ${type}(?:<.*>)?(?: extends (\\w+))? \\{([^]*?)^\\}`, 'm').exec(source) ??
    [];
  return [...(parent ? membersOf(source, parent) : []), ...declared(body, '  (?:readonly |abstract )?')];
}

export const TYPES: ReadonlyMap<string, readonly Member[]> = new Map([
  ...['Field', 'Piece', 'Cell', 'Route'].map((type) => [type, membersOf(strategy, type)] as const),
  ...['Draws', 'Distribution'].map((type) => [type, membersOf(draws, type)] as const),
]);

export const ORDERS: readonly Member[] = declared(orders, 'export function ').filter(
  ({ doc, type }) => type === 'Order' && doc !== '',
);
