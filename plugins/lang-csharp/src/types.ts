import type { ExprId } from '@crg/core';
import { allOf, each, literal, transparent, type Extractor, type Rules, type SyntaxNode } from '@crg/tree-sitter';

const PREDEFINED: Record<string, string> = {
  string: 'String',
  object: 'Object',
  bool: 'Boolean',
  char: 'Char',
  long: 'Int64',
  double: 'Double',
  float: 'Double',
  decimal: 'Double',
};

/** `Box` and `Box<T>` are different types, so a type's name holds its number of parameters. */
export const withArity = (name: string, arity: number): string => (arity ? `${name}\`${arity}` : name);

export const simpleName = (node: SyntaxNode | undefined): string =>
  node?.type === 'generic_name'
    ? node.first!.text
    : node?.get('name')
      ? simpleName(node.get('name'))
      : (node?.text ?? '');

export const typeArgumentsOf = (node: SyntaxNode): SyntaxNode[] =>
  (node.get('name') ?? node).inside('type_argument_list');

/** A name as it is declared, if it is a type's. */
export function declaredName(node: SyntaxNode): string {
  const list = (node.get('name') ?? node).find('type_argument_list');
  return withArity(simpleName(node), list ? list.children.length || list.text.split(',').length : 0);
}

/** A type's name, without the `use` site that reading it makes. */
export function typeName(x: Extractor, node: SyntaxNode): ExprId {
  if (node.type === 'alias_qualified_name') {
    const alias = node.first!.text;
    return x.member(alias === 'global' ? x.package('') : x.name(alias), declaredName(node));
  }
  return node.type === 'qualified_name'
    ? x.member(typeName(x, node.first!), declaredName(node))
    : x.name(declaredName(node));
}

export const builtinOf = (x: Extractor, name: string, args: readonly ExprId[]): ExprId =>
  x.facts.builtin(withArity(name, args.length), args);

function tupleOf(x: Extractor, elements: SyntaxNode[]): ExprId {
  const types = elements.map((element) => typeOf(x, element.first));
  if (!elements.some((element) => element.get('name'))) return x.tuple(types);
  return x.declared(
    x.define({ kind: 'object', name: '' }, undefined, () =>
      elements.forEach((element, position) => {
        for (const name of [element.textOf('name'), `Item${position + 1}`]) x.variable(name, types[position]);
      }),
    ),
  );
}

/** A value of the written type. Unknown for `var`. */
export function typeOf(x: Extractor, node: SyntaxNode | undefined): ExprId {
  switch (node?.type) {
    case 'identifier':
    case 'generic_name':
    case 'qualified_name':
    case 'alias_qualified_name':
      // A lambda is written for an expression tree as for its delegate.
      if (declaredName(node) === 'Expression`1') return typeOf(x, typeArgumentsOf(node)[0]);
      return node.text === 'dynamic'
        ? 0
        : x.typed(
            typeName(x, node),
            node,
            typeArgumentsOf(node).map((argument) => typeOf(x, argument)),
          );
    case 'predefined_type':
      return node.text === 'void' ? 0 : x.facts.builtin(PREDEFINED[node.text] ?? 'Int32');
    case 'array_type':
      x.visit(node.get('rank'));
      return builtinOf(x, 'Array', [typeOf(x, node.first)]);
    case 'tuple_type':
      return tupleOf(x, node.children);
    case 'nullable_type':
    case 'pointer_type':
    case 'ref_type':
    case 'scoped_type':
    case 'primary_constructor_base_type':
      return typeOf(x, node.first);
    default:
      return 0;
  }
}

export const typeParameterNames = (node: SyntaxNode): string[] =>
  node.inside('type_parameter_list').map((parameter) => parameter.textOf('name'));

export function declareTypeParameters(x: Extractor, node: SyntaxNode): void {
  const names = typeParameterNames(node);
  x.typeParameters(names, (index) => {
    const clause = node.filter('type_parameter_constraints_clause').find(({ first }) => first?.text === names[index]);
    return allOf(x, clause?.children.map((constraint) => typeOf(x, constraint.get('type'))) ?? []);
  });
}

export const typeRules: Rules<Extractor> = {
  predefined_type: (x, node) => x.classOf(typeOf(x, node)),
  ...each<Extractor>('qualified_name alias_qualified_name', (x, node) => x.use(typeName(x, node), node)),
  ...each('array_type nullable_type tuple_type', typeOf),
  ...each(
    'string_literal verbatim_string_literal raw_string_literal interpolated_string_expression',
    literal('String'),
  ),
  integer_literal: literal('Int32'),
  real_literal: literal('Double'),
  boolean_literal: literal('Boolean'),
  character_literal: literal('Char'),
  ...each(
    'parenthesized_expression postfix_unary_expression prefix_unary_expression checked_expression ref_expression',
    transparent,
  ),
};
