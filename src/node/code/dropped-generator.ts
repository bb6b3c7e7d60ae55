import { type AnyNode, type CallExpression, parse } from 'acorn';
import { ancestor } from 'acorn-walk';
import { Definitions, isFunction } from './definitions.js';

/** A mistake in a bundle. Its line and column count from 0. */
export interface Mistake {
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

/** The calls whose result is that of an expression: `ready && serve()` gives that of `serve()`. */
function callsOf(node: AnyNode): CallExpression[] {
  if (node.type === 'ChainExpression') return callsOf(node.expression);
  if (node.type === 'LogicalExpression') return callsOf(node.right);
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(callsOf);
  if (node.type === 'SequenceExpression') return node.expressions.flatMap(callsOf);
  return node.type === 'CallExpression' ? [node] : [];
}

/**
 * Calling a generator function runs none of its code, so `serve();` for `yield* serve();` serves nobody, and the kernel
 * never hears of it. This finds such calls in a bundle.
 */
export function droppedGenerators(code: string, hasPackages: boolean): Mistake[] {
  const tree = parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true, ranges: true });
  const definitions = new Definitions(tree, hasPackages);
  const mistakes: Mistake[] = [];

  /** Whether calling it is sure to give a generator. A function that only returns another's result can pass one on. */
  const generates = (callee: AnyNode, depth = 0): boolean => {
    const gives = (one: AnyNode): boolean => {
      if (!isFunction(one) || one.generator) return isFunction(one);
      const [first] = one.body.type === 'BlockStatement' ? one.body.body : [one.body];
      const result = first?.type === 'ReturnStatement' ? first.argument : first;
      return result?.type === 'CallExpression' && depth < 5 && generates(result.callee, depth + 1);
    };
    const known = definitions.of(callee);
    return known.length > 0 && known.every(gives);
  };
  // Code that runs the generator in a variable, or another generator's result, may return one on purpose.
  const passesGenerators = /yield\* (\(?yield\b|[\w$]+[;)])/.test(code);
  const report = ({ loc }: AnyNode, text: string): void => {
    mistakes.push({ line: (loc?.start.line ?? 1) - 1, column: loc?.start.column ?? 0, text });
  };
  const isInGenerator = (ancestors: readonly AnyNode[]): boolean => ancestors.findLast(isFunction)?.generator === true;

  ancestor(tree, {
    ExpressionStatement({ expression }, _state, ancestors) {
      for (const { callee, arguments: given } of callsOf(expression)) {
        const advice = isInGenerator(ancestors) ? 'write yield* in front of it, or pass it' : 'pass it';
        if (generates(callee))
          report(callee, `this call makes a generator and drops it, so none of its code runs; ${advice} to sim.spawn`);
        const isLoop =
          callee.type === 'MemberExpression' &&
          'name' in callee.property &&
          /^(forEach|map)$/.test(callee.property.name);
        if (isLoop && given.length > 0 && generates(given[0]))
          report(
            given[0],
            'this loop drops these generators, so none of their code runs; write a for loop with yield* or sim.spawn',
          );
      }
    },
    ReturnStatement({ argument }, _state, ancestors) {
      for (const { callee } of argument && !passesGenerators && isInGenerator(ancestors) ? callsOf(argument) : [])
        if (generates(callee))
          report(callee, 'this returns a generator, so none of its code runs; write return yield*');
    },
  });
  return mistakes;
}
