import { Flag, type Declaration, type ExprId, type Trait } from '@crg/core';
import {
  chainConstructor,
  definePart,
  each,
  extensionName,
  flagsOf,
  overloadKey,
  type Extractor,
  type NewSymbol,
  type Rules,
  type SyntaxNode,
} from '@crg/tree-sitter';
import { argumentsOf, bindPattern } from './expressions.js';
import {
  declareTypeParameters,
  simpleName,
  typeArgumentsOf,
  typeName,
  typeOf,
  typeParameterNames,
  withArity,
} from './types.js';

const CONSTRUCTOR = '<init>';
export const INDEXER = 'this[]';
const MODIFIERS = {
  static: Flag.Static,
  const: Flag.Static,
  private: Flag.Private,
  abstract: Flag.Abstract,
  override: Flag.Override,
  async: Flag.Async,
};
const TEST = /(Fact|Theory|^Test|^TestCase|^TestCaseSource|TestMethod)$/;
const SETUP = /^((OneTime)?(SetUp|TearDown)|(Test|Class)(Initialize|Cleanup))$/;
const DATA_SOURCE = /^(MemberData|DynamicData|TestCaseSource|TestFixtureSource|ValueSource)$/;
const PROTOCOL =
  /^(ToString|Equals|GetHashCode|CompareTo|Compare|GetEnumerator|MoveNext|Dispose|DisposeAsync|Deconstruct|GetAwaiter)$/;

const testClasses = new WeakSet<Declaration>();
/** NUnit runs their hooks around a whole namespace. */
const setUpFixtures = new WeakSet<Declaration>();

/** `private protected` is for the subclasses in one assembly, so it is not private. */
const modifiersOf = (node: SyntaxNode): string[] =>
  node
    .filter('modifier')
    .map(({ text }) => text)
    .filter((modifier, _, all) => modifier !== 'private' || !all.includes('protected'));
const restriction = (x: Extractor, node: SyntaxNode): number =>
  modifiersOf(node).includes('public') || isInInterface(x) ? 0 : Flag.Restricted;
const attributesOn = (node: SyntaxNode): SyntaxNode[] =>
  node.filter('attribute_list').flatMap((list) => list.filter('attribute'));
const attributesOf = (node: SyntaxNode): string[] =>
  attributesOn(node).map((attribute) => simpleName(attribute).replace(/Attribute$/, ''));
const isTestMethod = (node: SyntaxNode): boolean => attributesOf(node).some((name) => TEST.test(name));

/** The grammar spreads a `params` parameter over its list. */
export function declareParameters(x: Extractor, list: SyntaxNode | undefined, hasReceiver = false): void {
  list?.filter('parameter').forEach((node, position) => {
    const hasDefault = node.last !== node.get('name');
    const flags = hasReceiver && position === 0 ? Flag.Receiver : hasDefault ? Flag.Optional : 0;
    x.sequence([...node.filter('attribute_list'), ...(hasDefault ? [node.last!] : [])]);
    x.parameter(
      node.textOf('name'),
      typeOf(x, node.get('type')),
      modifiersOf(node).includes('params') ? Flag.Rest : flags,
    );
  });
  if (list?.get('name')) x.parameter(list.textOf('name'), typeOf(x, list.get('type')), Flag.Rest);
}

function traitsOf(x: Extractor, node: SyntaxNode, name: string): Trait[] {
  const attributes = attributesOf(node);
  // xUnit makes a new instance around each test.
  const wrapsTests =
    (node.type === 'constructor_declaration' || /^(Dispose|Initialize)(Async)?$/.test(name)) &&
    testClasses.has(x.scope.declaration);
  if (wrapsTests || attributes.some((attribute) => SETUP.test(attribute)))
    return [setUpFixtures.has(x.scope.declaration) ? 'folder-setup' : 'setup'];
  if (attributes.some((attribute) => /^Assembly(Initialize|Cleanup)$/.test(attribute))) return ['folder-setup'];
  if (name === 'Main') return ['entry'];
  const isTypeInitialiser = node.type === 'constructor_declaration' && modifiersOf(node).includes('static');
  return PROTOCOL.test(name) || isTypeInitialiser || /operator|destructor/.test(node.type) ? ['protocol'] : [];
}

/** An extension method is also declared in its namespace, with the same node, for calls that give it a receiver. */
function declareExtension(x: Extractor, node: SyntaxNode, { name, symbol }: Declaration): void {
  x.within(x.scope.parent!.parent!, x.symbol, () => {
    x.define({ kind: 'function', name: extensionName(name), symbol }, undefined, (declaration) => {
      declareTypeParameters(x, node);
      declaration.type = typeOf(x, node.get('returns'));
      declareParameters(x, node.get('parameters'), true);
    });
  });
}

