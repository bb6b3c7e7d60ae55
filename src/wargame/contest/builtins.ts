/** What a contestant's realm has besides the language, and a page has too. */
const BORROWED =
  'console performance structuredClone TextEncoder TextDecoder crypto atob btoa queueMicrotask process global setTimeout setInterval clearTimeout clearInterval';

/** The names of the globals, under `globalThis`, and those of the properties of the language's own objects. */
export type Builtins = Readonly<Record<string, readonly string[]>>;

/** The objects to which new versions of the language add methods, by name. */
export function holdersIn(globals: readonly string[]): [name: string, holder: object][] {
  const own = globals.filter((name) => /^[A-Z]/.test(name) && !BORROWED.split(' ').includes(name));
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
  return { globalThis: [...globals, ...BORROWED.split(' ')], ...Object.fromEntries(properties) };
}

/** The methods of `console` that print for a strategy. */
export const PRINTING = ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table', 'trace'];

/** A strategy's `crypto`. It draws from Math.random, so that its use is noticed as that is. */
export const CRYPTO = {
  getRandomValues: (array: Uint32Array): Uint32Array => array.set(array.map(() => Math.random() * 2 ** 32)) ?? array,
};
