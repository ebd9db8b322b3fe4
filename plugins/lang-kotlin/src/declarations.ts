import { Flag, type Declaration, type ExprId } from '@crg/core';
import { isJvmTestAnnotation, jvmTraitsOf, mayWire, methodSourcesOf } from '@crg/jvm';
import {
  anonymousInstance,
  chainConstructor,
  each,
  extensionName,
  flagsOf,
  isNamedScope,
  overloadKey,
} from '@crg/tree-sitter';
import type { NewSymbol, Rules, SyntaxNode } from '@crg/tree-sitter';
import { argumentsOf, bindVariable } from './expressions.js';
import {
  annotationsOf,
  declareTypeParameters,
  modifiersOf,
  RECEIVER,
  TYPES,
  type KotlinExtractor,
} from './extractor.js';
import { COMPANION_BASE } from './library.js';

const CONSTRUCTOR = '<init>';
const NOT_A_VALUE = new Set([
  ...TYPES,
  'modifiers',
  'identifier',
  'variable_declaration',
  'multi_variable_declaration',
  'getter',
  'setter',
]);

const wiringOn = (node: SyntaxNode): SyntaxNode[] => node.find('modifiers')?.filter('annotation').filter(mayWire) ?? [];

function flagsFor(x: KotlinExtractor, node: SyntaxNode): number {
  const privateFlag = x.scope === x.file ? Flag.Hidden : Flag.Private;
  return (
    flagsOf(modifiersOf(node), { private: privateFlag, abstract: Flag.Abstract, override: Flag.Override }) |
    (modifiersOf(node).some((one) => /^(private|protected|internal)$/.test(one)) ? Flag.Restricted : 0) |
    (x.scope.isType ? x.companion : 0)
  );
}

function declareImport(x: KotlinExtractor, node: SyntaxNode): void {
  x.facts.ignore(node.start, node.end);
  const parts = (node.first?.children ?? []).map(({ text }) => text).filter((part) => part !== 'Companion');
  const named = (path: string[]): ExprId => x.path(x.package(''), path);
  if (node.text.trimEnd().endsWith('*')) return x.wildcard(x.imports(named(parts), node));
  const name = parts.pop() ?? '';
  const alias = node.find('identifier')?.text ?? name;
  const [plain, extension] = [name, extensionName(name)].map((last) => named([...parts, last]));
  x.imports(x.facts.first([plain, extension]), node);
  x.declare({ kind: 'import', name: alias, value: plain, flags: Flag.Hidden });
  x.declare({ kind: 'import', name: extensionName(alias), value: extension, flags: Flag.Hidden });
}

export function declareParameters(x: KotlinExtractor, nodes: SyntaxNode[], inherited = 0): void {
  nodes.forEach((node, index) => {
    if (!node.type.endsWith('parameter')) return;
    // A function's modifiers and default stand beside the parameter, a class's inside it.
    const [before, after] = [nodes[index - 1], nodes[index + 1]];
    const modifiers = before?.type === 'parameter_modifiers' ? before : node.find('modifiers');
    const fallback =
      node.last !== node.find(...TYPES) ? node.last : after && !after.type.includes('parameter') ? after : undefined;
    const [type, isRest] = [x.visit(node.find(...TYPES)), /\bvararg\b/.test(modifiers?.text ?? '')];
    x.visitAll(modifiers?.filter('annotation') ?? []);
    x.expect(x.visit(fallback), type);
    const flags = isRest ? Flag.Rest : fallback ? Flag.Optional : inherited;
    x.parameter(node.find('identifier')?.text ?? '', isRest ? x.facts.builtin('Array', [type]) : type, flags);
  });
}

/** Declares an extension's receiver, and visits code that has its members in scope. */
function withExtensionReceiver(
  x: KotlinExtractor,
  label: string,
  type: SyntaxNode | undefined,
  visit: () => void,
): void {
  if (!type) return visit();
  x.parameter(RECEIVER, x.visit(type), Flag.Receiver);
  const receiver = x.name(RECEIVER);
  x.block(() => {
    x.wildcard(receiver);
    x.withReceiver(label, receiver, visit);
  });
}

