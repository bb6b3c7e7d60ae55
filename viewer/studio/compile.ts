import { type AnyNode, parse, type Program as Tree } from 'acorn';
import { full } from 'acorn-walk';
import { analyze, type Reference } from 'eslint-scope';
import { transform } from 'sucrase';
import { messageOf, show } from '../../src/input/show.js';
import { LIBRARY } from '../../src/library.js';

/** Something to mark in the editor. Lines count from 1. A doubt does not keep the code from running. */
export interface Problem {
  readonly line: number;
  readonly message: string;
  readonly doubt?: true;
}

/** Whether a strategy is in TypeScript, and which globals it has. */
export interface Dialect {
  readonly typed: boolean;
  readonly globals: readonly string[];
}

export interface Compiled {
  /** CommonJS with the source's own line numbers, whose loops use `__fuel` and `__loop`. Null if it cannot run. */
  readonly code: string | null;
  readonly problems: readonly Problem[];
}

/** Both parsers say where they stopped like this. */
type SyntaxFailure = Error & { loc?: { line: number } };

const COMMON_JS = ['exports', 'module', 'require'];
const lineOf = (node: AnyNode): number => node.loc?.start.line ?? 1;

/** Imports that the studio cannot serve. */
function badImports(node: AnyNode): Problem[] {
  const at = (message: string): Problem[] => [{ line: lineOf(node), message }];
  if (node.type === 'MetaProperty' && node.meta.name === 'import') return at('the studio has no import.meta');
  if (!('source' in node) || node.source?.type !== 'Literal') return [];
  const from = String(node.source.value);
  if (!Object.hasOwn(LIBRARY, from))
    return at(`the studio holds one file, and cannot import ${show(from)}; it has "sandtable" and "sandtable/wargame"`);
  return (node.type === 'ImportDeclaration' ? node.specifiers : []).flatMap((one) => {
    if (one.type === 'ImportNamespaceSpecifier') return [];
    const name = one.type === 'ImportSpecifier' && one.imported.type === 'Identifier' ? one.imported.name : 'default';
    const known = Object.keys(LIBRARY[from]);
    return known.includes(name) ? [] : at(`${from} has no export ${show(name)}; it has ${known.join(', ')}`);
  });
}

/** Assignments to constants, for which the command refuses a file, and names that stand for nothing. */
function badNames(tree: Tree, source: string, globals: readonly string[]): Problem[] {
  const { scopes, globalScope } = analyze(tree as never, { ecmaVersion: 2024, sourceType: 'module' });
  const lineAt = ({ identifier }: Reference): number => identifier.loc?.start.line ?? 1;
  const constants = scopes
    .flatMap(({ variables }) => variables)
    .filter(({ defs }) => defs.some(({ type, parent }) => type === 'ImportBinding' || Object(parent).kind === 'const'));
  const assignments = constants.flatMap(({ name, references }) =>
    references
      .filter((one) => one.isWrite() && !one.init)
      .map((one) => ({ line: lineAt(one), message: `${name} is a constant, and cannot be changed` })),
  );
  const hint = (name: string): string => {
    if (source.includes(`namespace ${name}`)) return '; the studio does not have namespaces, so use an object';
    return Object.hasOwn(LIBRARY['sandtable/wargame'], name) ? '; import it from "sandtable/wargame"' : '';
  };
  const strangers = (globalScope?.through ?? [])
    .filter(({ identifier: { name } }) => !COMMON_JS.includes(name) && !globals.includes(name))
    .map(
      (one): Problem => ({
        line: lineAt(one),
        message: `${one.identifier.name} is not defined${hint(one.identifier.name)}`,
        doubt: true,
      }),
    );
  return [...assignments, ...strangers];
}

/** Begins the body of each loop with a count, and now and then a call that gives the loop's line. */
function withLoopCalls(code: string, nodes: readonly AnyNode[]): string {
  const insertions = nodes.flatMap((node): [number, string][] => {
    if (!/^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type)) return [];
    const { start, end } = (node as AnyNode & { body: AnyNode }).body;
    return [
      [start, `{ if (--__fuel < 0) __fuel = __loop(${lineOf(node)}); `],
      [end, ' }'],
    ];
  });
  insertions.sort(([a], [b]) => a - b);
  const parts = insertions.map(([at, text], nth) => code.slice(insertions[nth - 1]?.[0] ?? 0, at) + text);
  return parts.join('') + code.slice(insertions.at(-1)?.[0] ?? 0);
}

/** Checks a strategy, and makes it ready for a worker. It runs none of it. As in the command, types are not checked. */
export function compile(source: string, { typed, globals }: Dialect): Compiled {
  try {
    const text = source.replace(/^#!/, '//');
    const plain = typed ? transform(text, { transforms: ['typescript'], disableESTransforms: true }).code : text;
    const tree = parse(plain, { ecmaVersion: 2024, sourceType: 'module', locations: true, ranges: true });
    const nodes: AnyNode[] = [];
    full(tree, (node) => nodes.push(node));
    const problems = [...nodes.flatMap(badImports), ...badNames(tree, source, globals)];
    problems.sort((a, b) => Number(a.doubt ?? 0) - Number(b.doubt ?? 0) || a.line - b.line);
    if (problems.some(({ doubt }) => !doubt)) return { code: null, problems };
    const { code } = transform(withLoopCalls(plain, nodes), { transforms: ['imports'], disableESTransforms: true });
    return { code, problems };
  } catch (error) {
    const message = `syntax error: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}`;
    return { code: null, problems: [{ line: (error as SyntaxFailure).loc?.line ?? 1, message }] };
  }
}
