import { refuse } from '../input/checks.js';
import { InputError } from '../input/input-error.js';
import { parseNumber, parseParameter } from '../input/parse-chance.js';
import { escaped, plain, plainJson, show } from '../input/show.js';
import { withCommas } from '../input/with-commas.js';
import type { Value } from '../model/parameters.js';
import { splitValues } from './sweep-values.js';

/** A value in double quotes, with the escapes of JSON; one in single quotes, with none; or one without quotes. */
const VALUE = /\s*(?:("(?:[^"\\]|\\.)*")\s*|'([^']*)'\s*|(?!\s*"[^",]*(?:,|$))([^,]*))(,|$)/sy;

/** Splits a flag's list of texts at its commas. Blank space around a text does not count, unless it is quoted. */
function splitTexts(name: string, list: string): string[] {
  const texts: string[] = [];
  const bad = (): InputError =>
    new InputError(
      `${name}: the quotes in ${show(list)} are wrong; write "Paris, TX", with \\" for a quote and \\\\ for a backslash inside`,
    );
  VALUE.lastIndex = 0;
  for (let more = true; more; ) {
    const [, double, single, bare, comma] = VALUE.exec(list) ?? [];
    if (comma === undefined) throw bad();
    try {
      // JSON does not allow raw control characters, so escape them first.
      texts.push(double ? JSON.parse(double.replace(/\p{Cc}/gu, escaped)) : (single ?? bare.trim()));
    } catch {
      throw bad();
    }
    more = comma === ',';
  }
  return texts;
}

/** A text as `splitTexts` reads it back, in characters that can all be printed. */
function quoteText(text: string): string {
  const safe = text === text.trim() && text === plain(text) && !/^["']|,|\p{Cs}/u.test(text);
  return safe ? text : plainJson(text);
}

/** One list in brackets, in which quoted texts can hold anything. */
const LIST = /\s*\[((?:"(?:[^"\\]|\\.)*"|(?<=[[,]\s*)'[^']*'|[^[\]"])*)\]\s*(,|$)/sy;

/** Splits a flag's `[4,9],[4,8]` into the items of each list. Without brackets, it is one list. */
export function splitLists(name: string, text: string): string[][] {
  const items = (inner: string): string[] => (inner.trim() === '' ? [] : splitTexts(name, inner));
  if (!/^\s*\[/.test(text)) return [items(text)];
  const lists: string[][] = [];
  LIST.lastIndex = 0;
  for (let more = true; more; ) {
    const [, inner, comma] = LIST.exec(text) ?? refuse(name, 'lists in brackets, such as [4,9,6],[4,8,8]', text);
    lists.push(items(inner));
    more = comma === ',';
  }
  return lists;
}

function numberOf(name: string, text: string): number {
  const number = parseParameter(text);
  return Number.isNaN(number) ? refuse(name, 'a number', text) : number;
}

/** For a text such as `[2..8,0..6,3]`, given for a list of numbers: the values of each item. Null for anything else. */
export function itemRanges(name: string, given: unknown, usual: Value | undefined): number[][] | null {
  if (typeof given !== 'string' || !given.includes('..') || !Array.isArray(usual) || typeof usual[0] === 'string')
    return null;
  const lists = splitLists(name, withCommas(given));
  if (lists.length > 1) refuse(name, 'one list, if it has ranges inside', given);
  return lists[0].map((item) => splitValues(name, item).map((text) => numberOf(`Each item of ${name}`, text)));
}

/** The values of one `--set`, read as the type of the parameter's default. */
export function valuesOf(name: string, list: string, usual: Value): Value[] {
  if (typeof usual === 'string') return splitTexts(name, list);
  if (typeof usual === 'object') {
    return splitLists(name, typeof usual[0] === 'number' ? withCommas(list) : list).map((items) => {
      const numbers = usual.length > 0 ? typeof usual[0] === 'number' : items.map(parseNumber).every(Number.isFinite);
      return numbers ? items.map((item) => numberOf(`Each item of ${name}`, item)) : items;
    });
  }
  return splitValues(name, list).map((text) => {
    if (typeof usual === 'number') return numberOf(name, text);
    return /^(true|false)$/i.test(text) ? /t/i.test(text) : refuse(name, 'true or false', text);
  });
}

/** The value of a text that is to give exactly one. */
export function oneValue(name: string, text: string, usual: Value): Value {
  const values = valuesOf(name, text, usual);
  return values.length === 1 ? values[0] : refuse(name, 'one value', text);
}

/** A value as `--set` reads it back. */
export function flagText(value: Value): string {
  if (typeof value !== 'object') return typeof value === 'string' ? quoteText(value) : String(value);
  return `[${value.map((item) => (/^[\w.+-]+$/.test(`${item}`) ? item : plainJson(item))).join(',')}]`;
}
