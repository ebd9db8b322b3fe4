import type { ExprId } from '@crg/core';
import { allOf, each, literal, transparent, type Extractor, type Rules, type SyntaxNode } from '@crg/tree-sitter';

const BOXES: Record<string, string> = {
  byte: 'Byte',
  short: 'Short',
  char: 'Character',
  long: 'Long',
  float: 'Float',
  double: 'Double',
};

/** A name written from the root package. The parts before the first capital are its package. */
export function qualified(x: Extractor, parts: string[]): ExprId {
  const capital = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const split = capital < 0 ? parts.length - 1 : capital;
  return x.path(x.package(parts.slice(0, split).join('.')), parts.slice(split));
}

/** A type's name, without the `use` site that reading it makes. */
export function typeName(x: Extractor, node: SyntaxNode): ExprId {
  if (node.type === 'generic_type') return typeName(x, node.first!);
  if (!node.type.startsWith('scoped')) return x.name(node.text);
  if (/^\p{Ll}[\w.]*$/u.test(node.text)) return qualified(x, node.text.split('.'));
  const outer = typeName(x, node.first!);
  if (node.first!.type === 'type_identifier' && /^\p{Lu}/u.test(node.text)) x.readField(x.facts.instance(outer), node);
  return x.member(outer, node.last!.text);
}

export function arrayOf(x: Extractor, element: ExprId, dimensions: readonly SyntaxNode[]): ExprId {
  const depth = dimensions.reduce(
    (sum, node) => sum + (node.type === 'dimensions' ? node.text.split('[').length - 1 : 1),
    0,
  );
  return Array.from({ length: depth }).reduce<ExprId>((type) => x.facts.builtin('$Array', [type]), element);
}

export function declareTypeParameters(x: Extractor, node: SyntaxNode): void {
  const written = node.under('type_parameters');
  const names = written.map((parameter) => parameter.find('type_identifier')?.text ?? '');
  x.typeParameters(names, (index) => allOf(x, x.visitAll(written[index].inside('type_bound'))));
}

export const typeRules: Rules<Extractor> = {
  type_identifier: (x, node) => (node.text === 'var' ? 0 : x.typed(typeName(x, node), node)),
  scoped_type_identifier: (x, node) => x.typed(typeName(x, node), node),
  generic_type: (x, node) => x.typed(typeName(x, node), node, x.visitAll(node.inside('type_arguments'))),
  array_type: (x, node) => arrayOf(x, x.visit(node.get('element')), node.all('dimensions')),
  ...each('annotated_type wildcard', transparent),
  catch_type: (x, node) => x.facts.union(x.visitAll(node.children)),
  // A primitive is typed as its box, which is all that choosing an overload needs.
  ...each<Extractor>('integral_type floating_point_type', (x, { text }) => x.facts.builtin(BOXES[text] ?? 'Integer')),
  decimal_floating_point_literal: (x, { text }) => x.facts.builtin(/f$/i.test(text) ? 'Float' : 'Double'),
  ...each<Extractor>(
    'decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal',
    (x, { text }) => x.facts.builtin(/l$/i.test(text) ? 'Long' : 'Integer'),
  ),
  ...each('boolean_type true false', literal('Boolean')),
  character_literal: literal('Character'),
  string_literal: literal('String'),
};
