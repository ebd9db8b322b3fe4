import { Flag, type ExprId } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import { segmentsOf, type RustExtractor } from './extractor.js';
import { pathTo } from './types.js';

/**
 * Reads a field of the struct or variant that a pattern names. An enum holds its variants' fields as `Variant.field`.
 */
function fieldReader(x: RustExtractor, path: SyntaxNode, subject: ExprId): (field: string) => ExprId {
  const segments = segmentsOf(path);
  const [name, named] = [segments.at(-1)!, x.use(pathTo(x, path), path)];
  const owners = [subject, segments.length > 1 ? x.facts.instance(x.resolve(segments.slice(0, -1))) : 0];
  return (field) =>
    x.facts.first([
      ...owners.map((owner) => x.field(owner, `${name}.${field}`)),
      x.field(x.facts.instance(named), field),
    ]);
}

/** Declares the names in a pattern that is matched against `value`. */
export function bind(x: RustExtractor, pattern: SyntaxNode | undefined, value: ExprId): void {
  if (!pattern) return;
  const parts = pattern.children.filter(({ field }) => field !== 'type');
  const rest = parts.findIndex(({ type }) => type === 'remaining_field_pattern');
  const byPosition = (read: (position: number) => ExprId): void =>
    parts.forEach((part, position) => bind(x, part, rest >= 0 && position > rest ? 0 : read(position)));
  switch (pattern.type) {
    case 'identifier':
    case 'shorthand_field_identifier':
      return void (/^\p{Lu}/u.test(pattern.text) ? x.read(pattern) : x.variable(pattern.text, 0, value));
    case 'scoped_identifier':
      return void x.visit(pattern);
    case 'tuple_pattern':
      return byPosition((position) => x.item(value, position));
    case 'slice_pattern':
      return parts.forEach((part) => bind(x, part, part.type === 'captured_pattern' ? value : x.elementOf(value)));
    case 'tuple_struct_pattern': {
      const read = fieldReader(x, pattern.first!, value);
      return byPosition((position) => read(String(position)));
    }
    case 'struct_pattern': {
      const read = fieldReader(x, pattern.first!, value);
      return parts.forEach((part) => bind(x, part.get('pattern') ?? part.get('name'), read(part.textOf('name'))));
    }
    default:
      for (const part of parts) {
        if (part.field === 'condition') x.visit(part);
        else bind(x, part, value);
      }
  }
}

export function declareParameters(x: RustExtractor, parameters: SyntaxNode[]): void {
  const patterns = parameters
    .filter(({ type }) => type !== 'attribute_item')
    .map((node, position) => {
      const pattern = node.type === 'parameter' ? node.get('pattern') : node;
      const isReceiver = node.type === 'self_parameter' || pattern?.type === 'self';
      const name = isReceiver ? 'self' : pattern?.type === 'identifier' ? pattern.text : `#${position}`;
      x.parameter(
        name,
        isReceiver || node.type !== 'parameter' ? 0 : x.visit(node.get('type')),
        isReceiver ? Flag.Receiver : 0,
      );
      return [name, pattern] as const;
    });
  for (const [name, pattern] of patterns) if (name.startsWith('#')) bind(x, pattern, x.name(name));
}
