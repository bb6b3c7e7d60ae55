const wholes = new WeakSet<object>();
const marked = new WeakMap<object, Readonly<Record<string, unknown>>>();

/** Marks an object as all the shares of one whole, so that a name which it lacks stands for 0 and not for no observation. */
export function markWhole(shares: object): void {
  wholes.add(shares);
}

export const isWhole = (value: object): boolean => wholes.has(value);

/**
 * Marks some fields of the library's statistics as shares. The mark is also put on their `level`, if they have one, so that
 * it is still found in a copy such as `{ ...desk.statistics() }`.
 */
export function withShares<Figures extends object>(figures: Figures, ...names: (keyof Figures & string)[]): Figures {
  const shares = Object.fromEntries(names.map((name) => [name, figures[name]]));
  marked.set('level' in figures ? (figures.level as object) : figures, shares);
  return figures;
}

/** The names of an object's fields that the library has marked as shares. */
export function sharesIn(figures: object): string[] {
  if (wholes.has(figures)) return Object.keys(figures);
  const shares = marked.get(figures) ?? marked.get(Reflect.get(figures, 'level')) ?? {};
  return Object.keys(shares).filter(
    (name) => Object.hasOwn(figures, name) && Reflect.get(figures, name) === shares[name],
  );
}