function methodName(node: SyntaxNode): string {
  if (node.type === 'indexer_declaration') return INDEXER;
  if (node.type.includes('operator')) return `operator ${/operator\s*([^\s(]+)/.exec(node.text)?.[1] ?? ''}`;
  return `${node.type === 'destructor_declaration' ? '~' : ''}${node.textOf('name')}`;
}

function defineMethod(x: Extractor, node: SyntaxNode): void {
  const [name, list] = [methodName(node), node.get('parameters')];
  const body = node.get('body') ?? node.get('accessors') ?? node.get('value');
  const isConstructor = node.type === 'constructor_declaration';
  let flags = flagsOf(modifiersOf(node), MODIFIERS) | restriction(x, node);
  if (isConstructor && !(flags & Flag.Static)) flags |= Flag.Constructor;
  if (!body && isInInterface(x)) flags |= Flag.Abstract;
  if (node.textOf('returns') === 'void') flags |= Flag.BareResult;
  const isSignature = !body && modifiersOf(node).includes('partial');
  const parameters = list?.filter('parameter') ?? [];
  const key = overloadKey(
    [...parameters, ...(list?.get('type') ? [list] : [])].map((parameter) => parameter.textOf('type')),
  );
  const symbol: NewSymbol = {
    kind: isTestMethod(node) ? 'Test' : 'Function',
    name,
    node,
    body,
    overloadKey: key,
    traits: traitsOf(x, node, name),
  };
  const declared = {
    kind: 'function',
    name: isConstructor ? CONSTRUCTOR : name,
    flags: flags | (isSignature ? Flag.Signature : 0),
  } as const;
  x.define(declared, isSignature ? undefined : symbol, (method) => {
    x.sequence(node.filter('attribute_list'));
    if (!isTestMethod(node)) x.decorate(attributesOn(node));
    declareTypeParameters(x, node);
    method.type = typeOf(x, node.get('returns') ?? node.get('type'));
    declareParameters(x, list);
    x.visit(node.find('constructor_initializer'));
    x.expect(x.visit(body), method.type);
    if (parameters[0] && modifiersOf(parameters[0]).includes('this') && x.scope.parent!.isType)
      declareExtension(x, node, method);
  });
}

const isInInterface = (x: Extractor): boolean => x.facts.symbols[x.symbol].kind === 'Type';

/** A property with code, or one that subtypes supply, is a node. Any other is a field. */
function defineProperty(x: Extractor, node: SyntaxNode): void {
  const [name, modifiers] = [node.textOf('name'), modifiersOf(node)];
  const hasCode =
    node.find('arrow_expression_clause') || node.under('accessors').some((accessor) => accessor.get('body'));
  const flags =
    flagsOf(modifiers, MODIFIERS) | restriction(x, node) | (!hasCode && isInInterface(x) ? Flag.Abstract : 0);
  const fill = (): ExprId => {
    x.sequence(node.filter('attribute_list'));
    return typeOf(x, node.get('type'));
  };
  if (!hasCode && !(flags & Flag.Abstract) && !modifiers.includes('override')) {
    const type = fill();
    x.visit(node.get('accessors'));
    x.variable(name, type, initialiser(x, node.get('value'), type), flags);
    return x.holds(node.get('value'));
  }
  x.define(
    { kind: 'function', name, flags: flags | Flag.Getter },
    { kind: 'Function', node, body: node.get('accessors') ?? node.get('value') },
    (getter) => {
      getter.type = fill();
      x.variable('value', getter.type);
      x.visit(node.get('accessors'));
      initialiser(x, node.get('value'), getter.type);
    },
  );
}

/** Visits a value whose type is given, which is all that `new(...)` has to go by. */
export function initialiser(x: Extractor, node: SyntaxNode | undefined, type: ExprId): ExprId {
  if (node?.type !== 'implicit_object_creation_expression') return x.expect(x.visit(node), type);
  x.visit(node.find('initializer_expression'));
  node.value = x.construct(type, argumentsOf(x, node.find('argument_list')), node);
  x.written.called(node, '', node.start, node.end);
  return node.value;
}

function declareVariables(x: Extractor, node: SyntaxNode, flags = 0): void {
  const type = typeOf(x, node.get('type'));
  for (const variable of node.filter('variable_declarator')) {
    const written = variable.children.length > 1 ? variable.last : undefined;
    const value = initialiser(x, written, type);
    if (variable.get('name')) {
      x.variable(variable.textOf('name'), type, value, flags);
      x.holds(written);
    } else bindPattern(x, variable.first, value);
  }
}