function defineFunction(x: KotlinExtractor, node: SyntaxNode): void {
  const isConstructor = node.type === 'secondary_constructor';
  const name = isConstructor ? x.scope.declaration.name : node.textOf('name');
  const [list, body, annotations] = [
    node.find('function_value_parameters'),
    node.find('function_body', 'block'),
    annotationsOf(node),
  ];
  const [receiver, result] = [true, false].map((before) =>
    node.filter(...TYPES).find(({ start }) => start < (list?.start ?? 0) === before),
  );
  const modifiers = modifiersOf(node);
  let flags = flagsFor(x, node) | (isConstructor ? Flag.Constructor : 0);
  if (!body && x.scope.declaration.kind === 'interface') flags |= Flag.Abstract;
  if (!body && modifiers.includes('expect')) flags |= Flag.Signature;
  const types = [receiver, ...(list?.filter('parameter') ?? []).map(({ last }) => last)].flatMap(
    (type) => type?.text ?? [],
  );
  // A companion's members count as static, so no call is dispatched to those that override.
  const isImplicit = modifiers.includes('operator') || (x.companion !== 0 && modifiers.includes('override'));
  const symbol: NewSymbol = {
    kind: annotations.some(isJvmTestAnnotation) ? 'Test' : 'Function',
    name: name.replaceAll('`', ''),
    node,
    body,
    overloadKey: overloadKey(types),
    traits: isImplicit ? ['protocol'] : jvmTraitsOf(name, annotations),
  };
  const declared = isConstructor ? CONSTRUCTOR : receiver ? extensionName(name) : name;
  x.define({ kind: 'function', name: declared, flags }, isNamedScope(x) ? symbol : undefined, (declaration) => {
    x.visit(node.find('modifiers'));
    x.decorate(wiringOn(node));
    for (const modifier of node.inside('modifiers'))
      for (const source of methodSourcesOf(x, name, modifier.text)) x.use(source, modifier);
    declareTypeParameters(x, node);
    declaration.type = x.visit(result);
    // An override may not repeat its defaults, yet has them.
    const inherited = modifiers.includes('override') ? Flag.Optional : 0;
    x.withReceiver(name, x.visit(receiver), () => declareParameters(x, list?.children ?? [], inherited));
    x.visit(node.find('constructor_delegation_call'));
    withExtensionReceiver(x, name, receiver, () => x.visit(body));
  });
}

function defineProperty(x: KotlinExtractor, node: SyntaxNode): void {
  const [variable, receiver] = [node.find('variable_declaration', 'multi_variable_declaration'), node.find(...TYPES)];
  if (!variable) return;
  const written = node.children.find(
    (child) => child.start > variable.start && (child.type === 'identifier' || !NOT_A_VALUE.has(child.type)),
  );
  if (x.scope.isLocal) {
    bindVariable(x, variable, x.visit(written));
    return variable.type === 'variable_declaration' ? x.holds(written) : undefined;
  }
  const [name, accessors] = [
    variable.find('identifier')?.text ?? '',
    node.filter('getter', 'setter').filter((part) => part.find('function_body')),
  ];
  const initialise = (): [ExprId, ExprId] => {
    x.visit(node.find('modifiers'));
    return [x.visit(variable.find(...TYPES)), x.visit(written)];
  };
  const flags = flagsFor(x, node);
  if (accessors.length === 0 && !receiver) {
    if (x.scope === x.file) x.global(name, node, flags, initialise);
    else x.variable(name, ...initialise(), flags);
    x.holds(written);
    return x.decorate(wiringOn(node), x.facts.declarations.length - 1);
  }
  const symbol = isNamedScope(x) ? ({ kind: 'Function', name, node, body: accessors[0] } as const) : undefined;
  x.define(
    { kind: 'function', name: receiver ? extensionName(name) : name, flags: flags | Flag.Getter },
    symbol,
    (getter) => {
      declareTypeParameters(x, node);
      const [type, value] = initialise();
      getter.type = type;
      x.returns(value);
      withExtensionReceiver(x, name, receiver, () => {
        for (const accessor of accessors) {
          for (const holder of ['field', accessor.find('identifier')?.text ?? '']) x.variable(holder, type, value);
          x.visit(accessor.find('function_body'));
        }
      });
    },
  );
}

