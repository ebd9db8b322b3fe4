import type { ExprId } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import type { PythonExtractor } from './extractor.js';

/** The strings that an expression can yield, with `*` for the parts that are built at run time. */
export function namePattern(x: PythonExtractor, node: SyntaxNode): string {
  switch (node.type) {
    case 'string':
      return node
        .filter('string_content', 'interpolation')
        .map((part) => (part.type === 'interpolation' ? '*' : part.text))
        .join('');
    case 'binary_operator': {
      const left = namePattern(x, node.first!);
      return /%[sdr]/.test(left) ? left.replace(/%[sdr]/g, '*') : left + namePattern(x, node.last!);
    }
    case 'call': {
      const callee = node.first!;
      return callee.type === 'attribute' && callee.last!.text === 'format'
        ? namePattern(x, callee.first!).replace(/\{\w*\}/g, '*')
        : '*';
    }
    case 'identifier':
      return x.namePatterns.get(node.text) ?? '*';
    default:
      return '*';
  }
}

/** `getattr(object, name)`: a member if the name is fixed, else a possible call of the methods that fit. */
export function getattr(x: PythonExtractor, object: ExprId, name: SyntaxNode, isCalled: boolean): ExprId {
  const pattern = namePattern(x, name).replace(/\*+/g, '*');
  // A name of which nothing is known mostly reads data, and would let a test reach every method.
  if (!/^[\w*]+$/.test(pattern) || (pattern === '*' && !isCalled)) return 0;
  const member = x.member(object, pattern);
  x.facts.site('reflect', member, x.symbol, name.start);
  return pattern.includes('*') ? 0 : member;
}
