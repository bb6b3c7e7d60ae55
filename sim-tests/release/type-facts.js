// The declarations of a built package, as one line for each fact that a program can rely on.
// A union gives a line for each member, so widening a type adds lines and takes none away.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { API, ModuleKind, ScriptTarget, SymbolFlags, TypeFlags } from 'typescript/sync';

/**
 * Types in `named` are written as their names, and all others are spelt out, so that naming a type changes no line.
 * Without `named`, it is every export. `unnamed` lists the package's types that were met and are not exported.
 */
export function typeFacts(root, named) {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const entries = Object.entries(exports).filter(([, { types }]) => types);
  const api = new API({ cwd: root });
  const options = { strict: true, module: ModuleKind.NodeNext, target: ScriptTarget.ES2023, types: [] };
  const program = api.createProgram(
    entries.map(([, { types }]) => join(root, types)),
    options,
  );
  const { checker } = program.getProject();
  const exported = entries.flatMap(([path, { types }]) =>
    checker.getExportsOfModule(checker.getSymbolOfSourceFile(join(root, types))).map((alias) => ({
      path: `sandtable${path.slice(1)} ${alias.name}`,
      symbol: alias.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias,
    })),
  );
  const names = new Set(exported.map(({ symbol }) => symbol.name));
  const [facts, unnamed] = [new Set(), new Set()];
  const ours = (symbol) => symbol.declarations.some(({ path }) => !/node_modules|\blib\.[^/]*d\.ts$/.test(path));
  const hidden = (symbol) => symbol.declarations.some((one) => /^(private|protected) /.test(one.resolve().getText()));

  function visit(path, type, within = [], top = false) {
    const inner = (suffix, part) => visit(path + suffix, part, [...within, type.id]);
    const alias = type.getAliasSymbol();
    const symbol = alias ?? (type.isObjectType() ? type.getSymbol() : undefined);
    const name = symbol && !symbol.name.startsWith('__') && !(symbol.flags & SymbolFlags.Function) ? symbol.name : null;
    const isMember = symbol && symbol.flags & SymbolFlags.Method;
    if (name && !isMember && ours(symbol) && !names.has(name)) unnamed.add(name);
    if (name && !isMember && !top && (ours(symbol) ? (named ?? names).has(name) : !alias || !type.isObjectType())) {
      facts.add(`${path}: ${name}`);
      const given = alias ? type.getAliasTypeArguments() : type.isTypeReference() ? checker.getTypeArguments(type) : [];
      for (const [nth, part] of given.entries()) if (!part.isTypeParameter()) inner(`<${name} ${nth}>`, part);
    } else if (within.includes(type.id)) {
      facts.add(`${path}: itself`);
    } else if ((type.isUnionType() && !(type.flags & TypeFlags.Boolean)) || type.isIntersectionType()) {
      for (const part of type.getTypes()) inner('', part);
    } else if (type.isTypeParameter()) {
      inner('', checker.getBaseConstraintOfType(type) ?? checker.getUnknownType());
    } else if (type.isObjectType() && checker.isTupleType(type)) {
      for (const [nth, part] of checker.getTypeArguments(type).entries()) inner(`[${nth}]`, part);
    } else if (type.isObjectType()) {
      facts.add(`${path}: object`);
      for (const member of type
        .getProperties()
        .filter((one) => !/^(prototype|.*#private)$/.test(one.name) && !hidden(one))) {
        if (member.declarations.length > 0 && !ours(member)) continue;
        const key = `.${member.name.replace(/^__@(\w+)@\d+$/, '[$1]')}`;
        inner(key + (member.flags & SymbolFlags.Optional ? '?' : ''), checker.getTypeOfSymbol(member));
      }
      for (const { valueType } of type.getIndexInfos()) inner('[key]', valueType);
      for (const [mark, list] of [
        ['', type.getCallSignatures()],
        [' new', type.getConstructSignatures()],
      ]) {
        for (const signature of list) {
          for (const [nth, one] of signature.getParameters().entries()) {
            const optional = checker.isOptionalParameter(one.declarations[0].resolve());
            inner(`${mark}(${nth}${optional ? '?' : ''})`, checker.getTypeOfSymbol(one));
          }
          inner(`${mark}()`, checker.getReturnTypeOfSignature(signature));
        }
      }
    } else {
      facts.add(`${path}: ${checker.typeToString(type)}`);
    }
  }

  for (const { path, symbol } of exported) {
    if (symbol.flags & SymbolFlags.Value) visit(`value ${path}`, checker.getTypeOfSymbol(symbol), [], true);
    if (symbol.flags & SymbolFlags.Type) visit(`type ${path}`, checker.getDeclaredTypeOfSymbol(symbol), [], true);
  }
  api.close();
  return { facts: [...facts], unnamed: [...unnamed] };
}
