import type { ExprId } from '@crg/core';
import { allOf, each, literal, skip, transparent, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { segmentsOf, type RustExtractor } from './extractor.js';

/** Pointers that a method call sees through, and so stand for what they hold. */
export const POINTERS = new Set([
  'Box',
  'Rc',
  'Arc',
  'Pin',
  'Cow',
  'Ref',
  'RefMut',
  'MutexGuard',
  'RwLockReadGuard',
  'RwLockWriteGuard',
  'LazyLock',
  'Lazy',
]);

function typeArguments(x: RustExtractor, node: SyntaxNode): ExprId[] {
  return x.visitAll(node.under('type_arguments').filter(({ type }) => type !== 'lifetime'));
}

/** Uses the types that a path only passes: `Set::<Id>::new`, `<Order as Priced>::total`. */
function visitTypesAlong(x: RustExtractor, path: SyntaxNode | undefined): void {
  if (!path) return;
  typeArguments(x, path);
  x.visit(path.get('alias'));
  if (/^(generic|bracketed|qualified|scoped)_/.test(path.type)) visitTypesAlong(x, path.first);
}

/** What a path names. The type before its last segment counts as used. */
export function pathTo(x: RustExtractor, node: SyntaxNode): ExprId {
  const segments = segmentsOf(node);
  const owner = segments.at(-2) ?? '';
  if (/^\p{Lu}/u.test(owner) && owner !== 'Self') x.use(x.resolve(segments.slice(0, -1)), node);
  visitTypesAlong(x, node);
  return x.resolve(segments);
}

function namedType(x: RustExtractor, node: SyntaxNode): ExprId {
  const [segments, args] = [segmentsOf(node), typeArguments(x, node)];
  visitTypesAlong(x, node.first);
  if (segments[0] === 'Self') {
    const associated = segments.join('::');
    return segments.length === 1
      ? x.self()
      : x.facts.instance(x.facts.first([x.name(associated), x.member(x.self(), associated)]));
  }
  if (args.length > 0 && POINTERS.has(segments.at(-1)!)) return args[0];
  if (segments.length > 1) return x.typed(x.resolve(segments), node, args);
  return x.typed(x.name(segments[0]), node, args);
}

export function declareTypeParameters(x: RustExtractor, node: SyntaxNode): void {
  const written = node.under('type_parameters').filter(({ type }) => type === 'type_parameter');
  const names = written.map((parameter) => parameter.textOf('name'));
  x.typeParameters(names, (index) => {
    const predicates = node.inside('where_clause').filter((predicate) => predicate.textOf('left') === names[index]);
    return allOf(
      x,
      [written[index], ...predicates].flatMap((constraint) => x.visitAll(constraint.under('bounds'))),
    );
  });
  for (const parameter of written) x.visit(parameter.get('default_type'));
  for (const predicate of node.inside('where_clause'))
    if (!names.includes(predicate.textOf('left'))) x.sequence(predicate.children);
}

export const typeRules: Rules<RustExtractor> = {
  ...each('type_identifier scoped_type_identifier generic_type generic_type_with_turbofish', namedType),
  ...each('reference_type pointer_type abstract_type dynamic_type higher_ranked_trait_bound', transparent),
  ...each('lifetime label removed_trait_bound visibility_modifier attribute_item inner_attribute_item', skip),
  type_binding: (x, node) => x.visit(node.get('type')),
  bounded_type: (x, node) => allOf(x, x.visitAll(node.children)),
  primitive_type: (x, node) =>
    x.facts.builtin(node.text === 'str' ? 'String' : node.text === 'bool' ? 'Boolean' : 'Number'),
  ...each<RustExtractor>('array_type array_expression', (x, node) =>
    x.facts.builtin('Vec', x.visitAll(node.children).slice(0, 1)),
  ),
  ...each<RustExtractor>('tuple_type tuple_expression', (x, node) => x.tuple(x.visitAll(node.children))),
  function_type: (x, node) => x.functionType(x.visitAll(node.under('parameters')), x.visit(node.get('return_type'))),
  // A prefix makes it bytes, or a string of C.
  ...each<RustExtractor>('string_literal raw_string_literal', (x, node) =>
    /[bc]/.test(x.facts.text[node.start]) ? 0 : x.facts.builtin('String'),
  ),
  ...each('integer_literal float_literal char_literal', literal('Number')),
  boolean_literal: literal('Boolean'),
};
