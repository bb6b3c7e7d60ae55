const marked = new WeakSet<object>();

/** Marks an object as shares of a whole, so that a name which it lacks stands for 0 and not for no observation. */
export function markShares(shares: object): void {
  marked.add(shares);
}

export function isShares(value: object): boolean {
  return marked.has(value);
}
