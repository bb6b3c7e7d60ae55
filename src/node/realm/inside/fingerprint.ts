/** A number that changes when anything that can be reached from the values does. NaN if that cannot be told. */
export function fingerprint(values: readonly unknown[]): number {
  const float = new Float64Array(1);
  const words = new Int32Array(float.buffer);
  const seen = new Set<unknown>([values, globalThis]);
  let hash = 0;
  const mix = (word: number): void => {
    hash = Math.imul(hash ^ word, 0x01000193) + 1;
  };
  // A Set takes in what is added while it is being walked, so this needs no recursion.
  for (const holder of seen as Set<object>) {
    if (holder === globalThis) continue;
    const hidden =
      holder instanceof WeakMap || holder instanceof WeakSet || Reflect.get(holder, Symbol.toStringTag) === 'Generator';
    if (hidden || (typeof holder === 'object' && /\.#/.test(String(Object.getPrototypeOf(holder)?.constructor))))
      return Number.NaN;
    const listed = Array.isArray(holder) || ArrayBuffer.isView(holder) || holder instanceof Set;
    const parts = listed
      ? (holder as Iterable<unknown>)
      : (holder instanceof Map ? [...holder] : Object.entries(holder)).flat();
    for (const part of parts) {
      if (typeof part === 'number') {
        float[0] = part;
        mix(words[0]);
        mix(words[1]);
      } else if (Object(part) === part) {
        mix(seen.add(part).size);
      } else {
        for (const letter of `${String(part)};`) mix(letter.charCodeAt(0));
      }
    }
  }
  return hash;
}
