import type { Argument, ExprId } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import { lastName, stringValue, type PythonExtractor } from './extractor.js';

const MANAGER = /^(\w+_)?objects$|^_default_manager$/;
const CLASS = /(^|\.)[A-Z]\w*$|^cls$/;

const rowsOf = (x: PythonExtractor, row: ExprId): ExprId => row && x.facts.builtin('_QuerySet', [row]);

/** `Post.objects` is what the class declares, if anything, and also a query for its rows. */
export function orManager(x: PythonExtractor, { first, last }: SyntaxNode, declared: ExprId): ExprId {
  if (!MANAGER.test(last!.text) || !CLASS.test(first!.text) || !first!.value) return declared;
  return x.facts.expression(['intersection', [declared, rowsOf(x, x.facts.instance(first!.value))]]);
}

/** A relation names its model as a class, or as a text such as `"shop.Order"`, which need not be imported. */
function relatedTo(x: PythonExtractor, [model]: readonly SyntaxNode[]): ExprId {
  const name = stringValue(model)?.split('.').at(-1);
  if (name === 'self') return x.scope.isType ? x.self() : 0;
  return x.facts.instance(name === undefined ? (model?.value ?? 0) : x.facts.name(name, 0));
}

/** What a call of Django's gives, where that is a type of the application's. */
export function modelResultOf(
  x: PythonExtractor,
  call: SyntaxNode,
  origin: string,
  [first]: readonly Argument[],
): ExprId {
  if (origin.endsWith('.as_manager')) return x.facts.instance(call.first!.first!.value ?? 0);
  if (!origin.startsWith('django.') || typeof first !== 'number') return 0;
  switch (lastName(origin)) {
    case 'ForeignKey':
    case 'OneToOneField':
      return relatedTo(x, call.last!.children);
    case 'ManyToManyField':
      return rowsOf(x, relatedTo(x, call.last!.children));
    case 'get_object_or_404':
      return x.facts.first([x.facts.instance(first), x.elementOf(first)]);
    default:
      return 0;
  }
}
