import type { SyntaxNode } from '@crg/tree-sitter';
import type { KotlinExtractor } from './extractor.js';

/** The innermost blocks of Kotest's styles. In some, a text is called. */
const TEST = /^(test|it|should|[tT]hen|expect|scenario|"[^]*")$/;
const HOOK = /^(before|after)(Test|Each|Any|Spec|Container)$/;

/** Kotest writes a test or a hook as a call with a block. It gets a node, whose code `visit` reads. */
export function inKotestSymbol<T>(x: KotlinExtractor, call: SyntaxNode, head: SyntaxNode, visit: () => T): T {
  const body = call.find('annotated_lambda');
  const name = body && head.first!.text;
  const isTest = name !== undefined && TEST.test(name);
  if (!name || (!isTest && !HOOK.test(name)) || x.facts.symbols[x.symbol].kind !== 'Class') return visit();
  if (!x.facts.text.includes('io.kotest')) return visit();
  const title = (isTest && /"([^"\n]*)"/.exec(head.text)?.[1]) || name;
  const symbol = x.addSymbol(
    { kind: isTest ? 'Test' : 'Function', node: call, body, traits: isTest ? [] : ['setup'] },
    title,
  );
  return x.within(x.scope, symbol, visit);
}
