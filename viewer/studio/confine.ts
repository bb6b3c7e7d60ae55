import { type Builtins, holdersIn } from '../../src/wargame/contest/builtins.js';
import { PRINTING } from '../../src/wargame/contest/printing.js';

function keepOnly(holder: object, names: readonly string[]): void {
  for (const name of Object.getOwnPropertyNames(holder))
    if (!names.includes(name)) Reflect.deleteProperty(holder, name);
}

/**
 * Makes this worker like an entry's realm, so that a strategy that works here also works when it is marked. It is no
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
  for (const name in console) Reflect.set(console, name, PRINTING.includes(name) ? print : () => {});
  const own = Object.getOwnPropertyNames(globalThis);
  return () => keepOnly(globalThis, own);
}
