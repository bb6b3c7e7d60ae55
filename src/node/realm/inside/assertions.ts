import { inspect } from '../../../wargame/contest/printing.js';

/** A value in a form that is the same text for all that are deeply equal. */
function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null) return inspect(value);
  const listed = value instanceof Map || value instanceof Set;
  const parts = listed ? [...value].map(canonical) : Object.entries(value).map((entry) => entry.map(canonical).join());
  return `${Array.isArray(value) ? 'list' : listed}{${parts.sort().join()}}`;
}

export const deeplyEqual = (a: unknown, b: unknown): boolean => canonical(a) === canonical(b);

export function assertions(): unknown {
  const ok = (passed: unknown, message = 'an assertion failed'): void => {
    if (!passed) throw new Error(message);
  };
  const compare = (same: boolean, view: (value: unknown) => unknown) => (a: unknown, b: unknown, message?: string) =>
    ok((view(a) === view(b)) === same, message ?? `${inspect(a)} is ${same ? 'not ' : ''}${inspect(b)}`);
  const [equal, notEqual, deepEqual] = [
    compare(true, (one) => one),
    compare(false, (one) => one),
    compare(true, canonical),
  ];
  const fail = (message?: string): void => ok(false, message);
  const strict = { strictEqual: equal, notStrictEqual: notEqual, deepStrictEqual: deepEqual };
  return Object.assign(ok, { ok, fail, equal, notEqual, deepEqual, ...strict, strict: ok });
}
