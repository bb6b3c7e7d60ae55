/** Something that knows where it is in a `Heap`. */
export interface Placed {
  /** -1 while it is in none. */
  place: number;
}

/** A binary heap from which any item can be removed, which tinyqueue does not allow. */
export class Heap<Item extends Placed> {
  /** The first is the least. The others are in no useful order. */
  readonly items: Item[] = [];

  constructor(private readonly isBefore: (a: Item, b: Item) => boolean) {}

  add(item: Item): void {
    item.place = this.items.push(item) - 1;
    this.reorder(item);
  }

  remove(item: Item): void {
    const last = this.items.pop() as Item;
    if (last !== item) {
      last.place = item.place;
      this.reorder(last);
    }
    item.place = -1;
  }

  /** Moves an item whose rank has changed. */
  reorder(item: Item): void {
    const { items, isBefore } = this;
    let { place } = item;
    for (let above = (place - 1) >> 1; place > 0 && isBefore(item, items[above]); above = (place - 1) >> 1)
      place = this.move(above, place);
    for (let below = 2 * place + 1; below < items.length; below = 2 * place + 1) {
      if (below + 1 < items.length && isBefore(items[below + 1], items[below])) below++;
      if (!isBefore(items[below], item)) break;
      place = this.move(below, place);
    }
    items[place] = item;
    item.place = place;
  }

  private move(from: number, to: number): number {
    const item = this.items[from];
    this.items[to] = item;
    item.place = to;
    return from;
  }
}