function fillType(x: Extractor, node: SyntaxNode, declaration: Declaration): void {
  x.sequence(node.filter('attribute_list'));
  x.decorate(attributesOn(node));
  declareTypeParameters(x, node);
  const written =
    node.type === 'enum_declaration' ? [] : node.inside('base_list').filter(({ type }) => type !== 'argument_list');
  // Only the first can be a class, and by convention an interface's name says that it is none.
  const baseCount =
    node.type === 'interface_declaration' ? written.length : /^I\p{Lu}\p{Ll}/u.test(simpleName(written[0])) ? 0 : 1;
  const supertypes = x.supertypes(() => written.map((base) => typeOf(x, base)));
  [declaration.bases, declaration.interfaces] = [supertypes.slice(0, baseCount), supertypes.slice(baseCount)];
  const primary = node.find('parameter_list');
  if (node.type === 'delegate_declaration' || primary) {
    const isDelegate = node.type === 'delegate_declaration';
    for (const name of isDelegate ? ['()', 'Invoke'] : [CONSTRUCTOR]) {
      x.define({ kind: 'function', name, flags: isDelegate ? 0 : Flag.Constructor }, undefined, (signature) => {
        signature.type = typeOf(x, node.get('type'));
        declareParameters(x, primary);
      });
    }
    if (!isDelegate)
      for (const parameter of primary!.filter('parameter'))
        x.variable(parameter.textOf('name'), typeOf(x, parameter.get('type')));
    const baseArguments = node.find('base_list')?.find('argument_list') ?? written[0]?.find('argument_list');
    if (baseArguments) x.construct(declaration.bases![0], argumentsOf(x, baseArguments), baseArguments);
  }
  if (node.under('body').some(isTestMethod)) testClasses.add(declaration);
  if (attributesOf(node).includes('SetUpFixture')) setUpFixtures.add(declaration);
  x.visit(node.get('body'));
}

function defineType(x: Extractor, node: SyntaxNode): void {
  const [name, parameters, modifiers] = [node.textOf('name'), typeParameterNames(node), modifiersOf(node)];
  const kind = node.type === 'interface_declaration' ? 'interface' : 'class';
  // A generator may write another part of a partial class, so it too may lack an interface's methods.
  const flags = modifiers.includes('abstract') || modifiers.includes('partial') ? Flag.Abstract : 0;
  const declared = { kind, name: withArity(name, parameters.length), flags: flags | restriction(x, node) } as const;
  const symbol: NewSymbol = {
    kind: /^(class|struct|record)/.test(node.type) ? 'Class' : 'Type',
    name,
    node,
    body: node.get('body'),
  };
  if (modifiers.includes('partial')) definePart(x, declared, symbol, parameters, (part) => fillType(x, node, part));
  else x.define(declared, symbol, (declaration) => fillType(x, node, declaration));
}

export const memberRules: Rules<Extractor> = {
  ...each(
    'class_declaration struct_declaration record_declaration interface_declaration enum_declaration delegate_declaration',
    defineType,
  ),
  ...each(
    'method_declaration constructor_declaration destructor_declaration local_function_statement indexer_declaration',
    defineMethod,
  ),
  ...each('operator_declaration conversion_operator_declaration', defineMethod),
  ...each('property_declaration event_declaration', defineProperty),
  ...each<Extractor>('field_declaration event_field_declaration', (x, node) => {
    x.sequence(node.filter('attribute_list'));
    const variables = node.find('variable_declaration');
    if (variables) declareVariables(x, variables, flagsOf(modifiersOf(node), MODIFIERS) | restriction(x, node));
  }),
  variable_declaration: (x, node) => declareVariables(x, node),
  accessor_declaration: (x, node) => x.sequence([...node.filter('attribute_list'), ...node.all('body')]),
  arrow_expression_clause(x, node) {
    const value = initialiser(x, node.first, x.scope.owner.declaration.type ?? 0);
    x.written.holds(x.scope.owner.id, node.first, true);
    return value;
  },
  return_statement: (x, node) => x.returns(initialiser(x, node.first, x.scope.owner.declaration.type ?? 0), node.first),
  enum_member_declaration(x, node) {
    x.sequence([...node.filter('attribute_list'), ...node.all('value')]);
    x.variable(node.textOf('name'), x.facts.instance(x.name(x.scope.declaration.name)), 0, Flag.Static);
  },
  constructor_initializer: (x, node) =>
    chainConstructor(x, /^:\s*this\b/.test(node.text), argumentsOf(x, node.find('argument_list')), node),
  attribute(x, node) {
    const name = node.get('name')!;
    const typeArgs = typeArgumentsOf(name).map((argument) => typeOf(x, argument));
    const type = x.typed(x.facts.first([x.name(`${simpleName(name)}Attribute`), typeName(x, name)]), node, typeArgs);
    const args = node.inside('attribute_argument_list');
    for (const argument of args) x.visit(argument.last);
    const source = DATA_SOURCE.test(simpleName(name)) && /^"(\w+)"$/.exec(args[0]?.text ?? '')?.[1];
    if (source) x.use(x.name(source), node);
    return type;
  },
};
