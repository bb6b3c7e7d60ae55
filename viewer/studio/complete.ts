import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { ensureSyntaxTree, syntaxTree } from '@codemirror/language';
import { DIRECTIONS } from '../../src/wargame/geometry.js';
import { type Member, ORDERS, TYPES } from './api.js';
import { Inference, type SyntaxNode } from './infer.js';

const PARSING_MS = 1000;
const LIST_MEMBERS = 'length at every filter find findIndex forEach includes map reduce slice some toSorted'.split(' ');

/** The texts that can follow some code. */
const TEXTS: readonly (readonly [before: RegExp, texts: readonly string[]])[] = [
  [/(\bmove\(|\bcanMove\(.*,|heading\s*[=!]==?)\s*$/, DIRECTIONS],
  [/(\bcrossingTime\(|kind\s*[=!]==?)\s*$/, ['tank', 'soldier']],
  [/\bterrain\(.*\)\s*[=!]==?\s*$/, ['grass', 'water', 'hills', 'swamp', 'base']],
  [/team\s*[=!]==?\s*$/, ['A', 'B']],
];

const option = ({ name, signature, doc }: Member): Completion => ({
  label: name,
  type: signature.startsWith(':') ? 'property' : 'method',
  detail: signature,
  info: doc || undefined,
});

/** With no more than a label and its help, each takes the place of the editor's own offer of an imported name. */
const ORDER_OPTIONS = ORDERS.map(({ name, signature, doc }) => ({ label: name, info: `${name}${signature}\n${doc}` }));

function membersFor(owner: SyntaxNode, textOf: (node: SyntaxNode) => string): Completion[] {
  if (textOf(owner) === 'Math')
    return Object.getOwnPropertyNames(Math).flatMap((label) => (label === 'random' ? [] : [{ label }]));
  if (owner.name === 'this') {
    let body: SyntaxNode | null = owner;
    while (body && body.name !== 'ClassBody') body = body.parent;
    const members = ['PropertyDeclaration', 'MethodDeclaration'].flatMap((kind) => body?.getChildren(kind) ?? []);
    return members.flatMap((one) => one.getChildren('PropertyDefinition')).map((name) => ({ label: textOf(name) }));
  }
  const type = new Inference(textOf).typeOf(owner);
  return type.endsWith('[]')
    ? LIST_MEMBERS.map((label) => ({ label, type: 'method' }))
    : (TYPES.get(type) ?? []).map(option);
}

/** Offers the members of Field, Piece and what they lead to, the orders, and the texts that those take. */
export function completeGame(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  // On a slow machine, the editor's own parsing can lag behind the typing.
  const tree = ensureSyntaxTree(state, state.doc.length, PARSING_MS) ?? syntaxTree(state);
  const node = tree.resolveInner(pos, -1);
  const textOf = ({ from, to }: SyntaxNode): string => state.sliceDoc(from, to);
  const from = context.matchBefore(/[\w$]*/)?.from ?? pos;
  const offer = (options: readonly Completion[]): CompletionResult => ({ from, options, validFor: /^[\w$]*$/ });
  if (node.name === 'String') {
    const before = state.sliceDoc(state.doc.lineAt(pos).from, node.from);
    const [, texts = []] = TEXTS.find(([pattern]) => pattern.test(before)) ?? [];
    return offer(texts.map((label) => ({ label, type: 'text' })));
  }
  const owner = node.parent?.name === 'MemberExpression' ? node.parent.firstChild : null;
  if (owner && ['.', '?.', 'PropertyName'].includes(node.name)) return offer(membersFor(owner, textOf));
  if (node.name === 'TypeName')
    return offer([...TYPES.keys(), 'Order', 'Direction', 'Strategy'].map((label) => ({ label, type: 'type' })));
  const wanted = node.name === 'VariableName' || (explicit && from === pos && !/Comment|Template/.test(node.name));
  return wanted ? offer(ORDER_OPTIONS) : null;
}
