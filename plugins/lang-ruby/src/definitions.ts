import { posix } from 'node:path';
import { Flag, type Declaration, type Trait } from '@crg/core';
import { definePart, each, extend, type NewSymbol, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import type { RubyExtractor } from './extractor.js';
import { isTestFile } from './testing.js';

const PROTOCOL =
  /^(\W+|to_\w+|each|hash|eql\?|inspect|call|coerce|method_missing|respond_to_missing\?|inherited|included|extended)$/;
const PARAMETER_FLAGS: Record<string, number> = {
  optional_parameter: Flag.Optional,
  splat_parameter: Flag.Rest,
  forward_parameter: Flag.Rest,
  hash_splat_parameter: Flag.KeywordRest,
  keyword_parameter: Flag.KeywordOnly,
  block_parameter: Flag.KeywordOnly | Flag.PositionalOnly | Flag.Optional,
};

export function declareParameters(x: RubyExtractor, nodes: SyntaxNode[]): void {
  for (const node of nodes) {
    const name = node.type === 'identifier' ? node.text : node.textOf('name');
    const flags = (PARAMETER_FLAGS[node.type] ?? Flag.PositionalOnly) | (node.get('value') ? Flag.Optional : 0);
    x.declare({ kind: 'parameter', name, flags, value: x.visit(node.get('value')) || undefined });
    x.rebound(name);
    if (node.type === 'destructured_parameter') for (const part of node.filter('identifier')) x.assign(part.text, 0);
  }
}

/** Declares a method on the current side. With `module_function`, the module has it too. */
export function defineMethod(
  x: RubyExtractor,
  name: string,
  symbol: NewSymbol,
  isStatic: boolean,
  fill: (method: Declaration) => void,
): void {
  const onClass = isStatic || x.side === 'class';
  const flags = onClass ? Flag.Static | Flag.ClassReceiver : name === 'initialize' ? Flag.Constructor : 0;
  const outer = x.methodName;
  x.methodName = name;
  const id = x.flow.isolated(
    () => x.define({ kind: 'function', name, flags }, symbol, fill),
    !symbol.node.type.includes('call'),
  );
  x.methodName = outer;
  const method = x.facts.declarations[id];
  if (x.side === 'both' && !onClass) x.declare({ ...method, flags: Flag.Static | Flag.AnyArguments });
}

function traitsOf(x: RubyExtractor, name: string): Trait[] {
  if (/^(setup|teardown)$/.test(name) && isTestFile(x.facts.path)) return ['setup'];
  return PROTOCOL.test(name) ? ['protocol'] : [];
}

/** A `def` right inside another adds to the class around both. A block may run in any class, but Rake's run in none. */
function homeOfMethod({ scope, file, methodName, isInConcern, facts }: RubyExtractor): RubyExtractor['scope'] {
  const isInMethod = methodName !== '' && scope.declaration.name === methodName;
  if (scope.enclosingType) return isInMethod || isInConcern ? scope.enclosingType : scope;
  return isInMethod || facts.path.endsWith('.rake') ? file : scope;
}

function method(x: RubyExtractor, node: SyntaxNode): void {
  const [name, body] = [node.textOf('name'), node.get('body')];
  const kind = name.startsWith('test_') && isTestFile(x.facts.path) ? 'Test' : 'Function';
  if (name === 'method_missing' && x.scope.isType) x.scope.declaration.flags = Flag.Open;
  const isStatic = node.type === 'singleton_method';
  const fill = (): void => {
    declareParameters(x, node.under('parameters'));
    const outer = x.blockName;
    x.blockName = node.get('parameters')?.find('block_parameter')?.textOf('name');
    x.returns(x.visit(body), body?.type === 'body_statement' ? body.last : body);
    x.blockName = outer;
  };
  x.within(isStatic ? x.scope : homeOfMethod(x), x.symbol, () =>
    defineMethod(x, name, { kind, node, body, traits: traitsOf(x, name) }, isStatic, fill),
  );
}

/** Runs code as the body of a class. */
export function inClassBody(x: RubyExtractor, visit: () => void, isClosed: boolean): void {
  const outer = { side: x.side, methodName: x.methodName };
  Object.assign(x, { side: 'instance', methodName: '' });
  x.flow.isolated(visit, isClosed);
  Object.assign(x, outer);
}

/** `private` and its kin mark the methods that they name, or else all that follow them. */
function markRestricted(x: RubyExtractor, body: SyntaxNode | undefined): void {
  const names = new Set<string>();
  let isShut = false;
  for (const node of body?.children ?? []) {
    if (node.type === 'identifier' && /^(private|protected|public)$/.test(node.text)) isShut = node.text !== 'public';
    else if (node.type === 'method' && isShut) names.add(node.textOf('name'));
    else if (node.type === 'call' && /^(private|protected|public)$/.test(node.textOf('method')))
      for (const named of node.under('arguments'))
        names[node.textOf('method') === 'public' ? 'delete' : 'add'](
          named.textOf('name') || named.text.replace(/^:/, ''),
        );
  }
  for (const one of names.size > 0 ? x.facts.declarations.slice(x.scope.id) : [])
    if (one.parent === x.scope.id && names.has(one.name) && !((one.flags ?? 0) & (Flag.Static | Flag.Constructor)))
      one.flags = (one.flags ?? 0) | Flag.Restricted;
}

const namesIn = (node: SyntaxNode | undefined): string[] => (node ? node.text.split('::').filter(Boolean) : []);

/** A module is a namespace for the types in it, and so no part of their names. */
const inNamespace = (x: RubyExtractor, define: () => void): void =>
  x.within(x.scope, x.facts.symbols[x.symbol].kind === 'Type' ? 0 : x.symbol, define);

const squashed = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** An autoloader makes a module of each folder, so `class Admin::Panel` in admin/ may be all that declares `Admin`. */
function declareFolders(x: RubyExtractor, names: readonly string[]): void {
  const around = x.scope.enclosingType ? [x.scope.enclosingType.declaration.name] : [];
  if (!squashed(`/${posix.dirname(x.facts.path)}`).endsWith(squashed(`/${[...around, ...names].join('/')}`))) return;
  const declare = ([name, ...inner]: readonly string[]): void => {
    if (name) definePart(x, { kind: 'interface', name, flags: Flag.Conditional }, undefined, [], () => declare(inner));
  };
  declare(names);
}

/** Any file may open a class again, so each place declares a part of it. */
function defineType(x: RubyExtractor, node: SyntaxNode): void {
  const [written, body, superclass] = [node.get('name')!, node.get('body'), node.get('superclass')?.first];
  const path = namesIn(written);
  const name = path.at(-1) ?? '';
  const base = superclass && x.facts.instance(x.constant(superclass));
  const isHome = superclass || squashed(posix.parse(x.facts.path).name) === squashed(name);
  const part = {
    kind: node.type === 'module' ? 'interface' : 'class',
    name,
    flags: isHome ? 0 : Flag.Conditional,
  } as const;
  // A module that only holds other types is no node.
  const isNamespace =
    node.type === 'module' && body?.children.every(({ type }) => type === 'class' || type === 'module');
  const symbol: NewSymbol = { kind: node.type === 'module' ? 'Type' : 'Class', node, body };
  if (isNamespace && body) {
    x.facts.ignore(node.start, written.end);
    x.facts.ignore(node.end - 'end'.length, node.end);
  }
  const define = (): void =>
    definePart(x, part, isNamespace ? undefined : symbol, [], (extension) => {
      if (base !== undefined) extension.bases = [base];
      inClassBody(x, () => x.visit(body), true);
      markRestricted(x, body);
    });
  const outer = written.get('scope');
  if (!outer) return inNamespace(x, define);
  declareFolders(x, path.slice(0, -1));
  const type = x.facts.instance(x.constant(outer));
  extend(x, path.at(-2) ?? '', (extension) => {
    extension.type = type;
    define();
  });
}

/** `Name = Struct.new(:a) do ... end`, and its kin. Returns whether the assignment is one. */
export function defineMadeClass(x: RubyExtractor, node: SyntaxNode): boolean {
  const maker = node.last!;
  const called = `${maker.textOf('receiver')}.${maker.textOf('method')}`;
  if (!/^(::)?(Struct\.new|Class\.new|Data\.define)$/.test(called)) return false;
  const [body, superclass] = [
    maker.get('block')?.get('body'),
    called.includes('Class') ? maker.under('arguments')[0] : undefined,
  ];
  const base = x.facts.instance(superclass ? x.constant(superclass) : 0);
  inNamespace(x, () =>
    definePart(x, { kind: 'class', name: node.first!.text }, { kind: 'Class', node, body }, [], (extension) => {
      extension.bases = [base];
      inClassBody(x, () => x.visit(body), false);
    }),
  );
  return true;
}

/** `Name.class_eval do ... end` opens the class again. Returns whether the call is one. */
export function reopenWithBlock(x: RubyExtractor, call: SyntaxNode): boolean {
  const [receiver, body] = [call.get('receiver'), call.get('block')?.get('body')];
  const isNamed = receiver?.type === 'constant' || receiver?.type === 'scope_resolution';
  if (!isNamed || !body || !/^(class|module)_(eval|exec)$/.test(call.textOf('method'))) return false;
  const name = namesIn(receiver).at(-1)!;
  const type = x.typed(x.constant(receiver), receiver);
  const first = x.facts.symbols.length;
  extend(x, name, (extension) => {
    extension.type = type;
    inClassBody(x, () => x.visit(body), false);
  });
  for (const added of x.facts.symbols.slice(first)) if (added.parent === x.symbol) added.owner = name;
  return true;
}

export const definitionRules: Rules<RubyExtractor> = {
  ...each('class module', defineType),
  ...each('method singleton_method', method),
  singleton_class(x, node) {
    const outer = x.side;
    x.side = 'class';
    x.visit(node.get('body'));
    x.side = outer;
  },
};
