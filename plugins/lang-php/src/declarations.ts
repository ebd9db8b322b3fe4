import { Flag, KIND, typeIn, type Declaration, type ExprId, type Trait } from '@crg/core';
import {
  each,
  flagsOf,
  ignoreFrame,
  isNamedScope,
  openPackage,
  type NewSymbol,
  type Rules,
  type SyntaxNode,
} from '@crg/tree-sitter';
import type { PhpExtractor } from './extractor.js';
import { isTestFile } from './testing.js';

const MODIFIERS = { static: Flag.Static, private: Flag.Private, protected: Flag.Restricted, abstract: Flag.Abstract };
const SETUP = /^(setUp|tearDown)(BeforeClass|AfterClass)?$/;
const DATA_PROVIDER = /(?:@dataProvider\s+|DataProvider(?:External)?\()(?:([\w\\]+)::(?:class,\s*)?)?['"]?(\w+)/g;
const PROTOCOL = /^(__\w+|getIterator|jsonSerialize|count|offset(Get|Set|Exists|Unset)|current|key|next|rewind|valid)$/;

const modifierFlags = (node: SyntaxNode): number =>
  flagsOf(
    node.children.filter(({ type }) => type.endsWith('_modifier')).map(({ text }) => text),
    MODIFIERS,
  );

/** `private(set)` hides a property only from writers. */
const visibilityOf = (node: SyntaxNode): number =>
  /\(set\)/.test(node.text) ? 0 : modifierFlags(node) & (Flag.Private | Flag.Restricted);

function declareUses(x: PhpExtractor, node: SyntaxNode): void {
  x.facts.ignore(node.start, node.end);
  const prefix = node.get('body') ? `${node.find('namespace_name')?.text}\\` : '';
  for (const clause of (node.get('body') ?? node).filter('namespace_use_clause')) {
    const kind =
      /^(?:use\s+)?(function|const)\s/.exec(clause.text)?.[1] ??
      /^use\s+(function|const)\s/.exec(node.text)?.[1] ??
      'class';
    const path = (prefix + clause.first!.text).split('\\').filter(Boolean);
    x.aliases.set(`${kind} ${(clause.textOf('alias') || path.at(-1) || '').toLowerCase()}`, path);
    x.imports(x.inPackage(path), clause);
  }
}

function enterNamespace(x: PhpExtractor, node: SyntaxNode): void {
  const body = node.get('body');
  if (body) ignoreFrame(x, node.start, body);
  else x.facts.ignore(node.start, node.end);
  x.namespace = node.under('name').map(({ text }) => text);
  x.aliases.clear();
  x.scope = x.within(x.file, 0, () => openPackage(x, x.namespace.join('.')));
  x.visit(body);
}

/** A doc comment can say what an `array` or a generic class holds. Otherwise the declared type is the safer one. */
function typeOf(x: PhpExtractor, written: SyntaxNode | undefined, documented: ExprId): ExprId {
  const declared = x.visit(written);
  const [plain, detailed] = [declared, documented].map((id) => x.facts.expressions[id]);
  const isSameClass = plain[KIND] === 'instance' && detailed[KIND] === 'instance' && typeIn(plain) === typeIn(detailed);
  return isSameClass ? documented : x.facts.first([declared, documented]);
}

const attributesOn = (node: SyntaxNode): SyntaxNode[] => node.under('attributes').flatMap(({ children }) => children);

/** A property's `get` and `set`, whose code counts as that of the symbol around them. */
function visitHooks(x: PhpExtractor, property: SyntaxNode): void {
  for (const hook of property.inside('property_hook_list'))
    x.flow.isolated(
      () =>
        x.lambda(() => {
          declareParameters(x, hook);
          x.visit(hook.get('body'));
        }),
      true,
    );
}

export function declareParameters(x: PhpExtractor, node: SyntaxNode): void {
  for (const parameter of node.under('parameters')) {
    const name = parameter.textOf('name').replace('&', '');
    const type = typeOf(x, parameter.get('type'), x.documented(node, 'param', name));
    const isRest = parameter.type === 'variadic_parameter';
    x.visit(parameter.get('attributes'));
    x.visit(parameter.get('default_value'));
    // Keywords are written without the `$`.
    x.parameter(
      name.slice(1),
      isRest ? x.arrayOf(type) : type,
      isRest ? Flag.Rest : parameter.get('default_value') ? Flag.Optional : 0,
    );
    x.decorate(attributesOn(parameter), x.facts.declarations.length - 1);
    x.flow.set(name, x.facts.name(name.slice(1), x.scope.id));
    visitHooks(x, parameter);
    if (parameter.type === 'property_promotion_parameter')
      x.declare(
        { kind: 'variable', name, type: type || undefined, flags: visibilityOf(parameter) || undefined },
        x.scope.parent,
      );
  }
  // Surplus arguments are no error.
  if (node.under('parameters').at(-1)?.type !== 'variadic_parameter') x.parameter('', 0, Flag.Rest);
}

function decorate(x: PhpExtractor, node: SyntaxNode): void {
  x.visit(node.get('attributes'));
  x.decorate(attributesOn(node));
}

function traitsOf(name: string, marks: string): Trait[] {
  if (SETUP.test(name) || /(@before|@after|[[,\\]\s*(Before|After))(Class)?\b/.test(marks)) return ['setup'];
  return name !== '__construct' && PROTOCOL.test(name) ? ['protocol'] : [];
}

function defineFunction(x: PhpExtractor, node: SyntaxNode): void {
  const [name, body, isMethod] = [node.textOf('name'), node.get('body'), x.scope.isType];
  const marks = isMethod && isTestFile(x.facts.path) ? x.docComment(node) + node.textOf('attributes') : '';
  const isTest =
    isMethod && isTestFile(x.facts.path) && (name.startsWith('test') || /@test\b|[[,\\]\s*Test\b/.test(marks));
  let flags = modifierFlags(node) | (body ? 0 : Flag.Abstract) | (name === '__construct' ? Flag.Constructor : 0);
  if (/^\??(array|string|int|float|bool|void)$/i.test(node.textOf('return_type'))) flags |= Flag.BareResult;
  if (isMethod && /^__(call|callStatic|get)$/.test(name))
    x.scope.declaration.flags = (x.scope.declaration.flags ?? 0) | Flag.Open;
  // Nothing loads a test class's file for its functions, which mostly stand in for built-in ones.
  if (!isMethod && x.facts.path.endsWith('Test.php')) flags |= Flag.Hidden;
  // `static::f()` runs a subclass's static method.
  if (flags & Flag.Static) flags |= Flag.ClassReceiver;
  const symbol: NewSymbol = {
    kind: isTest ? 'Test' : 'Function',
    node,
    body,
    traits: isMethod ? traitsOf(name, marks || node.textOf('attributes')) : [],
  };
  x.flow.isolated(
    () =>
      x.define({ kind: 'function', name, flags }, isNamedScope(x) ? symbol : undefined, (declaration) => {
        decorate(x, node);
        for (const [, owner, provider] of marks.matchAll(DATA_PROVIDER))
          x.use(x.member(owner ? x.classNamed(owner) : x.self(), provider), node);
        x.templates(node);
        declareParameters(x, node);
        const documented = x.documented(node, 'return');
        declaration.type = /^(self|static)$/.test(node.textOf('return_type'))
          ? x.facts.first([documented, x.visit(node.get('return_type'))])
          : typeOf(x, node.get('return_type'), documented);
        x.visit(body);
      }),
    true,
  );
}

const namesIn = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.filter('name', 'qualified_name', 'relative_name') ?? [];

function declareEnumMethods(x: PhpExtractor): void {
  const entry = x.facts.instance(x.declared(x.scope.id));
  for (const [name, type] of Object.entries({ from: entry, tryFrom: entry, cases: x.arrayOf(entry) })) {
    x.declare({ kind: 'function', name, type, flags: Flag.Static | Flag.AnyArguments });
  }
}

/** `use A, B { A::run insteadof B; B::run as runAgain; }` */
function declareTraitAliases(x: PhpExtractor, use: SyntaxNode): void {
  for (const clause of use.inside('use_list')) {
    const [method, trait = ''] = (clause.first?.text ?? '').split('::').reverse();
    const name =
      clause.type === 'use_as_clause' ? clause.children.slice(1).find(({ type }) => type === 'name')?.text : method;
    const owners = trait ? [trait] : namesIn(use).map(({ text }) => text);
    const value = x.facts.first(owners.map((owner) => x.member(x.facts.instance(x.classNamed(owner)), method)));
    if (name) x.declare({ kind: 'import', name, value });
  }
}

export function fillClass(x: PhpExtractor, node: SyntaxNode, declaration: Declaration): void {
  const outer = x.owner;
  x.templates(node);
  const instances = (names: SyntaxNode[]): ExprId[] => names.map((name) => x.instanceNamed(name.text, name));
  const parents = namesIn(node.find('base_clause'));
  x.owner = { type: x.declared(x.scope.id), parent: parents[0] ? x.classNamed(parents[0].text) : 0 };
  // A trait's methods beat inherited ones.
  declaration.bases = instances([...(node.get('body')?.filter('use_declaration').flatMap(namesIn) ?? []), ...parents]);
  declaration.interfaces = instances(namesIn(node.find('class_interface_clause')));
  decorate(x, node);
  if (node.type === 'enum_declaration') declareEnumMethods(x);
  for (const use of node.get('body')?.filter('use_declaration') ?? []) declareTraitAliases(x, use);
  x.sequence(node.under('body').filter(({ type }) => type !== 'use_declaration'));
  x.documentedProperties(node);
  x.owner = outer;
}

function defineClass(x: PhpExtractor, node: SyntaxNode): void {
  const kind = node.type === 'interface_declaration' || node.type === 'trait_declaration' ? 'interface' : 'class';
  const flags = modifierFlags(node);
  const symbol: NewSymbol = {
    kind: node.type === 'class_declaration' ? 'Class' : 'Type',
    node,
    body: node.get('body'),
  };
  x.define({ kind, name: node.textOf('name'), flags }, symbol, (declaration) => fillClass(x, node, declaration));
}

export const declarationRules: Rules<PhpExtractor> = {
  namespace_definition: enterNamespace,
  namespace_use_declaration: declareUses,
  ...each('class_declaration interface_declaration trait_declaration enum_declaration', defineClass),
  ...each('function_definition method_declaration', defineFunction),
  property_declaration(x, node) {
    x.visit(node.get('attributes'));
    const type = typeOf(x, node.get('type'), x.documented(node, 'var'));
    for (const element of node.filter('property_element')) {
      x.variable(element.textOf('name'), type, x.visit(element.get('default_value')), visibilityOf(node));
      x.holds(element.get('default_value'));
    }
    visitHooks(x, node);
  },
  const_declaration(x, node) {
    x.visit(node.get('attributes'));
    x.visit(node.get('type'));
    for (const element of node.filter('const_element')) {
      if (x.scope.isType) x.variable(element.first!.text, 0, x.visit(element.last), visibilityOf(node));
      else x.global(element.first!.text, node, 0, () => [0, x.visit(element.last)]);
      x.holds(element.last);
    }
  },
  enum_case(x, node) {
    x.visit(node.get('attributes'));
    x.visit(node.get('value'));
    x.variable(node.textOf('name'), x.facts.instance(x.owner?.type ?? 0));
  },
  named_type: (x, node) => x.instanceNamed(node.text, node),
  ...each<PhpExtractor>('optional_type union_type intersection_type type_list', (x, node) =>
    x.facts.union(x.visitAll(node.children)),
  ),
  attribute(x, node) {
    x.instanceNamed(node.first!.text, node);
    x.visit(node.get('parameters'));
  },
};
