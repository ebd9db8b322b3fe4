import { Flag, type Argument, type ExprId } from '@crg/core';
import { branching, each, skip, transparent, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { noteOwnBlock, visitBlock } from './blocks.js';
import { declareParameters, defineMadeClass, reopenWithBlock } from './definitions.js';
import { literalText, type RubyExtractor } from './extractor.js';
import { aliasMethod, extendWith, MACROS, noteMade } from './macros.js';
import { specMacroFor } from './specs.js';
import { isTestFile } from './testing.js';

const SENDS = /^(send|public_send|__send__|method|try!?)$/;
/** An array is known by its element, as a tuple of one. */
const arrayOf = (x: RubyExtractor, element: ExprId): ExprId => element && x.tuple([element]);

function argumentsOf(x: RubyExtractor, nodes: SyntaxNode[]): Argument[] {
  return nodes.flatMap((node): Argument[] => {
    const value = x.visit(node);
    if (node.type === 'block_argument') return [];
    if (node.type === 'pair' && node.first!.type === 'hash_key_symbol') return [[node.first!.text, value]];
    return /^(pair|splat_argument|hash_splat_argument|forward_argument)$/.test(node.type) ? [['*', value]] : [value];
  });
}

/** The method names that a text may spell, with `*` for what is interpolated. '' for what is no text. */
function patternOf(name: SyntaxNode): string {
  const parts = name.type === 'string' || name.type === 'delimited_symbol' ? name.children : [];
  return literalText(name) ?? parts.map((part) => (part.type === 'interpolation' ? '*' : part.text)).join('');
}

/** `send(:name)` and `send("visit_#{kind}")` are possible calls. */
function reflect(x: RubyExtractor, object: ExprId, name: SyntaxNode): void {
  const held = name.type === 'identifier' ? x.heldNames.get(`${x.symbol} ${name.text}`) : undefined;
  x.facts.site('reflect', x.member(object, held ?? patternOf(name)), x.symbol, name.start);
}

/** A list of symbols that all name methods of this file is there to be sent. An option's list only selects. */
function useListedMethods(x: RubyExtractor, { children, field }: SyntaxNode): void {
  const nameOf = ({ text }: SyntaxNode): string => text.replace(/^:/, '');
  const isMethod = (item: SyntaxNode): boolean => /^(simple|bare)_symbol$/.test(item.type) && x.defines(nameOf(item));
  const owner = x.scope.enclosingType;
  if (!owner || field === 'value' || children.length < 2 || !children.every(isMethod)) return;
  const instance = x.facts.instance(x.name(owner.declaration.name));
  for (const item of children) x.use(x.member(instance, nameOf(item)), item);
}

function call(x: RubyExtractor, node: SyntaxNode): ExprId {
  const [receiver, method, written] = [node.get('receiver'), node.get('method'), node.under('arguments')];
  const name = method?.text ?? 'call';
  const macro = (receiver ? undefined : MACROS.get(name)) ?? specMacroFor(x, receiver?.text ?? '', name);
  if (macro && macro(x, node, written) !== false) return 0;
  if (reopenWithBlock(x, node)) return 0;
  noteMade(x, node, written);
  const object = receiver ? x.visit(receiver) : x.self();
  if (!receiver && /^should(_not)?$/.test(name)) x.call(x.bareMethod('subject'), [], node);
  // `base.extend(ClassMethods)` in a module's hook.
  if (
    name === 'extend' &&
    receiver &&
    x.methodName === 'included' &&
    written[0]?.type === 'constant' &&
    x.scope.enclosingType
  )
    extendWith(x, x.facts.instance(x.constant(written[0])));
  // A call of this name stands for what may be the accessor of a table's fixtures: `users(:admin)`.
  if (!receiver && name.endsWith('s') && written[0]?.type === 'simple_symbol' && isTestFile(x.facts.path))
    x.written.callOf(x.facts.name('literal:fixtures', 0), [name], node.start);
  const args = argumentsOf(x, written);
  let result: ExprId;
  // A class without a name has the methods of its base.
  if (name === 'new' && receiver?.text === 'Class') result = written[0]?.value ?? 0;
  else if (name === 'new') result = x.construct(object, args, method!);
  else if (name === 'class' && receiver) result = x.classOf(object);
  else if (name === 'super') result = x.call(x.overridden(), node.get('arguments') ? args : [['*', 0]], node);
  else result = x.call(receiver ? x.member(object, name) : x.bareMethod(name), args, method ?? node);
  if (name === 'raise' && !receiver && typeof args[0] === 'number' && /constant|scope_res/.test(written[0].type))
    x.construct(args[0], [['*', 0]], node);
  if (SENDS.test(name) && written[0]) reflect(x, object, written[0]);
  const body = node.get('block');
  const value = body ? visitBlock(x, body, object, name, receiver) : 0;
  noteOwnBlock(x, node, object, name);
  if (method) x.transcribe(node, method, result);
  return body && name === 'map' ? arrayOf(x, value) : /^(dup|clone|freeze|tap)$/.test(name) ? object : result;
}

function assign(x: RubyExtractor, target: SyntaxNode | undefined, value: ExprId, isConditional = false): void {
  switch (target?.type) {
    case 'identifier':
      return x.assign(target.text, isConditional ? x.facts.union([x.flow.get(target.text) ?? 0, value]) : value);
    case 'instance_variable':
    case 'class_variable': {
      const owner = x.scope.enclosingType;
      if (owner && value)
        x.declare(
          { kind: 'variable', name: target.text, value, flags: Flag.Conditional | Flag.Restricted | x.staticFlag },
          owner,
        );
      return;
    }
    case 'call':
      return void x.call(
        x.member(x.visit(target.get('receiver')), `${target.textOf('method')}=`),
        [value],
        target.last!,
      );
    case 'element_reference':
      return void x.call(x.member(x.visitAll(target.children)[0], '[]='), [['*', 0]], target);
    case 'left_assignment_list':
    case 'destructured_left_assignment':
    case 'rest_assignment':
      return target.children.forEach((part) => assign(x, part, 0));
  }
}

function assignment(x: RubyExtractor, node: SyntaxNode): ExprId {
  const [target, right] = [node.first!, node.last];
  if (target.type === 'constant' && !x.scope.isLocal) {
    if (!defineMadeClass(x, node)) {
      x.global(target.text, node, Flag.Static, () => [0, x.visit(right)]);
      x.holds(right);
    }
    return 0;
  }
  const value = x.visit(right);
  if (node.type === 'assignment' || node.find('||=')) assign(x, target, value, node.type !== 'assignment');
  else x.visit(target);
  if (node.type === 'assignment' && target.type === 'identifier') {
    x.holds(right);
    if (right) x.heldNames.set(`${x.symbol} ${target.text}`, patternOf(right));
  }
  return value;
}

export const expressionRules: Rules<RubyExtractor> = {
  identifier(x, node) {
    const name = node.text;
    const local = x.flow.get(name);
    if (local !== undefined) return local;
    if (name === 'module_function' && x.scope.isType) x.side = 'both';
    if (name === 'described_class') return x.described;
    if (name === 'is_expected') return void x.call(x.bareMethod('subject'), [], node);
    return name === 'new'
      ? x.construct(x.self(), [], node)
      : x.transcribe(node, node, x.call(x.bareMethod(name), [], node));
  },
  ...each<RubyExtractor>('constant scope_resolution', (x, node) => x.use(x.constant(node), node)),
  ...each<RubyExtractor>('instance_variable class_variable', (x, node) => x.member(x.self(), node.text)),
  self: (x) => x.self(),
  super: (x, node) => x.call(x.overridden(), [['*', 0]], node),
  call,
  yield: (x, node) => x.yields(x.visitAll(node.inside('argument_list'))),
  ...each('assignment operator_assignment', assignment),
  element_reference(x, node) {
    const [object, ...args] = x.visitAll(node.children);
    return x.call(x.member(object, '[]'), args, node);
  },
  block_argument(x, node) {
    const name = node.first?.type === 'simple_symbol' ? literalText(node.first)! : undefined;
    if (name) x.facts.site('reflect', x.member(0, name), x.symbol, node.start);
    else x.visit(node.first);
  },
  lambda: (x, node) =>
    x.flow.isolated(() =>
      x.lambda(() => {
        declareParameters(x, node.under('parameters'));
        x.returns(x.visit(node.get('body')?.get('body')));
      }),
    ),
  binary(x, node) {
    const values = x.visitAll(node.children);
    return node.find('||') ? x.facts.union(values) : 0;
  },
  ...each('if unless elsif conditional', branching('consequence', 'alternative')),
  ...each('if_modifier unless_modifier while_modifier until_modifier while until', branching('body')),
  case: branching('when', 'else'),
  case_match: branching('clauses', 'else'),
  in_clause(x, node) {
    const bind = (pattern: SyntaxNode): void => {
      if (pattern.type === 'identifier' || pattern.type === 'hash_key_symbol') x.assign(pattern.text, 0);
      else if (pattern.type === 'constant' || pattern.type === 'scope_resolution') x.visit(pattern);
      else pattern.children.forEach(bind);
    };
    node.all('pattern').forEach(bind);
    return x.sequence([...node.all('guard'), ...node.all('body')]);
  },
  for(x, node) {
    assign(x, node.get('pattern'), x.item(x.visit(node.get('value')?.first), 0));
    x.visit(node.get('body'));
  },
  rescue: (x, node) =>
    x.flow.maybe(() => {
      const caught = x.facts.union(x.visitAll(node.under('exceptions')).map((type) => x.facts.instance(type)));
      assign(x, node.get('variable')?.first, caught);
      x.visit(node.get('body'));
    }),
  ...each<RubyExtractor>('body_statement begin', (x, node) => {
    const handlers = node.filter('rescue', 'ensure');
    const value = x.sequence(node.children.filter((child) => !handlers.includes(child)));
    x.sequence(handlers);
    return value;
  }),
  return(x, node) {
    x.scope.namedOwner.returned.push(x.visit(node.first?.first));
    x.sequence(node.first?.children.slice(1) ?? []);
    x.flow.leave();
  },
  alias: (x, node) => aliasMethod(x, node.first?.text.replace(/^:/, ''), node.last?.text.replace(/^:/, ''), node),
  ...each<RubyExtractor>('array symbol_array', (x, node) => {
    useListedMethods(x, node);
    return arrayOf(x, x.facts.union(x.visitAll(node.children).slice(0, 4)));
  }),
  ...each('then else when block_body parenthesized_statements', transparent),
  undef: skip,
};
