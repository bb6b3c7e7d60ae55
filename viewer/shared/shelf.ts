import * as v from 'valibot';

/** Values that the browser keeps, each under its own name. If the browser refuses, they last as long as the page. */
export class Shelf<Value> {
  /** The values that the browser has refused. */
  private readonly unkept = new Map<string, Value>();

  constructor(
    private readonly prefix: string,
    private readonly schema: v.GenericSchema<unknown, Value>,
  ) {}

  /** Whether the browser has all that was put here. */
  get keeps(): boolean {
    return this.unkept.size === 0;
  }

  /** The value as it is now, whichever tab changed it last. */
  get(name: string): Value | undefined {
    try {
      return this.unkept.get(name) ?? v.parse(this.schema, JSON.parse(localStorage.getItem(this.prefix + name) ?? ''));
    } catch {
      return undefined;
    }
  }

  all(): Value[] {
    const names = new Set(this.unkept.keys());
    try {
      for (const key of Object.keys(localStorage))
        if (key.startsWith(this.prefix)) names.add(key.slice(this.prefix.length));
    } catch {
      // This browser has no storage.
    }
    return [...names].flatMap((name) => this.get(name) ?? []);
  }

  put(name: string, value: Value): void {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      this.unkept.delete(name);
    } catch {
      this.unkept.set(name, value);
    }
  }

  /** Hears of changes that another tab makes. */
  onChange(listener: (name: string) => void): void {
    addEventListener('storage', ({ key }) => key?.startsWith(this.prefix) && listener(key.slice(this.prefix.length)));
  }
}
