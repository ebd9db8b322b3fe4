import { KIND, partsIn, type ExprId } from '@crg/core';
import type { Extractor, SyntaxNode } from '@crg/tree-sitter';

/**
 * Notes how many results are taken from each call among these values, which have been visited and fill `count` places.
 */
export function noteResults(x: Extractor, nodes: readonly SyntaxNode[], count = nodes.length): void {
  for (const node of nodes) {
    if (node.type !== 'call_expression' || x.facts.expressions[node.value ?? 0][KIND] !== 'call') continue;
    const others = new Array<ExprId>(nodes.length === 1 ? Math.max(0, count - 1) : 0).fill(0);
    x.facts.site('unpack', x.tuple([node.value!, ...others]), x.symbol, node.first!.end - 1);
  }
}

/** Notes the type that a value, which has been visited, must have. */
export function noteFit(x: Extractor, node: SyntaxNode | undefined, type: ExprId | undefined): void {
  if (node?.value && type && node.text !== 'nil' && x.facts.expressions[node.value][KIND] !== 'builtin')
    x.facts.site('fit', x.tuple([node.value, type]), x.symbol, node.start);
}

export function noteReturned(x: Extractor, nodes: readonly SyntaxNode[]): void {
  const { type = 0 } = x.scope.owner.declaration;
  const declared = x.facts.expressions[type];
  const results = declared[KIND] === 'tuple' ? partsIn(declared) : [type];
  noteResults(x, nodes, results.length);
  if (nodes.length === results.length) nodes.forEach((node, index) => noteFit(x, node, results[index]));
}

/** Whether a type, or that of its elements, is another package's. */
const isQualified = (type: SyntaxNode | undefined): boolean =>
  type?.type === 'qualified_type' ||
  (!!type && type.type !== 'struct_type' && isQualified(type.type === 'generic_type' ? type.first : type.last));

/** Whether a literal's keys show that it is no struct: one is more than a name, or no other package could export it. */
const hasValueKeys = (entries: readonly SyntaxNode[], isForeign: boolean): boolean =>
  entries.some(({ type, first }) => {
    const key = type === 'keyed_element' ? first!.first : undefined;
    return key && (key.type !== 'identifier' || (isForeign && /^\p{Ll}/u.test(key.text)));
  });

/**
 * Notes the fields that a literal sets, and what the literals in it set that leave out their type. A named type may be
 * a map, whose keys are values. Of another package's type, only the keys tell that.
 */
export function noteFields(x: Extractor, literal: SyntaxNode, type: ExprId, areKeysFields: boolean): void {
  const isForeign = isQualified(literal.first);
  const note = (entries: readonly SyntaxNode[], owner: ExprId, mayBeFields: boolean): void => {
    const isMap = hasValueKeys(entries, isForeign);
    for (const entry of entries) {
      const key = mayBeFields && entry.type === 'keyed_element' ? entry.first!.first : undefined;
      const name = key?.type === 'identifier' ? key : undefined;
      const value = (entry.type === 'keyed_element' ? entry.last : entry)?.first;
      if (value) noteResults(x, [value]);
      if (!value || (mayBeFields && !name && value.type !== 'literal_value')) continue;
      const slot = x.member(owner, name && !isMap ? name.text : '_element');
      if (name && isMap) x.read(name);
      else if (name) {
        x.facts.site('fill', slot, x.symbol, name.start);
        if (!isForeign && !x.scope.localNamed(name.text)) x.use(x.facts.first([slot, x.name(name.text)]), name);
      }
      if (value.type === 'literal_value') note(value.children, slot, true);
      else noteFit(x, value, slot);
    }
  };
  if (type) note(literal.last!.children, type, areKeysFields);
}
