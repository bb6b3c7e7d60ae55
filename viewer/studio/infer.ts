import type { syntaxTree } from '@codemirror/language';
import { TYPES } from './api.js';

export type SyntaxNode = ReturnType<typeof syntaxTree>['topNode'];

const GIVE_ITEM = ['at', 'find', 'findLast', 'pop', 'shift', 'reduce'];
const GIVE_LIST = ['concat', 'filter', 'reverse', 'slice', 'sort', 'toReversed', 'toSorted'];
const SCOPE =
  /^(Script|Block|ForStatement|ArrowFunction|FunctionDeclaration|FunctionExpression|MethodDeclaration|Property|ClassBody)$/;
/** What these names stand for where nothing else tells. */
const USUAL = new Map(Object.entries({ piece: 'Piece', field: 'Field', cell: 'Cell' }));
/** Definitions can lead round in a circle. */
const MOST_STEPS = 30;

const itemOf = (type: string): string => (type.endsWith('[]') ? type.slice(0, -2) : '');

/** Follows names, calls and loops back to a type of the game, such as `Piece` or `Cell[]`. It gives '' if it cannot tell. */
export class Inference {
  private steps = 0;

  constructor(private readonly textOf: (node: SyntaxNode) => string) {}

  typeOf(node: SyntaxNode | null | undefined): string {
    if (!node || this.steps++ > MOST_STEPS) return '';
    if (node.name === 'VariableName')
      return this.ofDefinition(this.definition(node, 'VariableDefinition')) || (USUAL.get(this.textOf(node)) ?? '');
    if (node.name === 'MemberExpression') return this.ofMember(node);
    if (node.name === 'ParenthesizedExpression') return this.typeOf(node.firstChild?.nextSibling);
    if (node.name === 'ArrayExpression') return this.typeOf(node.getChild('Spread')?.nextSibling);
    if (node.name === 'ConditionalExpression') return this.typeOf(node.firstChild?.nextSibling?.nextSibling);
    if (node.name === 'CallExpression' && this.textOf(node).match(/^[\w.]+\.pick\(/))
      return itemOf(this.typeOf(node.lastChild?.firstChild?.nextSibling));
    return /^(Call|Binary|Postfix)Expression$/.test(node.name) ? this.typeOf(node.firstChild) : '';
  }

  private ofMember(node: SyntaxNode): string {
    const property = node.getChild('PropertyName');
    if (property && node.firstChild?.name === 'this')
      return this.ofDefinition(this.definition(property, 'PropertyDefinition'));
    const owner = this.typeOf(node.firstChild);
    const name = property && this.textOf(property);
    if (name === null || GIVE_ITEM.includes(name)) return itemOf(owner);
    return GIVE_LIST.includes(name) ? owner : (TYPES.get(owner)?.find((one) => one.name === name)?.type ?? '');
  }

  /** The definition of a name in the innermost scope around it that has one. */
  private definition(use: SyntaxNode, kind: string): SyntaxNode | undefined {
    const found: SyntaxNode[] = [];
    const search = (node: SyntaxNode | null, depth: number): void => {
      for (let child = node?.firstChild; child; child = child.nextSibling) {
        if (child.name === kind && this.textOf(child) === this.textOf(use)) found.push(child);
        // The name of a method belongs to its class.
        else if (
          !SCOPE.test(child.name) ||
          (depth === 0 && node?.name === 'ClassBody' && kind === 'PropertyDefinition')
        )
          search(child, depth + 1);
      }
    };
    for (let scope = use.parent; scope && found.length === 0; scope = scope.parent)
      if (SCOPE.test(scope.name)) search(scope, 0);
    return found[0];
  }

  private ofDefinition(node: SyntaxNode | null | undefined): string {
    if (!node) return '';
    const { parent } = node;
    let next = node.nextSibling;
    if (next?.name === 'Optional' || next?.name === 'ParamList') next = next.nextSibling;
    if (next?.name === 'TypeAnnotation') return /\w+(\[\])?/.exec(this.textOf(next).replace('readonly', ''))?.[0] ?? '';
    if (parent?.name === 'ParamList') return this.ofParameter(node, parent);
    if (parent?.name === 'ArrayPattern') return itemOf(this.ofDefinition(parent));
    if (parent?.name === 'PatternProperty') {
      const owner = TYPES.get(this.ofDefinition(parent.parent));
      return owner?.find(({ name }) => name === this.textOf(parent.firstChild ?? node))?.type ?? '';
    }
    if (next?.name === 'of') return itemOf(this.typeOf(next.nextSibling));
    return next?.name === 'Equals' ? this.typeOf(next.nextSibling) : '';
  }

  private ofParameter(node: SyntaxNode, list: SyntaxNode): string {
    const owner = list.parent as SyntaxNode;
    const place = list.getChildren('VariableDefinition').findIndex(({ from }) => from === node.from);
    if (/^decide\b/.test(this.textOf(owner))) return ['Piece', 'Field'][place] ?? '';
    // A function that is handed to a method of a list is given its items.
    const callee = owner.parent?.name === 'ArgList' ? owner.parent.prevSibling : null;
    if (callee?.name === 'MemberExpression' && (place === 0 || /(sort|Sorted|reduce)$/.test(this.textOf(callee))))
      return itemOf(this.typeOf(callee.firstChild));
    return '';
  }
}
