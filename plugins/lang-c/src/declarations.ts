import { Flag, KIND, type Declaration, type ExprId } from '@crg/core';
import {
  each,
  extend,
  ignoreFrame,
  openPackage,
  skip,
  type NewSymbol,
  type Rules,
  type SyntaxNode,
} from '@crg/tree-sitter';
import { qualifiersOf, readDeclarator, simpleName, type CExtractor, type Declarator } from './extractor.js';
import { declaredType, declareTemplateParameters, defineFunction, isStatic, takeTemplate } from './functions.js';

const typeFlags = (x: CExtractor): number => (x.scope.isType ? 0 : x.ownFlag);

function defineEnum(x: CExtractor, node: SyntaxNode, name: string, symbol: NewSymbol | undefined): void {
  const isScoped = /^enum\s+(class|struct)\b/.test(node.text);
  x.define(
    { kind: 'namespace', name, flags: typeFlags(x) | (isScoped ? 0 : Flag.Transparent) },
    symbol,
    (declaration) => {
      const flags = isScoped ? undefined : x.ownFlag || undefined;
      const visit = (part: SyntaxNode): void => {
        if (part.type !== 'enumerator') return part.children.forEach(visit);
        x.visit(part.get('value'));
        // Reading an enumerator refers to its enum.
        x.declare({ kind: 'variable', name: part.textOf('name'), symbol: declaration.symbol, flags });
      };
      node.under('body').forEach(visit);
    },
  );
}

function fillClass(x: CExtractor, node: SyntaxNode, declaration: Declaration, template: SyntaxNode | undefined): void {
  declareTemplateParameters(x, template);
  const bases = node.inside('base_class_clause').filter(({ type }) => type !== 'access_specifier');
  if (bases.length > 0) declaration.bases = x.supertypes(() => x.visitAll(bases));
  x.visit(node.get('body'));
}

/**
 * A struct, class, union or enum, defined or only named. A typedef gives its name and extent to one that has no tag.
 */
function specifier(x: CExtractor, node: SyntaxNode, typedef?: { name: string; node: SyntaxNode }): ExprId {
  const [written, body] = [node.get('name'), node.get('body')];
  if (!body) return x.visit(written);
  const template = takeTemplate(x);
  const name = written ? simpleName(written) : (typedef?.name ?? '');
  const qualifiers = qualifiersOf(written).map(simpleName);
  const kind = node.type === 'enum_specifier' ? 'Type' : 'Class';
  const symbol: NewSymbol = {
    kind,
    node: typedef?.node ?? node,
    body,
    start: template?.start,
    owner: qualifiers.join('.') || undefined,
  };
  if (kind === 'Type') {
    defineEnum(x, node, name, x.scope.isLocal ? undefined : symbol);
    return 0;
  }
  // A specialisation is a class of its own, which the template's name does not mean.
  const declared = written?.text.endsWith('>') ? written.text : name;
  let id = 0;
  const define = (): void => {
    const flags = name ? typeFlags(x) : 0;
    id = x.define({ kind: 'class', name: declared, flags }, { ...symbol, name }, (declaration) =>
      fillClass(x, node, declaration, template),
    );
  };
  underQualifiers(x, qualifiers, define);
  return x.facts.instance(x.declared(id));
}

/** Defines something in the class or namespace that its name starts with, if it starts with one. */
function underQualifiers(x: CExtractor, qualifiers: readonly string[], define: () => void): void {
  if (qualifiers.length === 0) return define();
  const outer = x.facts.instance(x.path(x.name(qualifiers[0]), qualifiers.slice(1)));
  extend(x, qualifiers.at(-1)!, (extension) => {
    extension.type = outer;
    define();
  });
}

