import type { SymbolId } from '@crg/core';
import ts from 'typescript';
import { isNamedAsTest, mayHoldTests } from '../test-files.js';
import { dottedName, isFunctionLiteral, type Place, type Walker } from './walker.js';

const MODIFIERS =
  'only|skip|todo|concurrent|sequential|serial|fails|failing|each|for|skipIf|runIf|effect|live|scoped|prop';
const TEST = new RegExp(`^(?:[fx]?it|x?test|specify|Deno\\.test|QUnit\\.test)(?:\\.(?:${MODIFIERS}))*$`);
const OWN_NAME = new RegExp(`^(?![fx]?(?:describe|suite|context|bench)\\b)\\w+(?:\\.(?:${MODIFIERS}))*$`);
const HOOK = /^(?:test\.)?(before|after|beforeEach|afterEach|beforeAll|afterAll|setup|teardown)$/;

/** `it.each(table)` and ``it.each`table` `` are `it.each`. */
function runnerOf(callee: ts.Expression): string {
  if (ts.isCallExpression(callee)) return runnerOf(callee.expression);
  return dottedName(ts.isTaggedTemplateExpression(callee) ? callee.tag : callee) ?? '';
}

/**
 * Whether a statement of a test file hands a title and a function to something that is named in the repository, as to
 * what `test.extend()` made. A suite that holds tests of its own is none.
 */
function isOwnTestFunction(w: Walker, node: ts.CallExpression, runner: string, place: Place): boolean {
  const [title, body] = [node.arguments[0], node.arguments.at(-1)!];
  if (!ts.isStringLiteralLike(title) || !isFunctionLiteral(body) || !OWN_NAME.test(runner)) return false;
  if (place.symbol !== 0 || !isNamedAsTest(w.facts.path)) return false;
  const { kind } = w.facts.declarations[w.facts.lastDeclared(runner.split('.')[0])];
  const definesTests = (inner: ts.Node): boolean =>
    (ts.isCallExpression(inner) && TEST.test(runnerOf(inner.expression))) || !!ts.forEachChild(inner, definesTests);
  return (kind === 'import' || kind === 'variable') && !definesTests(body);
}

/** Whether a call is `tester.run(title, rule, { valid, invalid })`, from which a lint rule's tester makes tests. */
export function isRuleTest({ expression: callee, arguments: args }: ts.CallExpression): boolean {
  if (args.length !== 3 || !ts.isPropertyAccessExpression(callee) || callee.name.text !== 'run') return false;
  const keys = ts.isObjectLiteralExpression(args[2]) ? args[2].properties.map(({ name }) => name) : [];
  return keys.some((key) => key && ts.isIdentifier(key) && /^(in)?valid$/.test(key.text));
}

/** The symbol for a call that defines a test or a set-up hook. */
export function testSymbolOf(w: Walker, node: ts.CallExpression, place: Place): SymbolId | undefined {
  const [first, second] = node.arguments;
  if (!first || w.facts.symbols[place.symbol].kind === 'Test') return undefined;
  const written = runnerOf(node.expression);
  const runner =
    isRuleTest(node) || (!HOOK.test(written) && isOwnTestFunction(w, node, written, place)) ? 'test' : written;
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
