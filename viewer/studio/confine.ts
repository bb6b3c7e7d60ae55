import { type Builtins, holdersIn } from '../../src/wargame/contest/builtins.js';

function keepOnly(holder: object, names: readonly string[]): void {
  for (const name of Object.getOwnPropertyNames(holder))
    if (!names.includes(name)) Reflect.deleteProperty(holder, name);
}

/**
 * Makes this worker like a contestant's realm, so that a strategy that works here also works when it is marked. It is no
 * defence against one that means harm. Gives the function that forgets what a strategy has put on `globalThis`.
 */
export function confine(builtins: Builtins, print: (...values: unknown[]) => void, onUnseeded: () => void): () => void {
  // In Firefox, the stack of every error is on their prototype.
  for (const [name, holder] of holdersIn(builtins.globalThis)) keepOnly(holder, [...(builtins[name] ?? []), 'stack']);
  for (let scope = globalThis; scope !== Object.prototype; scope = Object.getPrototypeOf(scope))
    keepOnly(scope, builtins.globalThis);

  const { random } = Math;
  Math.random = (): number => {
    onUnseeded();
    return random();
  };
  for (const name of ['eval', 'Function']) {
    const refuse = (): never => {
      throw new Error(`a strategy cannot use ${name}`);
    };
    Reflect.set(globalThis, name, new Proxy(Reflect.get(globalThis, name), { apply: refuse, construct: refuse }));
  }
  for (const name of ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table', 'trace'])
    Reflect.set(console, name, print);
  // A game has no real time, so a timer never fires.
  Object.assign(globalThis, {
    setTimeout: () => 0,
    setInterval: () => 0,
    process: { env: {}, argv: [] },
    global: globalThis,
  });
  const own = Object.getOwnPropertyNames(globalThis);
  return () => keepOnly(globalThis, own);
}