function typedef(x: CExtractor, node: SyntaxNode): void {
  const [written, declarators] = [node.get('type'), node.all('declarator').map(readDeclarator)];
  const tag = written?.type.endsWith('_specifier') ? written.textOf('name') : '';
  const isDefinition = written?.get('body') !== undefined;
  const own = tag || (isDefinition ? (declarators[0]?.name?.text ?? '') : '');
  const base = isDefinition ? specifier(x, written, { name: own, node }) : undefined;
  for (const declarator of declarators) {
    const name = declarator.name?.text ?? '';
    if (name === own) continue;
    const symbol = isDefinition || x.scope.isLocal || x.scope.isType ? undefined : ({ kind: 'Type', node } as const);
    x.define(
      { kind: 'alias', name, flags: typeFlags(x) },
      symbol,
      (alias) => (alias.type = declaredType(x, base ?? x.visit(written), declarator)),
    );
  }
}

export function declareBindings(x: CExtractor, names: SyntaxNode, value: ExprId): void {
  names.children.forEach(({ text }, position) =>
    x.variable(text, 0, x.facts.first([x.item(value, position), x.member(value, ['first', 'second'][position] ?? '')])),
  );
}

/** Visits what initialises a variable. In C++ that runs a constructor, with or without arguments. */
function initialise(
  x: CExtractor,
  type: ExprId,
  { initialiser, isPlain, name }: Declarator,
  constructs: boolean,
): ExprId {
  const isList = initialiser?.type === 'argument_list' || initialiser?.type === 'initializer_list';
  if (initialiser && !isList) return x.visit(initialiser);
  const args = x.visitAll(initialiser?.children ?? []);
  if (constructs && isPlain && x.isCpp && x.facts.expressions[type][KIND] === 'instance')
    x.construct(type, args, name!);
  return 0;
}

/** In a function, `Lock guard(mutex);` reads like a prototype. */
function declareConstructed(x: CExtractor, type: ExprId, { name, signature }: Declarator): void {
  const list = signature!.get('parameters')!;
  const { root } = x.reader.readFragment(x.facts.text, list.start, ['int x = f', list.text, ';']);
  x.construct(type, x.visitAll(root.first?.get('declarator')?.get('value')?.under('arguments') ?? []), name!);
  x.variable(name!.text, type);
}

/** A variable may be defined under the name of its class or namespace, and its node keeps that name. */
function defineGlobal(
  x: CExtractor,
  name: SyntaxNode,
  node: SyntaxNode,
  flags: number,
  read: () => [ExprId, ExprId],
): void {
  const dotted = name.text.replaceAll('::', '.');
  const qualifiers = qualifiersOf(name).map(simpleName);
  if (qualifiers.length === 0) return void x.global(dotted, node, flags, read);
  underQualifiers(x, qualifiers, () => {
    const { symbol } = x.facts.declarations[x.global(simpleName(name), node, flags, read)];
    x.facts.symbols[symbol!].name = dotted;
  });
}

function declaration(x: CExtractor, node: SyntaxNode): void {
  const [written, declarators] = [node.get('type'), node.all('declarator').map(readDeclarator)];
  let base: ExprId | undefined;
  const baseType = (): ExprId => (base ??= x.visit(written));
  if (declarators.length === 0 || written?.get('body')) baseType();
  const isExtern = node.filter('storage_class_specifier').some(({ text }) => text === 'extern');
  for (const declarator of declarators) {
    const { name, isFunction, signature } = declarator;
    const isMember = x.scope.isType;
    const isGlobal = !x.scope.isLocal && !isMember;
    if (!isFunction) takeTemplate(x);
    if (isFunction && x.isCpp && x.scope.isLocal && name && signature!.under('parameters').length)
      declareConstructed(x, baseType(), declarator);
    else if (isFunction) defineFunction(x, node, declarator);
    else if (name?.type === 'structured_binding_declarator') declareBindings(x, name, x.visit(declarator.initialiser));
    else if (name && !(isExtern && !declarator.initialiser)) {
      const read = (): [ExprId, ExprId] => {
        const type = declaredType(x, baseType(), declarator);
        x.visit(node.find('bitfield_clause'));
        return [
          type,
          initialise(x, type, declarator, !isMember) ||
            x.sequence([...node.all('value'), ...node.all('default_value')]),
        ];
      };
      const flags = isStatic(node) || x.isInUnnamedNamespace ? x.ownFlag : 0;
      if (isGlobal) defineGlobal(x, name, declarators.length === 1 && !written?.get('body') ? node : name, flags, read);
      else x.variable(name.text, ...read());
    }
  }
}

