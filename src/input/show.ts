/** Cuts a text to at most `length` characters. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

const ASYNC_KINDS = new Map([
  ['Promise', 'a promise'],
  ['AsyncFunction', 'an async function'],
  ['AsyncGenerator', 'an async generator'],
  ['AsyncGeneratorFunction', 'an async generator function'],
]);

/** Names a promise or a piece of async code. Undefined for any other value. */
export const asyncKindOf = (value: unknown): string | undefined => ASYNC_KINDS.get(Object(value)[Symbol.toStringTag]);

/** Names any value for an error message: briefly, and without ever throwing. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(clip(value, 60));
  if (typeof value === 'bigint') return `${value}n`;
  if (Object(value) !== value) return String(value);
  try {
    const kind = asyncKindOf(value);
    if (kind !== undefined || typeof value === 'function') return kind ?? 'a function';
    if (Reflect.get(value as object, Symbol.toStringTag) === 'Generator') return 'a generator';
    if (typeof Reflect.get(value as object, 'sample') === 'function') return 'a distribution (call its sample())';
    return clip(JSON.stringify(value), 60);
  } catch {
    return Array.isArray(value) ? 'a list' : 'an object';
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  try {
    if (thrown instanceof Error) return String(thrown.message);
  } catch {
    // A broken `message` getter: describe the object instead.
  }
  return typeof thrown === 'string' ? thrown : show(thrown);
}

/** A whole number with thousands separators, the same in every locale. */
export function grouped(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 shot", "2 shots". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** A limit on size, in kB or MB. */
export function byteSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${bytes / 2 ** 10} kB` : `${bytes / 2 ** 20} MB`;
}

/** Control characters, and the marks that reorder text or break its line. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** A character as JSON escapes it. */
export function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Makes a user's text safe to print on one line: it cannot move the cursor or change colours. */
export function plain(text: string): string {
  return text.replace(/\r?\n|\t/g, ' ').replace(UNSAFE, escaped);
}

/** JSON that is as safe to print as `plain` text. */
export function plainJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(UNSAFE, (mark) => (mark === '\n' ? mark : escaped(mark)));
}
