import type { AnyNode, Class, MemberExpression, Program } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { analyze } from 'eslint-scope';
import * as library from '../../index.js';

/** The methods of objects that are not the user's: the library's classes and handles, and those of the language. */
function foreignMethods(): Set<string> {
  const classes = [...Object.values(library), Object, Function, Array, Map, Set, Promise, Date, Float64Array];
  const names = new Set(['release', 'handTo', 'interrupt', 'cancel', 'reschedule', 'sample', 'next', 'write']);
  for (const owner of [...classes.map(({ prototype }) => prototype), Object, console, process])
    for (let next = owner; next; next = Object.getPrototypeOf(next))
      for (const name of Object.getOwnPropertyNames(next)) names.add(name);
  return names;
}

export const isFunction = (node: AnyNode): node is Extract<AnyNode, { generator: boolean }> => 'generator' in node;
const isClass = (node: AnyNode): node is AnyNode & Class => node.type.startsWith('Class') && 'superClass' in node;

/** The name in `a.name`, or in `name() {}`. */
function nameOf(node: AnyNode): string | undefined {
  const key = node.type === 'MemberExpression' ? node.property : 'key' in node ? node.key : undefined;
  return key && 'name' in key && !('computed' in node && node.computed) ? key.name : undefined;
}

/** Follows the names in a bundle to the code that defines them, as far as that is certain without running it. */
export class Definitions {
  /** For each use of a name that is given a value only once, that value. */
  private readonly values = new Map<object, AnyNode>();
  /** For each `this`, the class or the object that it is written in. */
  private readonly owners = new Map<AnyNode, AnyNode>();
  /** By name, every value that is given to a method or a property. */
  private readonly members = new Map<string, AnyNode[]>();
  private readonly foreign = foreignMethods();

  /** If the bundle `hasPackages`, an object of unknown origin can have any method. */
  constructor(
    tree: Program,
    private readonly hasPackages: boolean,
  ) {
    const { scopes } = analyze(tree as never, { ecmaVersion: 2024, sourceType: 'module' });
    for (const { defs, references } of scopes.flatMap(({ variables }) => variables)) {
      if (defs.length !== 1 || references.some((one) => one.isWrite() && !one.init)) continue;
      const [type, node] = [defs[0].type, defs[0].node as AnyNode];
      const declared = type === 'FunctionName' || type === 'ClassName' ? node : null;
      const value = node.type === 'VariableDeclarator' && node.id.type === 'Identifier' ? node.init : declared;
      if (value) for (const { identifier } of references) this.values.set(identifier, value);
    }
    fullAncestor(tree, (node, _state, ancestors) => this.note(node, ancestors));
  }

  /** What an expression can stand for. Empty if that is not known. */
  of(node: AnyNode, depth = 0): AnyNode[] {
    const follow = (next: AnyNode | null | undefined): AnyNode[] =>
      next && depth < 20 ? this.of(next, depth + 1) : [];
    if (node.type === 'Identifier') return follow(this.values.get(node));
    if (node.type === 'ThisExpression') return follow(this.owners.get(node));
    if (node.type === 'NewExpression') return follow(node.callee);
    if (node.type === 'MemberExpression')
      return this.membersFor(node, follow).flatMap((value) => follow(value)[0] ?? value);
    // esbuild wraps a function in a call that keeps its name.
    const isNaming =
      node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === '__name';
    return isNaming ? follow(node.arguments[0]) : [node];
  }

  private membersFor(node: MemberExpression, follow: (next: AnyNode) => AnyNode[]): AnyNode[] {
    const name = nameOf(node) ?? '';
    const all = this.members.get(name) ?? [];
    const [owner, ...others] = follow(node.object);
    const parts =
      owner?.type === 'ObjectExpression' ? owner.properties : owner && isClass(owner) ? owner.body.body : [];
    const own = parts.flatMap((part) => (nameOf(part) === name && 'value' in part && part.value) || []);
    if (own.length > 0 && others.length === 0) return own;
    return this.hasPackages || this.foreign.has(name) ? [] : all;
  }

  private note(node: AnyNode, ancestors: readonly AnyNode[]): void {
    if (node.type === 'ThisExpression') {
      const at = ancestors.findLastIndex((one) => isFunction(one) && one.type !== 'ArrowFunctionExpression');
      const holder = ancestors[at - 1]?.type;
      const owner =
        holder === 'Property' ? ancestors[at - 2] : holder === 'MethodDefinition' ? ancestors[at - 3] : null;
      if (owner) this.owners.set(node, owner);
    }
    const isAssignment = node.type === 'AssignmentExpression';
    const name = nameOf(isAssignment ? node.left : node);
    const value = isAssignment ? node.right : 'key' in node ? node.value : null;
    if (name === undefined || !value) return;
    if (!this.members.has(name)) this.members.set(name, []);
    this.members.get(name)?.push(value);
  }
}
