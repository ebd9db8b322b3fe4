import type { SymbolId } from '@crg/core';
import ts from 'typescript';
import { isNamedAsTest, mayHoldTests } from '../test-files.js';
import { dottedName, isFunctionLiteral, type Place, type Walker } from './walker.js';

const MODIFIERS =
  'only|skip|todo|concurrent|sequential|serial|fails|failing|each|for|skipIf|runIf|effect|live|scoped|prop';
const TEST = new RegExp(`^(?:[fx]?it|x?test|specify|Deno\\.test|QUnit\\.test)(?:\\.(?:${MODIFIERS}))*$`);
const HOOK = /^(?:test\.)?(before|after|beforeEach|afterEach|beforeAll|afterAll|setup|teardown)$/;

/** `it.each(table)` and ``it.each`table` `` are `it.each`. */
function runnerOf(callee: ts.Expression): string {
  if (ts.isCallExpression(callee)) return runnerOf(callee.expression);
  return dottedName(ts.isTaggedTemplateExpression(callee) ? callee.tag : callee) ?? '';
}

/** The symbol for a call that defines a test or a set-up hook. */
export function testSymbolOf(w: Walker, node: ts.CallExpression, place: Place): SymbolId | undefined {
  const [first, second] = node.arguments;
  if (!first || w.facts.symbols[place.symbol].kind === 'Test') return undefined;
  const runner = runnerOf(node.expression);
  const hook = HOOK.exec(runner)?.[1];
  if ((!hook && !TEST.test(runner)) || !mayHoldTests(w.facts.path)) return undefined;
  // A shared suite in a helper is run by the files that call it, and is no reason to run the helper.
  if (w.facts.symbols[place.symbol].kind === 'Function' && w.isExported(place.symbol) && !isNamedAsTest(w.facts.path))
    return undefined;
  if (hook)
    return node.arguments.some((arg) => isFunctionLiteral(arg) || ts.isIdentifier(arg))
      ? w.symbol('Function', hook, node, place, { isTest: true, traits: ['setup'] })
      : undefined;
  if (!second || (!ts.isStringLiteralLike(first) && !node.arguments.some(isFunctionLiteral))) return undefined;
  const title = ts.isStringLiteralLike(first) ? first.text : first.getText(w.source).replace(/^`|`$/g, '');
  return w.symbol('Test', title.replace(/\s+/g, ' ').trim() || runner, node, place, { isTest: true });
}
