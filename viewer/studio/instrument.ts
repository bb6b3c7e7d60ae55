import type { AnyNode, Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';

const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;
const FUNCTION = /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/;

/** Whether the innermost function among some ancestors is a `decide` method. */
function isInDecide(ancestors: readonly AnyNode[]): boolean {
  const owner = ancestors[ancestors.findLastIndex(({ type }) => FUNCTION.test(type)) - 1];
  return owner !== undefined && 'key' in owner && owner.key.type === 'Identifier' && owner.key.name === 'decide';
}

/**
 * Has a bundle tell where it is. Each turn of a loop uses up `__fuel`, and then calls `__loop(line)` for more.
 * `__trail.returned` is the line at which `decide` last returned, or 0 if it ran off its end. No line of the code moves.
 */
export function instrumented(code: string, tree: Program, lineOf: (node: AnyNode) => number): string {
  const insertions: [at: number, text: string][] = [];
  const precede = ({ start, end }: AnyNode, statement: string): unknown =>
    insertions.push([start, `{ ${statement}; `], [end, ' }']);
  fullAncestor(tree, (node, _, ancestors) => {
    // The bundler's own helpers have no line in the source.
    if (LOOP.test(node.type) && lineOf(node) > 0)
      precede((node as AnyNode & { body: AnyNode }).body, `if (--__fuel < 0) __fuel = __loop(${lineOf(node)})`);
    else if (node.type === 'ReturnStatement' && isInDecide(ancestors))
      precede(node, `__trail.returned = ${lineOf(node)}`);
    else if (
      node.type === 'BlockStatement' &&
      FUNCTION.test(ancestors[ancestors.length - 2].type) &&
      isInDecide(ancestors)
    )
      insertions.push([node.start + 1, ' __trail.returned = 0;']);
  });
  insertions.sort(([a], [b]) => a - b);
  const parts = insertions.map(([at, text], nth) => code.slice(insertions[nth - 1]?.[0] ?? 0, at) + text);
  return parts.join('') + code.slice(insertions.at(-1)?.[0] ?? 0);
}
