import type { AnyNode, Class, MemberExpression, Program } from 'acorn';
import { full } from 'acorn-walk';
import { analyze } from 'eslint-scope';
import { libraryNames } from './library.js';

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
  /** The uses of the variables of `for … of` loops. No such variable is taken for a simulation. */
  private readonly items = new Set<object>();
  /** By name, everything that defines a method or gives a property its value. */
  private readonly members = new Map<string, { readonly by: AnyNode; readonly value: AnyNode }[]>();
  private readonly foreign = new Set(libraryNames().methods);
  private readonly ofSimulation = new Set(libraryNames().ofSimulation);
  /** A decorator can replace any method. */
  private decorates = false;

  /** If the bundle `hasPackages`, an object of unknown origin can have any method. */
  constructor(
    tree: Program,
    private readonly hasPackages: boolean,
  ) {
    const { scopes } = analyze(tree as never, { ecmaVersion: 2024, sourceType: 'module' });
    for (const { defs, references } of scopes.flatMap(({ variables }) => variables)) {
      if (defs.length !== 1 || references.filter((one) => one.isWrite()).length > Number(defs[0].type === 'Variable'))
        continue;
      const [type, node] = [defs[0].type, defs[0].node as AnyNode];
      const declared = type === 'FunctionName' || type === 'ClassName' ? node : null;
      const value = node.type === 'VariableDeclarator' && node.id.type === 'Identifier' ? node.init : declared;
      for (const { identifier } of references) {
        if (value) this.values.set(identifier, value);
        else if (node.type === 'VariableDeclarator' && !node.init) this.items.add(identifier);
      }
    }
    full(tree, (node) => this.note(node));
  }

  /** What an expression can stand for. Empty if that is not known. */
  of(node: AnyNode, depth = 0): AnyNode[] {
    const follow = (next: AnyNode | null | undefined): AnyNode[] =>
      next && depth < 20 ? this.of(next, depth + 1) : [];
    if (node.type === 'Identifier') return follow(this.values.get(node));
    if (node.type === 'NewExpression') return follow(node.callee);
    if (node.type === 'MemberExpression')
      return this.membersFor(node, follow).flatMap((value) => follow(value)[0] ?? value);
    // esbuild wraps a function in a call that keeps its name.
    const isNaming =
      node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === '__name';
    return isNaming ? follow(node.arguments[0]) : [node];
  }

  private membersFor(node: MemberExpression, follow: (next: AnyNode) => AnyNode[]): AnyNode[] {
    const [name, { object }] = [nameOf(node) ?? '', node];
    const all = this.decorates ? [] : (this.members.get(name) ?? []);
    const valuesOf = (wanted: (by: AnyNode) => boolean): AnyNode[] =>
      all.flatMap(({ by, value }) => (wanted(by) || by.type === 'AssignmentExpression' ? [value] : []));
    // A method can be inherited or overridden, so that of any class can be meant.
    const ofClasses = valuesOf(({ type }) => type !== 'Property');
    if (object.type === 'ThisExpression' || object.type === 'Super')
      return ofClasses.length > 0 ? ofClasses : valuesOf(() => true);
    const [owner] = follow(object);
    if (owner?.type === 'ObjectExpression') return valuesOf((by) => owner.properties.some((one) => one === by));
    if (owner && isClass(owner)) return ofClasses;
    if (this.hasPackages || this.foreign.has(name)) return [];
    if (!this.ofSimulation.has(name)) return valuesOf(() => true);
    return this.items.has(object) ? ofClasses : [];
  }

  private note(node: AnyNode): void {
    this.decorates ||= node.type === 'Identifier' && node.name === '__decorateElement';
    const isAssignment = node.type === 'AssignmentExpression';
    const name = nameOf(isAssignment ? node.left : node);
    const value = isAssignment ? node.right : 'key' in node ? node.value : null;
    if (name === undefined || !value) return;
    if (!this.members.has(name)) this.members.set(name, []);
    this.members.get(name)?.push({ by: node, value });
  }
}
