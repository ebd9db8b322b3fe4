import { calleeIn, KIND, memberNameIn, objectIn, type Argument, type ExprId } from '@crg/core';
import { each, returning, transparent, valueOf, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { segmentsOf, type RustExtractor } from './extractor.js';
import { FUTURE_OUTPUT } from './library.js';
import { invokeMacro } from './macros.js';
import { bind, declareParameters } from './patterns.js';
import { pathTo, POINTERS } from './types.js';

function call(x: RustExtractor, node: SyntaxNode): ExprId {
  const written = node.first!;
  const callee = written.type === 'generic_function' ? written.first! : written;
  const segments = callee.type === 'scoped_identifier' ? segmentsOf(callee) : [];
  let target: ExprId;
  if (callee.type === 'field_expression') target = x.member(x.visit(callee.first), callee.last!.text);
  else if (callee.type === 'identifier') target = callee.text === 'Self' ? x.root('Self') : x.name(callee.text);
  else target = segments.length > 0 ? pathTo(x, callee) : x.visit(callee);
  const given = node.under('arguments');
  const args = x.visitAll(given.filter(({ type }) => type !== 'attribute_item'));
  if (POINTERS.has(segments.at(-2)!) && /^(new|clone|pin|Borrowed|Owned)$/.test(segments.at(-1)!)) return args[0] ?? 0;
  // A `#[cfg]` leaves their number open.
  const passed: Argument[] = args.length < given.length ? [['*', 0]] : args;
  const result = x.call(target, passed, callee.last ?? callee, x.visitAll(written.under('type_arguments')));
  if (given[0]?.type === 'range_expression' && /^get(_mut)?$/.test(callee.last?.text ?? ''))
    return x.facts.builtin('Option', [callee.first!.value ?? 0]);
  return collected(x, result, written.under('type_arguments')[0]) || result;
}

/** What `items.collect()` makes as a `Vec<_>`, whose element only the iterator tells. */
function collected(x: RustExtractor, value: ExprId, type: SyntaxNode | undefined): ExprId {
  const call = x.facts.expressions[value];
  const method = call[KIND] === 'call' ? x.facts.expressions[calleeIn(call)] : undefined;
  if (
    method?.[KIND] !== 'member' ||
    memberNameIn(method) !== 'collect' ||
    !/^(Vec|VecDeque|\w+Set)<_>$/.test(type?.text ?? '')
  )
    return 0;
  return x.facts.builtin('Vec', [x.elementOf(objectIn(method))]);
}

function structLiteral(x: RustExtractor, node: SyntaxNode): ExprId {
  for (const field of node.under('body')) x.visit(field.last);
  const segments = segmentsOf(node.first);
  const isVariant = /^\p{Lu}/u.test(segments.at(-2) ?? '');
  if (isVariant) return pathTo(x, node.first!);
  const made = x.construct(x.visit(node.first), [['*', 0]], node);
  for (const field of node.under('body')) {
    const name = /^[a-z_]\w*/i.exec(field.text)?.[0];
    if (name) x.facts.site('fill', x.field(made, name), x.symbol, field.start);
  }
  return made;
}

export const expressionRules: Rules<RustExtractor> = {
  identifier(x, node) {
    const value = node.text === 'Self' ? x.root('Self') : x.read(node);
    // A unit struct is its own only value.
    return /^\p{Lu}\p{Ll}/u.test(node.text) ? x.facts.first([x.facts.instance(value), value]) : value;
  },
  self: (x) => x.self(),
  scoped_identifier: (x, node) => x.use(pathTo(x, node), node),
  generic_function: (x, node) => x.visitAll([node.first!, ...node.under('type_arguments')])[0],
  call_expression: call,
  macro_invocation: invokeMacro,
  struct_expression: structLiteral,
  field_expression(x, node) {
    const [object, name] = [x.visit(node.first), node.last!.text];
    if (!/^\d+$/.test(name)) return x.readField(x.field(object, name), node.last!);
    return x.facts.first([x.item(object, Number(name)), x.field(object, name)]);
  },
  index_expression(x, node) {
    const [container] = x.visitAll(node.children);
    return node.last!.type === 'range_expression' ? container : x.field(container, 'element');
  },
  try_expression(x, node) {
    const outcome = x.visit(node.first);
    return x.facts.first([x.field(outcome, 'Ok.0'), x.field(outcome, 'Some.0')]);
  },
  closure_expression: (x, node) =>
    x.lambda((closure) => {
      declareParameters(x, node.under('parameters'));
      closure.type = x.visit(node.get('return_type'));
      x.returns(x.visit(node.get('body')));
    }),
  let_declaration(x, node) {
    const [type, value] = [x.visit(node.get('type')), x.visit(node.get('value'))];
    x.visit(node.get('alternative'));
    // Each `let` opens a scope of its own in effect: the latest one before a use wins.
    bind(x, node.get('pattern'), collected(x, value, node.get('type')) || type || value);
  },
  let_condition: (x, node) => bind(x, node.get('pattern'), x.visit(node.get('value'))),
  if_expression: (x, node) =>
    x.facts.first([
      x.block(() => x.sequence([...node.all('condition'), ...node.all('consequence')])),
      x.visit(node.get('alternative')),
    ]),
  while_expression: (x, node) => void x.block(() => x.sequence(node.children)),
  for_expression(x, node) {
    const element = x.elementOf(x.visit(node.get('value')));
    x.block(() => {
      bind(x, node.get('pattern'), element);
      x.visit(node.get('body'));
    });
  },
  match_expression(x, node) {
    const subject = x.visit(node.get('value'));
    return x.facts.first(
      node.under('body').map((arm) =>
        x.block(() => {
          bind(x, arm.get('pattern'), subject);
          return x.visit(arm.get('value'));
        }),
      ),
    );
  },
  expression_statement(x, node) {
    const value = x.visit(node.first);
    return x.facts.text[node.end - 1] === ';' ? 0 : value;
  },
  assignment_expression: (x, node) => void x.visitAll(node.first!.type === 'identifier' ? [node.last!] : node.children),
  return_expression: returning,
  type_cast_expression: valueOf('type'),
  // An async function is typed by what awaiting it gives. The wrapping tells that from its bare call.
  await_expression(x, node) {
    const value = x.visit(node.first);
    return value && x.facts.first([x.member(value, FUTURE_OUTPUT), value]);
  },
  ...each('parenthesized_expression reference_expression unary_expression', transparent),
  ...each('else_clause unsafe_block async_block', transparent),
};