const supertypeNodes = (node: SyntaxNode): SyntaxNode[] =>
  node.inside('delegation_specifiers').flatMap(({ last }) => last ?? []);
const supertypeOf = (x: KotlinExtractor, base: SyntaxNode): ExprId =>
  x.visit(TYPES.includes(base.type) ? base : base.first);

/** Visits the constructor call or the delegate that goes with each supertype. */
function initialiseSupertypes(x: KotlinExtractor, written: SyntaxNode[], bases: ExprId[]): void {
  written.forEach((base, index) => {
    if (base.type === 'constructor_invocation') x.construct(bases[index], argumentsOf(x, base.last), base);
    else if (base.type === 'explicit_delegation') x.visit(base.last);
  });
}

function declareEnumMembers(x: KotlinExtractor): void {
  const entry = x.facts.instance(x.declared(x.scope.id));
  const entries = x.facts.builtin('List', [entry]);
  x.variable('entries', entries, 0, Flag.Static);
  x.declare({ kind: 'function', name: 'values', type: entries, flags: Flag.Static });
  x.declare({ kind: 'function', name: 'valueOf', type: entry, flags: Flag.Static | Flag.AnyArguments });
}

function fillClass(x: KotlinExtractor, node: SyntaxNode, declaration: Declaration): void {
  x.visit(node.find('modifiers'));
  x.decorate(wiringOn(node));
  declareTypeParameters(x, node);
  const written = supertypeNodes(node);
  const bases = x.supertypes(() => written.map((base) => supertypeOf(x, base)));
  // A superclass is called here, unless secondary constructors do that.
  const mayBeClass = (index: number): boolean =>
    declaration.kind === 'interface' ||
    written[index].type === 'constructor_invocation' ||
    node.inside('class_body').some(({ type }) => type === 'secondary_constructor');
  declaration.bases = bases.filter((_, index) => mayBeClass(index));
  declaration.interfaces = bases.filter((_, index) => !mayBeClass(index));
  // Delegation supplies members that no declaration shows.
  if (written.some(({ type }) => type === 'explicit_delegation'))
    declaration.flags = (declaration.flags ?? 0) | Flag.Open;
  x.visit(node.find('primary_constructor')?.find('modifiers'));
  const parameters = node.find('primary_constructor')?.inside('class_parameters') ?? [];
  const primary = (name: string, flags: number, run?: () => void): void => {
    x.define({ kind: 'function', name, flags }, undefined, (signature) => {
      declareParameters(x, parameters);
      signature.type = x.self();
      run?.();
    });
  };
  if (node.find('primary_constructor'))
    primary(CONSTRUCTOR, Flag.Constructor, () => initialiseSupertypes(x, written, bases));
  else initialiseSupertypes(x, written, bases);
  if (modifiersOf(node).includes('data'))
    x.declare({ kind: 'function', name: 'copy', type: x.self(), flags: Flag.AnyArguments });
  if (modifiersOf(node).includes('enum')) declareEnumMembers(x);
  // `Rule { ... }` makes a lambda an instance of a `fun interface`.
  if (/\bfun\s+$/.test(x.facts.text.slice(node.start, node.find('interface')?.start ?? 0))) {
    const own = x.facts.instance(x.declared(x.scope.id));
    x.define({ kind: 'function', name: CONSTRUCTOR, flags: Flag.Constructor }, undefined, () => x.parameter('', own));
  }
  const body = node.find('class_body', 'enum_class_body');
  const properties =
    body?.filter('property_declaration').map((property) => property.find('variable_declaration')?.first?.text) ?? [];
  parameters.forEach((parameter, position) => {
    const [name, type] = [parameter.find('identifier')?.text ?? '', x.visit(parameter.find(...TYPES))];
    // Initialisers see every parameter, so one that is no property is a field here as well.
    if (!properties.includes(name))
      x.variable(name, /\bvararg\b/.test(parameter.text) ? x.facts.builtin('Array', [type]) : type);
    if (modifiersOf(node).includes('data'))
      x.declare({ kind: 'function', name: `component${position + 1}`, type: type || undefined });
  });
  x.visit(body);
}

