import type { SyntaxNode } from '@crg/tree-sitter';
import type { PhpExtractor } from './extractor.js';
import { isTestFile } from './testing.js';

const TEST = /^(it|test)$/;
const HOOK = /^(before|after)(Each|All)$/;

/** Pest writes a test or a hook as a call that is given a closure. It gets a node, whose code `visit` reads. */
export function inPestSymbol<T>(x: PhpExtractor, call: SyntaxNode, visit: () => T): T {
  const name = call.first!.text;
  const isTest = TEST.test(name);
  if (x.symbol !== 0 || (!isTest && !HOOK.test(name)) || !isTestFile(x.facts.path)) return visit();
  const args = call.inside('arguments').map(({ last }) => last);
  const body = args.find((one) => one?.type === 'anonymous_function' || one?.type === 'arrow_function');
  if (!body) return visit();
  const title = isTest && args[0]?.type.endsWith('string') ? args[0].text.slice(1, -1) : name;
  const symbol = x.addSymbol(
    { kind: isTest ? 'Test' : 'Function', node: call, body, traits: isTest ? [] : ['setup'] },
    title,
  );
  return x.within(x.scope, symbol, visit);
}
