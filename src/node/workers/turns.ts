/** Lends out a few things, to each borrower in turn. */
export class Turns<Thing> {
  private readonly idle: Thing[];
  private readonly waiting: ((thing: Thing) => void)[] = [];

  constructor(things: readonly Thing[]) {
    this.idle = [...things];
  }

  async borrow<Result>(use: (thing: Thing) => Promise<Result>): Promise<Result> {
    const thing = this.idle.pop() ?? (await new Promise<Thing>((resolve) => this.waiting.push(resolve)));
    try {
      return await use(thing);
    } finally {
      this.add(thing);
    }
  }

  add(thing: Thing): void {
    const next = this.waiting.shift();
    if (next) next(thing);
    else this.idle.push(thing);
  }
}