function defineClass(x: KotlinExtractor, node: SyntaxNode): void {
  const [name, modifiers, isInterface] = [node.textOf('name'), modifiersOf(node), node.find('interface') !== undefined];
  const body = node.find('class_body', 'enum_class_body');
  const symbol: NewSymbol = { kind: isInterface || modifiers.includes('enum') ? 'Type' : 'Class', node, body };
  const flags =
    (flagsFor(x, node) & (Flag.Hidden | Flag.Abstract | Flag.Restricted)) |
    flagsOf(modifiers, { sealed: Flag.Abstract, expect: Flag.Signature | Flag.ExportOnly });
  const outer = x.companion;
  x.companion = 0;
  x.define({ kind: isInterface ? 'interface' : 'class', name, flags }, symbol, (declaration) =>
    fillClass(x, node, declaration),
  );
  x.companion = outer;
}

export const declarationRules: Rules<KotlinExtractor> = {
  package_header(x, node) {
    x.facts.ignore(node.start, node.end);
    x.file.declaration.package = node.first?.text ?? '';
  },
  import: declareImport,
  ...each('class_declaration object_declaration', defineClass),
  ...each('function_declaration secondary_constructor', defineFunction),
  ...each<KotlinExtractor>('class_body enum_class_body', (x, node) =>
    x.withReceiver(x.scope.declaration.name, x.self(), () => x.sequence(node.children)),
  ),
  property_declaration: defineProperty,
  property_delegate: (x, node) => x.member(x.visit(node.first), 'value'),
  companion_object(x, node) {
    const written = supertypeNodes(node);
    const bases = written.map((base) => supertypeOf(x, base));
    initialiseSupertypes(x, written, bases);
    for (const base of bases) x.variable(COMPANION_BASE, base, 0, Flag.Static);
    const name = node.find('identifier')?.text;
    if (name) x.variable(name, 0, x.declared(x.scope.id), Flag.Static);
    x.companion = Flag.Static;
    x.visit(node.find('class_body'));
    x.companion = 0;
  },
  object_literal(x, node) {
    const written = supertypeNodes(node);
    const bases = written.map((base) => supertypeOf(x, base));
    initialiseSupertypes(x, written, bases);
    return anonymousInstance(x, bases, node.find('class_body'));
  },
  enum_entry(x, node) {
    const [name, body, type] = [
      node.find('identifier')?.text ?? '',
      node.find('class_body'),
      x.facts.instance(x.name(x.scope.declaration.name)),
    ];
    x.visit(node.find('modifiers'));
    x.variable(name, type, 0, Flag.Static);
    x.construct(type, argumentsOf(x, node.find('value_arguments')), node);
    if (body) anonymousInstance(x, [type], body, { kind: 'Class', name, node, body });
  },
  type_alias(x, node) {
    x.define(
      { kind: 'alias', name: node.textOf('type'), flags: flagsFor(x, node) },
      { kind: 'Type', node },
      (alias) => {
        declareTypeParameters(x, node);
        alias.type = x.visit(node.last);
      },
    );
  },
  constructor_delegation_call: (x, node) =>
    chainConstructor(x, node.text.startsWith('this'), argumentsOf(x, node.first), node),
  function_body: (x, node) =>
    node.first?.type === 'block' ? void x.visit(node.first) : x.returns(x.visit(node.first), node.first),
};
