/** The names of the globals, under `globalThis`, and those of the properties of the language's own objects. */
export type Builtins = Readonly<Record<string, readonly string[]>>;

/** The objects to which new versions of the language add methods, by name. */
export function holdersIn(globals: readonly string[]): [name: string, holder: object][] {
  const own = globals.filter((name) => /^[A-Z]/.test(name));
  const holders = own.flatMap((name): [string, unknown][] => {
    const value = Reflect.get(globalThis, name);
    return [
      [name, value],
      [`${name}.prototype`, value?.prototype],
    ];
  });
  holders.push(['iterators', Object.getPrototypeOf(Object.getPrototypeOf([].values()))]);
  return holders.filter((pair): pair is [string, object] => Object(pair[1]) === pair[1]);
}

/** What this engine has, given the globals of a bare realm of it. */
export function builtinsOf(globals: readonly string[]): Builtins {
  const properties = holdersIn(globals).map(([name, holder]) => [name, Object.getOwnPropertyNames(holder)]);
  return { globalThis: globals, ...Object.fromEntries(properties) };
}
