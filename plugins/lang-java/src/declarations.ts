import { Flag, type Declaration, type ExprId } from '@crg/core';
import { isJvmTestAnnotation, jvmLanguage, jvmTraitsOf, mayWire, methodSourcesOf } from '@crg/jvm';
import {
  anonymousInstance,
  each,
  flagsOf,
  isNamedScope,
  overloadKey,
  skip,
  type Extractor,
  type NewSymbol,
  type Rules,
  type SyntaxNode,
} from '@crg/tree-sitter';
import { noteFit, passMethod } from './checks.js';
import { declareLombokMembers, GENERATES_MEMBERS } from './lombok.js';
import { arrayOf, declareTypeParameters, qualified, typeName } from './types.js';

export const CONSTRUCTOR = '<init>';
export const MODIFIERS = { static: Flag.Static, private: Flag.Private, abstract: Flag.Abstract };

const modifierFlags = (node: SyntaxNode): number =>
  flagsOf(
    node.inside('modifiers').map(({ type }) => type),
    MODIFIERS,
  );
const restriction = ({ scope }: Extractor, node: SyntaxNode): number =>
  scope.isLocal || scope.declaration.kind === 'interface' || /\bpublic\b/.test(node.find('modifiers')?.text ?? '')
    ? 0
    : Flag.Restricted;
const annotationsOf = (node: SyntaxNode): string[] =>
  node.inside('modifiers').flatMap((modifier) => modifier.get('name')?.text.split('.').at(-1) ?? []);
const wiringOn = (node: SyntaxNode): SyntaxNode[] =>
  node.inside('modifiers').filter((modifier) => modifier.type.endsWith('annotation') && mayWire(modifier));
const partsOf = (node: SyntaxNode): string[] =>
  node.find('identifier', 'scoped_identifier')?.text.split(/\s*\.\s*/) ?? [];

function declareImport(x: Extractor, node: SyntaxNode): void {
  x.facts.ignore(node.start, node.end);
  const parts = partsOf(node);
  if (!node.find('asterisk'))
    x.declare({
      kind: 'import',
      name: parts.at(-1) ?? '',
      value: x.imports(qualified(x, parts), node),
      flags: Flag.Hidden,
    });
  else
    x.wildcard(
      x.imports(parts.some((part) => /^\p{Lu}/u.test(part)) ? qualified(x, parts) : x.package(parts.join('.')), node),
    );
}

const typeOfParameter = (node: SyntaxNode): SyntaxNode | undefined =>
  node.get('type') ?? node.children.find(({ type }) => type !== 'modifiers');

export function declareParameters(x: Extractor, parameters: SyntaxNode[]): void {
  for (const node of parameters) {
    x.visit(node.find('modifiers'));
    if (node.type === 'identifier') x.parameter(node.text, 0);
    else if (node.type === 'formal_parameter')
      x.parameter(node.textOf('name'), arrayOf(x, x.visit(node.get('type')), node.all('dimensions')));
    else if (node.type === 'spread_parameter')
      x.parameter(node.last!.text, x.facts.builtin('$Array', [x.visit(typeOfParameter(node))]), Flag.Rest);
  }
}

const overloadKeyOf = (parameters: SyntaxNode[]): string =>
  overloadKey(
    parameters.map((node) => `${typeOfParameter(node)?.text}${node.type === 'spread_parameter' ? '...' : ''}`),
  );

function defineMethod(x: Extractor, node: SyntaxNode): void {
  const [name, body, parameters, annotations] = [
    node.textOf('name'),
    node.get('body'),
    node.under('parameters'),
    annotationsOf(node),
  ];
  const owner = x.scope.declaration;
  const isConstructor = node.type.includes('constructor');
  let flags = modifierFlags(node) | restriction(x, node) | (isConstructor ? Flag.Constructor : 0);
  if (!body && owner.kind === 'interface') flags |= node.type === 'method_declaration' ? Flag.Abstract : Flag.Optional;
  if (node.type === 'compact_constructor_declaration') flags |= Flag.AnyArguments;
  if (annotations.includes('Override')) flags |= Flag.Override;
  if (node.get('type')?.type === 'void_type') flags |= Flag.BareResult;
  // JUnit 3 finds its tests by name.
  const isLegacyTest =
    /^test[A-Z_\d]/.test(name) &&
    /^public\s+void/.test(node.text) &&
    !parameters.length &&
    jvmLanguage.isTestFile(x.facts.path);
  const kind = isLegacyTest || annotations.some(isJvmTestAnnotation) ? 'Test' : 'Function';
  const symbol: NewSymbol = {
    kind,
    name,
    node,
    body,
    overloadKey: overloadKeyOf(parameters),
    traits: jvmTraitsOf(name, annotations),
  };
  x.define(
    { kind: 'function', name: isConstructor ? CONSTRUCTOR : name, flags },
    isNamedScope(x) ? symbol : undefined,
    (method) => {
      x.sequence(node.filter('modifiers', 'throws'));
      x.decorate(wiringOn(node));
      for (const modifier of node.inside('modifiers'))
        for (const source of methodSourcesOf(x, name, modifier.text)) passMethod(x, source, modifier);
      declareTypeParameters(x, node);
      method.type = arrayOf(x, x.visit(node.get('type')), node.all('dimensions'));
      declareParameters(x, parameters);
      x.visit(body ?? node.get('value'));
    },
  );
}

