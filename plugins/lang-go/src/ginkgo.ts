import type { Extractor, SyntaxNode } from '@crg/tree-sitter';

const SPEC = /^(ginkgo\.)?F?(It|Specify|DescribeTable)$/;
const HOOK = /^(ginkgo\.)?(Just)?(Before|After)(Each|All|Suite)$/;

/** Ginkgo writes a spec or a hook as a call that is given a function. It gets a node, whose code `visit` reads. */
export function inGinkgoSymbol<T>(x: Extractor, call: SyntaxNode, visit: () => T): T {
  const callee = call.first!;
  if (!x.facts.path.endsWith('_test.go') || callee.type === 'func_literal') return visit();
  const args = call.under('arguments');
  const body = args.find(({ type }) => type === 'func_literal');
  const isSpec = body !== undefined && SPEC.test(callee.text);
  if (!body || (!isSpec && !HOOK.test(callee.text)) || !x.facts.text.includes('onsi/ginkgo')) return visit();
  const title = isSpec && args[0].type.endsWith('string_literal') ? args[0].text.slice(1, -1) : callee.text;
  const traits = isSpec ? [] : callee.text.endsWith('Suite') ? ['folder-setup' as const] : ['setup' as const];
  return x.within(x.scope, x.addSymbol({ kind: isSpec ? 'Test' : 'Function', node: call, body, traits }, title), visit);
}
