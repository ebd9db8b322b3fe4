import type { ExprId } from '@crg/core';
import { each, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import type { KotlinExtractor } from './extractor.js';

/** The name that a piece of a string starts with, after a `$`. The grammar leaves `$name` in the text, in pieces. */
const nameAt = ({ children }: SyntaxNode, at: number): string | undefined =>
  children[at - 1]?.text === '$' && children[at]?.type === 'string_content'
    ? /^[\p{L}_][\p{L}\p{N}_]*/u.exec(children[at].text)?.[0]
    : undefined;

export function stringParts(x: KotlinExtractor, node: SyntaxNode): (SyntaxNode | string | ExprId)[] {
  return node.children.flatMap((part, at): (SyntaxNode | string | ExprId)[] => {
    if (part.type === 'interpolation') return part.children;
    if (part.type === 'escape_sequence') return [part.text.replace(/^\\(?=\W)/, '')];
    if (nameAt(node, at + 1)) return [];
    const name = nameAt(node, at);
    return name ? [x.name(name), part.text.slice(name.length)] : [part.text];
  });
}

export const stringRules: Rules<KotlinExtractor> = each('string_literal multiline_string_literal', (x, node) => {
  node.children.forEach((part, at) => {
    const name = nameAt(node, at);
    if (!name) x.visit(part);
    else if (!x.scope.localNamed(name)) x.use(x.bare(name), part);
  });
  return x.facts.builtin('String');
});
