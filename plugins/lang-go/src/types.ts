import { Flag, type Declaration, type ExprId } from '@crg/core';
import { each, transparent, type Extractor, type Rules, type SyntaxNode } from '@crg/tree-sitter';

/** A type's name, without the `use` site that reading it makes. */
export function typeName(x: Extractor, node: SyntaxNode): ExprId {
  return node.type === 'qualified_type' ? x.member(x.name(node.first!.text), node.last!.text) : x.name(node.text);
}

/** `T` in `*pkg.T[K]`. */
export function baseNameOf(type: SyntaxNode | undefined): string {
  if (!type?.first) return type?.text ?? '';
  return baseNameOf(type.type === 'qualified_type' ? type.last : type.first);
}

export function declareTypeParameters(x: Extractor, node: SyntaxNode): void {
  const written = node
    .under('type_parameters')
    .flatMap((group) => group.all('name').map((name) => [name.text, group.get('type')] as const));
  x.typeParameters(
    written.map(([name]) => name),
    (index) => x.visit(written[index][1]),
  );
}

/** Each name of a list with its type. A type without a name counts once. */
function namedTypes(x: Extractor, groups: SyntaxNode[]): [name: string, type: ExprId, isRest: boolean][] {
  return groups.flatMap((group) => {
    const [type, names] = [x.visit(group.get('type')), group.all('name').map((name) => name.text)];
    return (names.length ? names : ['']).map((name): [string, ExprId, boolean] => [
      name,
      type,
      group.type.startsWith('variadic'),
    ]);
  });
}

export function declareSignature(x: Extractor, node: SyntaxNode, declaration: Declaration): void {
  declareTypeParameters(x, node);
  // Types come first: in `func(user user.ID) *user.Info` the parameter hides the package only in the body.
  const parameters = namedTypes(x, node.under('parameters'));
  const result = node.get('result');
  const results =
    result?.type === 'parameter_list' ? namedTypes(x, result.children) : result ? [['', x.visit(result)] as const] : [];
  for (const [name, type, isRest] of parameters)
    x.parameter(name, isRest ? x.facts.builtin('_slice', [type]) : type, isRest ? Flag.Rest : 0);
  for (const [name, type] of results) if (name) x.variable(name, type);
  declaration.type = results.length === 1 ? results[0][1] : x.tuple(results.map(([, type]) => type));
}

export function declareFields(x: Extractor, struct: SyntaxNode): void {
  for (const field of struct.inside('field_declaration_list')) {
    const [type, names] = [x.visit(field.get('type')), field.all('name')];
    if (names.length === 0) x.variable(baseNameOf(field.get('type')), type, 0, Flag.Embedded);
    for (const name of names) x.variable(name.text, type);
  }
}

export function declareMethodSet(x: Extractor, node: SyntaxNode, declaration: Declaration): void {
  for (const element of node.children) {
    if (element.type === 'method_elem') {
      const symbol = declaration.symbol ? ({ kind: 'Function', node: element } as const) : undefined;
      x.define({ kind: 'function', name: element.textOf('name'), flags: Flag.Abstract }, symbol, (method) =>
        declareSignature(x, element, method),
      );
    } else (declaration.bases ??= []).push(x.visit(element));
  }
}

export const typeRules: Rules<Extractor> = {
  ...each<Extractor>('type_identifier qualified_type', (x, node) => x.typed(typeName(x, node), node)),
  generic_type: (x, node) => x.typed(typeName(x, node.first!), node, x.visitAll(node.under('type_arguments'))),
  ...each('pointer_type parenthesized_type negated_type', transparent),
  ...each<Extractor>('type_elem type_constraint', (x, node) => x.facts.union(x.visitAll(node.children))),
  ...each<Extractor>('slice_type array_type implicit_length_array_type', (x, node) =>
    x.facts.builtin('_slice', [x.sequence(node.children)]),
  ),
  map_type: (x, node) => x.facts.builtin('_map', x.visitAll(node.children)),
  channel_type: (x, node) => x.facts.builtin('_chan', [x.visit(node.last)]),
  function_type: (x, node) => x.lambda((signature) => declareSignature(x, node, signature)),
  struct_type: (x, node) => x.declared(x.define({ kind: 'object', name: '' }, undefined, () => declareFields(x, node))),
  interface_type: (x, node) =>
    node.first
      ? x.declared(x.define({ kind: 'object', name: '' }, undefined, (type) => declareMethodSet(x, node, type)))
      : x.facts.builtin('any'),
};