function namespace(x: CExtractor, node: SyntaxNode): void {
  const body = node.get('body');
  if (!body) return;
  ignoreFrame(x, node.start, body);
  // The members of an inline or unnamed namespace are those of the one around it.
  const names = node.text.startsWith('inline') ? [] : (node.textOf('name').match(/\w+/g) ?? []);
  const wasUnnamed = x.isInUnnamedNamespace;
  x.isInUnnamedNamespace ||= !node.get('name');
  const enter = ([name, ...inner]: string[]): void => {
    if (!name) return void x.visit(body);
    const outer = x.scope.declaration.package;
    const full = outer ? `${outer}.${name}` : name;
    if (!x.namespaces.has(full)) {
      x.namespaces.set(full, openPackage(x, full));
      x.namespaces.get(full)!.declaration.wildcards = [x.package(full)];
    }
    x.within(x.namespaces.get(full)!, x.symbol, () => enter(inner));
  };
  enter(names);
  x.isInUnnamedNamespace = wasUnnamed;
}

/**
 * A namespace's name as seen from here. It is not looked up, since the look-up would pass through the directive that
 * holds it.
 */
function namespaceNamed(x: CExtractor, written: string): ExprId {
  const [root, ...rest] = written.match(/\w+/g) ?? [''];
  const around: ExprId[] = [];
  for (let scope: typeof x.scope | undefined = x.scope; scope; scope = scope.owner.parent) {
    const outer = scope.owner.declaration.package;
    if (outer !== undefined) around.push(x.member(x.package(outer), root));
  }
  return x.path(x.facts.first(around), rest);
}

function using(x: CExtractor, node: SyntaxNode): void {
  const target = node.last;
  if (!target || x.scope.isType) return;
  if (!x.scope.isLocal) x.facts.ignore(node.start, node.end);
  if (/^using\s+namespace\b/.test(node.text)) x.wildcard(namespaceNamed(x, target.text));
  else x.declare({ kind: 'import', name: simpleName(target), value: namespaceNamed(x, target.text) });
}

export const declarationRules: Rules<CExtractor> = {
  ...each<CExtractor>('struct_specifier class_specifier union_specifier enum_specifier', (x, node) =>
    specifier(x, node),
  ),
  ...each('declaration field_declaration', declaration),
  function_definition: (x, node) => defineFunction(x, node, readDeclarator(node.get('declarator'))),
  type_definition: typedef,
  alias_declaration(x, node) {
    const template = takeTemplate(x);
    const symbol =
      x.scope.isLocal || x.scope.isType ? undefined : ({ kind: 'Type', node, start: template?.start } as const);
    x.define({ kind: 'alias', name: node.textOf('name'), flags: typeFlags(x) }, symbol, (alias) => {
      declareTemplateParameters(x, template);
      alias.type = x.visit(node.get('type'));
    });
  },
  template_declaration(x, node) {
    x.template = node;
    x.visit(node.last);
    x.template = undefined;
  },
  namespace_definition: namespace,
  namespace_alias_definition: (x, node) =>
    void x.declare({ kind: 'import', name: node.first!.text, value: namespaceNamed(x, node.last!.text) }),
  using_declaration: using,
  // A friend that is defined here is a function of the namespace.
  friend_declaration: (x, node) =>
    void (node.find('function_definition') && x.within(x.scope.parent ?? x.scope, x.symbol, () => x.visit(node.last))),
  ...each('template_instantiation concept_definition attribute_specifier attribute_declaration', skip),
};
