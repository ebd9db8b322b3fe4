import { Flag, type Declaration, type ExprId, type Trait } from '@crg/core';
import { extend, genericInstance, overloadKey, type NewSymbol, type SyntaxNode } from '@crg/tree-sitter';
import { qualifiersOf, readDeclarator, simpleName, type CExtractor, type Declarator } from './extractor.js';
import { isTestFile } from './testing.js';

const CONSTRUCTOR = '<init>';
const TEST_MACRO = /^(TEST|TEST_[FP]|TYPED_TEST(_P)?|BOOST_(AUTO|FIXTURE)_TEST_CASE|START_TEST|Test)$/;
const FIXTURE_HOOKS = ['SetUp', 'TearDown'].flatMap((hook) => [hook, `${hook}TestSuite`, `${hook}TestCase`]);
const SETUP = /^(SetUp|TearDown)(TestSuite|TestCase)?$|^(setUp|tearDown)$/;

export const isStatic = (node: SyntaxNode): boolean =>
  node.filter('storage_class_specifier').some(({ text }) => text === 'static');

/** Takes the `template <...>` before a declaration. */
export function takeTemplate(x: CExtractor): SyntaxNode | undefined {
  const { template } = x;
  x.template = undefined;
  return template;
}

export function declareTemplateParameters(x: CExtractor, template: SyntaxNode | undefined): void {
  const parameters = template?.under('parameters') ?? [];
  x.typeParameters(parameters.map((parameter) => parameter.find('type_identifier', 'identifier')?.text ?? ''));
  for (const parameter of parameters) x.visit(parameter.get('default_type') ?? parameter.get('default_value'));
}

const parametersOf = (signature: SyntaxNode | undefined): SyntaxNode[] =>
  signature?.under('parameters').filter(({ text }) => text !== 'void') ?? [];

/** The type of a declared name, given the type before its declarator. Pointers and arrays stand for their elements. */
export function declaredType(x: CExtractor, base: ExprId, { signature, sizes }: Declarator): ExprId {
  x.sequence(sizes);
  return signature ? x.lambda((pointer) => declareSignature(x, pointer, base, signature)) : base;
}

export function declareSignature(
  x: CExtractor,
  declaration: Declaration,
  result: ExprId,
  signature: SyntaxNode | undefined,
): void {
  declaration.type = x.visit(signature?.find('trailing_return_type')) || result;
  for (const node of parametersOf(signature)) {
    const declarator = readDeclarator(node.get('declarator'));
    const flags =
      node.type === '...' || node.type.startsWith('variadic')
        ? Flag.Rest
        : node.get('default_value')
          ? Flag.Optional
          : 0;
    x.visit(node.get('default_value'));
    x.parameter(declarator.name?.text ?? '', declaredType(x, x.visit(node.get('type')), declarator), flags);
  }
  // In C, `f()` says nothing about the parameters.
  if (!x.isCpp && signature?.under('parameters').length === 0)
    declaration.flags = (declaration.flags ?? 0) | Flag.AnyArguments;
}

function keyOf(signature: SyntaxNode | undefined): string {
  const key = overloadKey(parametersOf(signature).map((parameter) => (parameter.get('type') ?? parameter).text));
  return signature?.find('type_qualifier') ? `${key} const`.trim() : key;
}

/** `TEST(Suite, Name) { ... }`. With a fixture, the body is a method of a subclass of it. */
function defineTest(x: CExtractor, node: SyntaxNode, macro: string, words: string[]): void {
  const [body, fixtureName] = [
    node.get('body'),
    macro.startsWith('BOOST_FIXTURE') ? words[1] : /_[FP]$|^TYPED/.test(macro) ? words[0] : '',
  ];
  const fixture = x.facts.instance(x.name(fixtureName));
  const symbol: NewSymbol = { kind: 'Test', name: macro.startsWith('BOOST') ? words[0] : words.join('.'), node, body };
  x.define({ kind: 'class', name: '', bases: fixture ? [fixture] : undefined }, undefined, () => {
    x.define({ kind: 'function', name: '<test>' }, symbol, () => {
      x.construct(fixture, [], node);
      for (const hook of fixture ? FIXTURE_HOOKS : []) x.use(x.member(fixture, hook), node);
      x.visit(body);
    });
  });
}

function traitsOf(name: string): Trait[] {
  if (name === 'main') return ['entry'];
  return SETUP.test(name) ? ['setup'] : /^(~|operator\b|(begin|end)$)/.test(name) ? ['protocol'] : [];
}

function define(
  x: CExtractor,
  node: SyntaxNode,
  declarator: Declarator,
  template: SyntaxNode | undefined,
  owner?: string,
): void {
  const [name, body] = [simpleName(declarator.name!), node.get('body')];
  const isMember = x.scope.isType;
  const isPure = isMember && /=\s*0\s*;$/.test(node.text.slice(-20));
  const isConstructor = isMember && name === x.scope.declaration.name;
  let flags = isConstructor ? Flag.Constructor : 0;
  if (!body) flags |= isPure ? Flag.Abstract : Flag.Signature;
  if (isMember && isStatic(node)) flags |= Flag.Static;
  if (!isMember && (isStatic(node) || x.isInUnnamedNamespace)) flags |= x.ownFlag;
  // Branches of `#if` may each define it.
  if (body && !isMember && !template) flags |= Flag.Conditional;
  const isTest = !isMember && /^(test_?\w|main$)|_test$/i.test(name) && isTestFile(x.facts.path);
  const { signature } = declarator;
  const symbol: NewSymbol = {
    kind: isTest ? 'Test' : 'Function',
    name,
    node,
    body,
    owner,
    start: template?.start,
    traits: traitsOf(name),
    overloadKey: x.isCpp ? keyOf(signature) : undefined,
  };
  x.define(
    { kind: 'function', name: isConstructor ? CONSTRUCTOR : name, flags },
    body || isPure ? symbol : undefined,
    (declaration) => {
      if (!(owner && x.scope.parent!.declaration.typeParameters)) declareTemplateParameters(x, template);
      declareSignature(x, declaration, x.visit(node.get('type')), signature);
      x.visit(node.find('field_initializer_list'));
      x.visit(body);
    },
  );
}

/** A function's definition or prototype. */
export function defineFunction(x: CExtractor, node: SyntaxNode, declarator: Declarator): void {
  const template = takeTemplate(x);
  const { name, signature } = declarator;
  // After a macro that it cannot read, the grammar may take `if (x) { }` for a function.
  if (!name || /^(if|for|while|switch)$/.test(name.text)) return void x.visit(node.get('body'));
  if (!node.get('type') && TEST_MACRO.test(name.text))
    return defineTest(
      x,
      node,
      name.text,
      parametersOf(signature).map(({ text }) => text),
    );
  const qualifiers = qualifiersOf(name);
  if (qualifiers.length === 0) return define(x, node, declarator, template);
  const names = qualifiers.map(simpleName);
  const type = x.path(x.name(names[0]), names.slice(1));
  // Namespaces are written in lower case, and are no part of a node's name.
  const owner = names.filter((part, index) => index === names.length - 1 || !/^[a-z]/.test(part)).join('.');
  extend(x, names.at(-1)!, (extension) => {
    if (qualifiers.at(-1)!.type === 'template_type') declareTemplateParameters(x, template);
    extension.type = genericInstance(x, type);
    define(x, node, declarator, template, owner);
  });
}
