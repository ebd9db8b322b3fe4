import type { ExprId } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import { declareParameters } from './definitions.js';
import type { RubyExtractor } from './extractor.js';
import { yieldedName } from './names.js';

const ITERATES =
  /^(each|reverse_each|(flat_|filter_)?map|collect|select|filter|reject|find|detect|(sort|group|min|max)_by|(any|all|none)\?)$/;
const ITERATES_WITH_MORE = /^each_with_(index|object)$/;

/** What a method hands to its block at each position: by its own `yield`, or else as the standard library does. */
function yieldedBy(x: RubyExtractor, object: ExprId, name: string, count: number): ExprId[] {
  if (name === 'tap' || name === 'then') return [object];
  const [owner, method] = name === 'new' ? [x.facts.instance(object), 'initialize'] : [object, name];
  return Array.from({ length: count }, (_, position) => {
    const isItem = position === 0 && (count === 1 ? ITERATES : ITERATES_WITH_MORE).test(name);
    const own = x.member(owner, yieldedName(isItem ? 'each' : method, position));
    return isItem ? x.facts.first([own, x.item(object, 0)]) : own;
  });
}

/** Visits the block that is given to the method `name` of `object`, and returns its value. */
export function visitBlock(
  x: RubyExtractor,
  node: SyntaxNode,
  object: ExprId,
  name: string,
  receiver?: SyntaxNode,
): ExprId {
  const yielded = yieldedBy(x, object, name, node.under('parameters').length);
  const list = name === 'each' ? receiver : undefined;
  let result = 0;
  x.flow.maybe(() => {
    node.value = x.lambda(() => {
      if (!receiver && !x.methodName && /^(included|prepended|concerning)$/.test(name)) x.classBlocks.add(x.scope.id);
      const parameters = node.under('parameters');
      const hidden = parameters.map(({ text }) => [text, x.flow.get(text)] as const);
      declareParameters(x, parameters);
      const item = x.facts.declarations.length - 1;
      parameters.forEach(({ type, text }, position) => {
        if (type === 'identifier' && yielded[position]) x.flow.set(text, yielded[position]);
      });
      result = x.visit(node.get('body'));
      if (list && parameters.length === 1) x.written.iterates(item, list, node.start);
      for (const [name, value] of hidden) {
        if (value === undefined) x.flow.forget(name);
        else x.flow.set(name, value);
      }
    });
  });
  return result;
}

/** A method also yields by calling its `&block`, or by passing it on to one that yields. */
export function noteOwnBlock(x: RubyExtractor, call: SyntaxNode, object: ExprId, name: string): void {
  if (x.blockName === undefined) return;
  const args = call.under('arguments');
  if (name === 'call' && call.textOf('receiver') === x.blockName) x.yields(args.map(({ value }) => value));
  else if (args.some(({ text }) => text === `&${x.blockName}`)) x.yields(yieldedBy(x, object, name, 1));
}
