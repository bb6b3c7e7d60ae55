/** The items of each key, in their order. Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item, nth: number) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  items.forEach((item, nth) => {
    const key = keyOf(item, nth);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  });
  return groups;
}

/** Adds to the count of a key. */
export function addTo<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}
