import { KIND } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import type { PythonExtractor } from './extractor.js';

/** Notes the calls and variables whose truth decides a condition, which has been visited. */
export function noteNeeded(x: PythonExtractor, node: SyntaxNode | undefined): void {
  if (node?.type === 'call' || (node?.type === 'identifier' && x.scope.localNamed(node.text)))
    x.facts.site('need', node.value ?? 0, x.symbol, (node.first ?? node).end - 1);
  else if (/^(parenthesized_expression|not_operator|boolean_operator)$/.test(node?.type ?? ''))
    for (const part of node!.children) noteNeeded(x, part);
}

/** Notes a result that is indexed, iterated or computed with, at once or through a variable. It has been visited. */
export function noteOperand(x: PythonExtractor, node: SyntaxNode | undefined): void {
  const held = node?.type === 'identifier' ? x.scope.localNamed(node.text)?.value : undefined;
  if (node?.type === 'call' || (held && x.facts.expressions[held][KIND] === 'call')) noteNeeded(x, node);
}
