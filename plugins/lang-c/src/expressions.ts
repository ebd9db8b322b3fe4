import type { ExprId } from '@crg/core';
import { each, literal, returning, scoped, transparent, valueOf, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { declareBindings } from './declarations.js';
import { readDeclarator, simpleName, type CExtractor } from './extractor.js';
import { declareSignature } from './functions.js';

const CAST = /^(static|dynamic|const|reinterpret)_cast$/;
const MAKER = /^make_(unique|shared)$/;
const TITLED_TEST = /^(TEST_CASE|TEST_CASE_METHOD|SCENARIO)$/;
const NAME = /^(identifier|qualified_identifier|template_function)$/;

function field(x: CExtractor, node: SyntaxNode): [ExprId, ExprId[]] {
  const object = x.visit(node.first);
  const name = node.get('field');
  const member = name?.type === 'dependent_name' || name?.type === 'qualified_identifier' ? name.last : name;
  return member ? x.denote(member, node.find('->') ? x.pointee(object) : object) : [0, []];
}

function call(x: CExtractor, node: SyntaxNode): ExprId {
  const callee = node.first!;
  const isName = NAME.test(callee.type);
  const [target, typeArgs] = isName
    ? x.denote(callee)
    : callee.type === 'field_expression'
      ? field(x, callee)
      : [x.visit(callee), []];
  const args = x.visitAll(node.under('arguments'));
  const name = isName ? simpleName(callee) : '';
  if (CAST.test(name)) return typeArgs[0] ?? 0;
  if (MAKER.test(name) && typeArgs[0]) x.construct(typeArgs[0], args, callee);
  // What a macro passes on may be any number of arguments.
  const isOpen = node.textOf('arguments').includes('__VA_ARGS__');
  return x.call(target, isOpen ? [['*', 0]] : args, callee.get('field') ?? callee, typeArgs);
}

function namedType(x: CExtractor, node: SyntaxNode): ExprId {
  const [type, args] = x.denote(node);
  return x.typed(type, node, args);
}

/** Visits top-level items. `TEST_CASE("title") { ... }` reads as a call, followed by a block. */
export function visitItems(x: CExtractor, { children }: SyntaxNode): void {
  for (let index = 0; index < children.length; index++) {
    const [item, body] = [children[index], children[index + 1]];
    const macro = item.type === 'expression_statement' && body?.type === 'compound_statement' ? item.first : undefined;
    const title =
      macro && TITLED_TEST.test(macro.textOf('function')) ? macro.get('arguments')?.find('string_literal') : undefined;
    if (title) {
      const symbol = { kind: 'Test', name: title.text.slice(1, -1), node: body, start: item.start, body } as const;
      x.define({ kind: 'function', name: '<test>' }, symbol, () => x.visit(body));
      index++;
    } else x.visit(item);
  }
}

export const expressionRules: Rules<CExtractor> = {
  declaration_list: visitItems,
  ...each('compound_statement for_statement if_statement while_statement switch_statement', scoped),
  identifier: (x, node) => x.read(node),
  this: (x) => x.self(),
  ...each('type_identifier template_type', namedType),
  ...each<CExtractor>('qualified_identifier template_function', (x, node) => {
    let last = node;
    while (last.type === 'qualified_identifier') last = last.last!;
    return last.type === 'type_identifier' || last.type === 'template_type'
      ? namedType(x, node)
      : x.use(x.denote(node)[0], node);
  }),
  type_descriptor: (x, node) => x.visit(node.get('type')),
  // A field is no node, and naming it is no possible call.
  field_expression: (x, node) => x.readField(field(x, node)[0], node.last!),
  call_expression: call,
  new_expression(x, node) {
    const [type, args] = [x.visit(node.get('type')), x.visitAll(node.under('arguments'))];
    x.visit(node.get('declarator'));
    // `new T*[n]` makes only pointers.
    const isPointer = /^\s*\*/.test(x.facts.text.slice(node.get('type')?.end ?? node.end, node.end));
    return isPointer ? type : x.construct(type, args, node);
  },
  compound_literal_expression(x, node) {
    const [type, args] = [x.visit(node.first), x.visitAll(node.under('value'))];
    return x.isCpp ? x.construct(type, args, node) : type;
  },
  field_initializer(x, node) {
    const [target, args] = [node.first!, x.visitAll(node.last!.children)];
    // Only a base class is a type here; a field is not.
    x.construct(/^\p{Lu}/u.test(simpleName(target)) ? x.facts.instance(x.denote(target)[0]) : 0, args, node);
  },
  lambda_expression: (x, node) =>
    x.lambda((lambda) => {
      for (const capture of node.under('captures')) {
        if (capture.type === 'lambda_capture_initializer') x.variable(capture.first!.text, 0, x.visit(capture.last));
      }
      declareSignature(x, lambda, 0, node.get('declarator'));
      x.visit(node.get('body'));
    }),
  for_range_loop: (x, node) =>
    x.block(() => {
      const range = x.visit(node.get('right'));
      const element = x.facts.first([x.protocol(range, 'begin', 'operator->'), x.protocol(range, 'begin')]);
      const { name } = readDeclarator(node.get('declarator'));
      if (name?.type === 'structured_binding_declarator') declareBindings(x, name, element);
      else x.variable(name?.text ?? '', x.visit(node.get('type')), element);
      x.visit(node.get('body'));
    }),
  catch_clause: (x, node) =>
    x.block(() => {
      for (const caught of node.under('parameters'))
        x.variable(readDeclarator(caught.get('declarator')).name?.text ?? '', x.visit(caught.get('type')));
      x.visit(node.get('body'));
    }),
  subscript_expression(x, node) {
    const [container] = x.visitAll(node.children);
    return x.isCpp && container
      ? x.facts.first([x.facts.call(x.member(container, 'operator[]'), [0]), container])
      : container;
  },
  pointer_expression: (x, node) => (node.text.startsWith('*') ? x.pointee(x.visit(node.last)) : x.visit(node.last)),
  cast_expression: valueOf('type'),
  assignment_expression: valueOf('left'),
  conditional_expression: valueOf('consequence', 'alternative'),
  return_statement: returning,
  ...each(
    'parenthesized_expression comma_expression update_expression trailing_return_type dependent_type co_await_expression',
    transparent,
  ),
  ...each<CExtractor>('primitive_type sized_type_specifier', (x, { text }) =>
    text === 'void' ? 0 : x.facts.builtin(text === 'char' ? '_text' : text === 'bool' ? '_truth' : '_number'),
  ),
  ...each('string_literal concatenated_string', literal('_text')),
  number_literal: literal('_number'),
  ...each('true false', literal('_truth')),
};
