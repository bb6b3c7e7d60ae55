import { type AnyNode, parse, type Program as Tree } from 'acorn';
import { full } from 'acorn-walk';
import { transform } from 'sucrase';
import { messageOf, show } from '../../src/input/show.js';
import { LIBRARY } from '../../src/library.js';

/** Something to mark in the editor. Lines count from 1. A doubt does not keep the code from running. */
export interface Problem {
  readonly line: number;
  readonly message: string;
  readonly doubt?: true;
}

export interface Compiled {
  /** CommonJS with the source's own line numbers, whose loops call `__loop`. Null if it cannot run. */
  readonly code: string | null;
  readonly problems: readonly Problem[];
}

/** Both parsers say where they stopped like this. */
type SyntaxFailure = Error & { loc?: { line: number } };

const OUT_OF_SCOPE = ['arguments', 'exports', 'module', 'require'];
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

/** Names that are used, and are declared nowhere in the file. It knows nothing of scopes, so it only finds misspellings. */
function strangers(tree: Tree, source: string): Problem[] {
  const [known, used] = [new Set(OUT_OF_SCOPE), new Map<string, number>()];
  // The walk tells a name that is being declared from one that is used by its third argument.
  full(tree, (node, _state, type) => {
    if (node.type === 'ImportDeclaration') for (const { local } of node.specifiers) known.add(local.name);
    if (node.type !== 'Identifier') return;
    if (type === 'VariablePattern') known.add(node.name);
    else if (!used.has(node.name)) used.set(node.name, lineOf(node));
  });
  const hint = (name: string): string => {
    if (source.includes(`namespace ${name}`)) return '; the studio does not have namespaces, so use an object';
    return Object.hasOwn(LIBRARY['sandtable/wargame'], name) ? '; import it from "sandtable/wargame"' : '';
  };
  return [...used]
    .filter(([name]) => !known.has(name) && !(name in globalThis))
    .map(([name, line]) => ({ line, message: `${name} is not defined${hint(name)}`, doubt: true }));
}

/** Begins the body of each loop with a call that gives the loop's line. */
function withLoopCalls(code: string, nodes: readonly AnyNode[]): string {
  const insertions = nodes.flatMap((node): [number, string][] => {
    if (!/^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type)) return [];
    const { start, end } = (node as AnyNode & { body: AnyNode }).body;
    return [
      [start, `{ __loop(${lineOf(node)}); `],
      [end, ' }'],
    ];
  });
  insertions.sort(([a], [b]) => a - b);
  const parts = insertions.map(([at, text], nth) => code.slice(insertions[nth - 1]?.[0] ?? 0, at) + text);
  return parts.join('') + code.slice(insertions.at(-1)?.[0] ?? 0);
}

/** Checks a strategy, and makes it ready for a worker. It runs none of it. As in the command, types are not checked. */
export function compile(source: string, typed: boolean): Compiled {
  try {
    const plain = typed ? transform(source, { transforms: ['typescript'], disableESTransforms: true }).code : source;
    const tree = parse(plain, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
    const nodes: AnyNode[] = [];
    full(tree, (node) => nodes.push(node));
    const errors = nodes.flatMap(badImports);
    const problems = [...errors, ...strangers(tree, source)].sort((a, b) => a.line - b.line);
    if (errors.length > 0) return { code: null, problems };
    const { code } = transform(withLoopCalls(plain, nodes), { transforms: ['imports'], disableESTransforms: true });
    return { code, problems };
  } catch (error) {
    const message = `syntax error: ${messageOf(error).replace(/ \(\d+:\d+\)$/, '')}`;
    return { code: null, problems: [{ line: (error as SyntaxFailure).loc?.line ?? 1, message }] };
  }
}