function declareVariables(x: Extractor, node: SyntaxNode): void {
  x.visit(node.find('modifiers'));
  const type = x.visit(node.get('type'));
  const flags = modifierFlags(node) | restriction(x, node) | (node.type === 'constant_declaration' ? Flag.Static : 0);
  for (const variable of node.all('declarator')) {
    const [declared, value] = [arrayOf(x, type, variable.all('dimensions')), variable.get('value')];
    x.variable(variable.textOf('name'), declared, x.visit(value), flags);
    x.holds(value);
    noteFit(x, value, declared);
    if (!x.scope.isLocal) x.decorate(wiringOn(node), x.facts.declarations.length - 1);
  }
}

const ownType = (x: Extractor): ExprId => x.facts.instance(x.name(x.scope.declaration.name));

function implicitMethod(x: Extractor, name: string, type: ExprId, flags: number): void {
  x.declare({ kind: 'function', name, type: type || undefined, flags: flags | Flag.AnyArguments });
}

function declareRecordComponents(x: Extractor, node: SyntaxNode): void {
  const written = node
    .under('body')
    .filter((member) => member.under('parameters').length === 0)
    .map((member) => member.textOf('name'));
  for (const component of node.under('parameters')) {
    const [name, type] = [component.textOf('name'), x.visit(component.get('type'))];
    x.variable(name, type);
    if (!written.includes(name)) implicitMethod(x, name, type, 0);
  }
  x.define({ kind: 'function', name: CONSTRUCTOR, flags: Flag.Constructor }, undefined, () =>
    declareParameters(x, node.under('parameters')),
  );
}

function declareSupertypes(x: Extractor, node: SyntaxNode, declaration: Declaration): void {
  const listed = (type: string): ExprId[] => x.visitAll(node.find(type)?.inside('type_list') ?? []);
  const bases = [...x.visitAll(node.under('superclass')), ...listed('extends_interfaces')];
  if (node.type === 'enum_declaration') bases.push(x.facts.builtin('Enum'));
  if (bases.length) declaration.bases = bases;
  if (node.get('interfaces')) declaration.interfaces = listed('super_interfaces');
}

function defineType(x: Extractor, node: SyntaxNode): void {
  const isClass = node.type === 'class_declaration' || node.type === 'record_declaration';
  const body = node.get('body');
  const isGenerated = [node, ...node.under('body')].some((part) =>
    annotationsOf(part).some((name) => GENERATES_MEMBERS.test(name)),
  );
  const flags = (isGenerated ? Flag.Open : 0) | (modifierFlags(node) & Flag.Abstract) | restriction(x, node);
  const kind = isClass || node.type === 'enum_declaration' ? 'class' : 'interface';
  x.define(
    { kind, name: node.textOf('name'), flags },
    { kind: isClass ? 'Class' : 'Type', node, body },
    (declaration) => {
      x.visit(node.find('modifiers'));
      x.decorate(wiringOn(node));
      declareTypeParameters(x, node);
      x.supertypes(() => declareSupertypes(x, node, declaration));
      x.supertypes(() => x.visit(node.get('permits')));
      if (node.type === 'record_declaration') declareRecordComponents(x, node);
      if (node.type === 'enum_declaration') {
        implicitMethod(x, 'values', x.facts.builtin('$Array', [ownType(x)]), Flag.Static);
        implicitMethod(x, 'valueOf', ownType(x), Flag.Static);
      }
      x.visit(body);
      if (x.facts.text.includes('lombok.')) declareLombokMembers(x, node, CONSTRUCTOR);
    },
  );
}

export const declarationRules: Rules<Extractor> = {
  package_declaration(x, node) {
    x.facts.ignore(node.start, node.end);
    x.file.declaration.package = partsOf(node).join('.');
  },
  import_declaration: declareImport,
  module_declaration: skip,
  ...each(
    'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration',
    defineType,
  ),
  ...each(
    'method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration',
    defineMethod,
  ),
  ...each('field_declaration constant_declaration local_variable_declaration', declareVariables),
  enum_constant(x, node) {
    const [name, body, type] = [node.textOf('name'), node.get('body'), ownType(x)];
    x.visit(node.find('modifiers'));
    x.variable(name, type, 0, Flag.Static);
    x.construct(type, x.visitAll(node.under('arguments')), node);
    if (body) anonymousInstance(x, [type], body, { kind: 'Class', name, node, body });
  },
  ...each<Extractor>('annotation marker_annotation', (x, node) => {
    const type = x.typed(typeName(x, node.first!), node);
    x.visit(node.get('arguments'));
    return type;
  }),
  element_value_pair: (x, node) => x.visit(node.get('value')),
};
