import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { InputError } from '../../input/input-error.js';
import { messageOf, show } from '../../input/show.js';
import { type Rulebook, rulebookOf } from '../../wargame/rulebook.js';
import { readText } from './read-text.js';

const MAX_BYTES = 64 * 1024;

/** The name of a field that an object has twice. */
function repeatedIn({ type, children = [] }: Node): Node | undefined {
  const names = type === 'object' ? children.flatMap((field) => field.children?.[0] ?? []) : [];
  const last = new Map(names.map((name) => [name.value, name]));
  const first = names.find((name) => last.get(name.value) !== name);
  return first ? last.get(first.value) : children.map(repeatedIn).find(Boolean);
}

/** Reads a rules file. It is JSON, with comments and trailing commas allowed. */
export function readRules(file: string): Rulebook {
  const text = readText(file, 'a rules file', MAX_BYTES);
  const mistake = (cause: string, offset: number): InputError =>
    new InputError(cause, { file, line: text.slice(0, offset).split('\n').length });
  const errors: ParseError[] = [];
  const tree = parseTree(text.replaceAll('\u00a0', ' '), errors, { allowTrailingComma: true });
  if (text.trim() === '') throw new InputError('it is empty; for the classic rules, write {}', { file });
  if (tree === undefined || errors.length > 0) {
    const [{ error, offset, length }] = errors;
    const found = length > 0 ? show(text.slice(offset, offset + length)) : 'the end';
    const cause = printParseErrorCode(error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    const advice = cause === 'invalid symbol' ? '; put names and texts in straight double quotes' : '';
    throw mistake(`the rules are not JSON: ${cause} at ${found}${advice}`, offset);
  }
  const repeated = repeatedIn(tree);
  if (repeated) throw mistake(`${show(repeated.value)} is given twice`, repeated.offset);
  try {
    return rulebookOf(getNodeValue(tree));
  } catch (error) {
    throw new InputError(messageOf(error), { file });
  }
}
