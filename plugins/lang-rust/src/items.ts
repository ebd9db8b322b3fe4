import { Flag, type ExprId, type Trait } from '@crg/core';
import { each, extend, ignoreFrame, type NewSymbol, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { attributesInside, visitAttributes } from './attributes.js';
import { segmentsOf, type Item, type RustExtractor } from './extractor.js';
import { COEXISTS, isPub } from './imports.js';
import { DEREF_TARGET, FUTURE_OUTPUT } from './library.js';
import { defineMacro, noteMade } from './macros.js';
import { defineMadeFunctions, invocationIn, openHandedTypes } from './made-functions.js';
import { declareParameters } from './patterns.js';
import { declareTypeParameters } from './types.js';

const TEST_ATTRIBUTE = /^(\w+::)*(test|bench|rstest|test_case|quickcheck|wasm_bindgen_test)\b/;
const TAKES_FIXTURES = /^(rstest::)?(rstest|fixture)$/;
const TEST_ONLY = /^cfg\((all\()?test\b/;
const ENTRY_ATTRIBUTE = /^(\w+::)*(main|get|post|put|patch|delete|route|command|no_mangle|proc_macro\w*)\b/;
/** The traits whose methods operators, formatting, loops and conversions call. */
const PROTOCOL =
  /^(Display|Debug|Drop|Default|Clone|Deref|Index|(Into)?Iterator|(Try)?From|As(Ref|Mut)|Hash|(Partial)?(Eq|Ord)|Add|Sub|Mul|Div)/;

/** The traits that the language follows by itself, and the field that stands for where each leads. */
const HELD_BY_TRAIT = new Map<string | undefined, { field: string; type: string }>([
  ['Deref', { field: DEREF_TARGET, type: 'Self::Target' }],
  ['Future', { field: FUTURE_OUTPUT, type: 'Self::Output' }],
  ['IntoFuture', { field: FUTURE_OUTPUT, type: 'Self::Output' }],
]);

export interface Container {
  owner?: string;
  traits?: Trait[];
  /** Its items are as public as the trait. */
  isOfTrait?: boolean;
}

function restrictFrom({ facts, scope }: RustExtractor, first: number): void {
  for (const one of facts.declarations.slice(first))
    if (one.parent === scope.id && one.kind !== 'extension') one.flags = (one.flags ?? 0) | Flag.Restricted;
}

const symbolOf = (x: RustExtractor, { node, start }: Item, kind: NewSymbol['kind']): NewSymbol => ({
  kind,
  node,
  start,
  body: node.get('body'),
  isTest: x.isTest,
});

/** rstest fills a parameter from the function of its name, unless an attribute says otherwise. */
function useFixtures(x: RustExtractor, parameters: readonly SyntaxNode[]): void {
  parameters.forEach((node, at) => {
    const attribute = parameters[at - 1]?.type === 'attribute_item' ? parameters[at - 1].text : '';
    const name = /^#\[from\((\w+)/.exec(attribute)?.[1] ?? node.textOf('pattern');
    if (node.type === 'parameter' && /^$|^#\[(from|with|future)\b/.test(attribute))
      x.use(x.facts.name(name, x.scope.parent!.id), node);
  });
}

function defineFunction(x: RustExtractor, item: Item, { owner, traits = [] }: Container): void {
  const { node, attributes } = item;
  const [name, body] = [node.textOf('name'), node.get('body')];
  const isEntry = (name === 'main' && !owner) || attributes.some((attribute) => ENTRY_ATTRIBUTE.test(attribute));
  const symbol = symbolOf(
    x,
    item,
    attributes.some((attribute) => TEST_ATTRIBUTE.test(attribute)) ? 'Test' : 'Function',
  );
  const isAsync = node.find('function_modifiers')?.text.includes('async');
  const flags = (!body && x.scope.isType ? Flag.Abstract : COEXISTS) | (isAsync ? Flag.Async : 0);
  x.define(
    { kind: 'function', name, flags },
    { ...symbol, owner, traits: isEntry ? ['entry'] : traits },
    (declaration) => {
      declareTypeParameters(x, node);
      declaration.type = x.visit(node.get('return_type'));
      if (attributes.some((attribute) => TAKES_FIXTURES.test(attribute))) useFixtures(x, node.under('parameters'));
      declareParameters(x, node.under('parameters'));
      visitAttributes(x, item.attributeNodes);
      x.expect(x.visit(body), declaration.type);
    },
  );
}

/** Declares the fields of a struct or variant, and returns the types of those that go by position. */
function declareFields(x: RustExtractor, body: SyntaxNode | undefined, prefix: string): ExprId[] {
  for (const field of body?.filter('field_declaration') ?? [])
    x.variable(prefix + field.textOf('name'), x.visit(field.get('type')), 0, isPub(field) ? 0 : Flag.Restricted);
  const positional = x.visitAll(body?.all('type') ?? []);
  positional.forEach((type, position) => x.variable(prefix + position, type));
  return positional;
}

const derivedFor = ({ attributes }: Item): string[] =>
  attributes.flatMap((text) => /\bderive\(([^)]*)\)/.exec(text)?.[1].match(/\w+/g) ?? []);

/** What a derived `Deref` leads to. Among several fields an attribute chooses, which is not read. */
function soleFieldType({ facts, scope }: RustExtractor): ExprId {
  const [field, other] = facts.declarations.slice(scope.id).filter(({ kind }) => kind === 'variable');
  return other ? 0 : (field?.type ?? 0);
}

function defineData(x: RustExtractor, item: Item): void {
  const { node } = item;
  const [name, isEnum] = [node.textOf('name'), node.type === 'enum_item'];
  x.define({ kind: 'class', name }, symbolOf(x, item, isEnum ? 'Type' : 'Class'), (declaration) => {
    declareTypeParameters(x, node);
    x.supertypes(() =>
      visitAttributes(x, [...item.attributeNodes, ...attributesInside(node.get('body'))], derivedFor(item)),
    );
    const maker = (makerName: string, types: ExprId[], flags: number): void => {
      x.define({ kind: 'function', name: makerName, flags }, undefined, (signature) => {
        for (const type of types) x.parameter('', type);
        signature.type = x.facts.instance(
          x.name(name),
          declaration.typeParameters?.map((parameter) => x.facts.instance(parameter)),
        );
      });
    };
    const positional = x.supertypes(() => declareFields(x, node.get('body'), '.'));
    if (derivedFor(item).includes('Deref')) x.variable(DEREF_TARGET, soleFieldType(x));
    if (positional.length > 0) maker('<new>', positional, Flag.Constructor);
    for (const variant of node.get('body')?.filter('enum_variant') ?? []) {
      const variantName = variant.textOf('name');
      x.visit(variant.get('value'));
      // A variant is often named like the type that it holds.
      const types = x.supertypes(() => declareFields(x, variant.get('body'), `.${variantName}.`));
      if (types.length > 0) maker(variantName, types, 0);
      else x.variable(variantName, x.facts.instance(x.name(name)));
      x.scope.names.delete(variantName);
    }
  });
}

function defineTrait(x: RustExtractor, item: Item): void {
  x.define({ kind: 'interface', name: item.node.textOf('name') }, symbolOf(x, item, 'Type'), (declaration) => {
    declareTypeParameters(x, item.node);
    declaration.bases = x.supertypes(() => x.visitAll(item.node.under('bounds'))).filter(Boolean);
    visitItems(x, item.node.under('body'), { isOfTrait: true });
  });
}

function defineImpl(x: RustExtractor, { node }: Item): void {
  const [written, trait] = [node.get('type'), node.get('trait')];
  const type = written?.type === 'reference_type' || written?.type === 'dynamic_type' ? written.last : written;
  const owner = segmentsOf(type).at(-1)?.replace(/\s+/g, '') ?? '';
  extend(x, owner === 'str' ? 'String' : owner, (extension) => {
    declareTypeParameters(x, node);
    // The header's types are supertypes and owners, not uses by the file.
    const named = (path: SyntaxNode): ExprId =>
      x.facts.instance(
        x.resolve(segmentsOf(path)),
        x.visitAll(path.under('type_arguments').filter((part) => part.type !== 'lifetime')),
      );
    const isBlanket = x.scope.names.has(owner);
    if (type && !isBlanket)
      extension.type = x.supertypes(() => (/identifier|generic/.test(type.type) ? named(type) : x.visit(type)));
    if (trait) extension.interfaces = [x.supertypes(() => named(trait))];
    // A macro may write the methods that the trait asks for.
    if (trait && node.under('body').some((item) => [item.type, item.first?.type].includes('macro_invocation')))
      extension.flags = (extension.flags ?? 0) | Flag.Open;
    visitItems(x, node.under('body'), {
      owner,
      isOfTrait: trait !== undefined,
      traits: PROTOCOL.test(segmentsOf(trait).at(-1) ?? '') ? ['protocol'] : [],
    });
    const held = HELD_BY_TRAIT.get(segmentsOf(trait).at(-1));
    if (held) x.variable(held.field, x.facts.instance(x.name(held.type)));
  });
}

function defineModule(x: RustExtractor, { node, start, attributes }: Item): void {
  const [name, body] = [node.textOf('name'), node.get('body')];
  if (!body) {
    x.facts.ignore(start, node.end);
    const path = attributes.map((attribute) => /^path\s*=\s*"(.*)"/.exec(attribute)?.[1]).find(Boolean);
    const child = [...x.modules.map((outer) => outer.name), name.replace(/^r#/, '')].join('/');
    x.declare({
      kind: 'import',
      name,
      value: x.imports(path ? x.request('file', path) : x.request('child', child), node),
      flags: COEXISTS,
    });
    return;
  }
  ignoreFrame(x, start, body);
  x.define({ kind: 'namespace', name }, undefined, () => {
    x.modules.push({ name, value: x.declared(x.scope.id) });
    visitItems(x, body.children);
    x.modules.pop();
  });
}

function defineConstant(x: RustExtractor, item: Item): void {
  const { node } = item;
  const initialise = (): [ExprId, ExprId] => [x.visit(node.get('type')), x.visit(node.get('value'))];
  if (x.scope.isLocal || x.scope.isType) return x.variable(node.textOf('name'), ...initialise());
  const { symbol } = x.facts.declarations[x.global(node.textOf('name'), node, COEXISTS, initialise)];
  Object.assign(x.facts.symbols[symbol!], { start: item.start, isTest: x.isTest });
}

function defineAlias(x: RustExtractor, item: Item): void {
  const { node } = item;
  const name = x.scope.isType ? `Self::${node.textOf('name')}` : node.textOf('name');
  if (node.type === 'associated_type')
    return void x.declare({ kind: 'typeParameter', name, type: x.visit(node.under('bounds')[0]) || undefined });
  x.define({ kind: 'alias', name }, x.scope.isType ? undefined : symbolOf(x, item, 'Type'), (alias) => {
    declareTypeParameters(x, node);
    alias.type = x.visit(node.get('type'));
  });
}

const ITEMS: Record<string, (x: RustExtractor, item: Item, container: Container) => void> = {
  function_item: defineFunction,
  function_signature_item: defineFunction,
  struct_item: defineData,
  union_item: defineData,
  enum_item: defineData,
  trait_item: defineTrait,
  impl_item: defineImpl,
  mod_item: defineModule,
  const_item: defineConstant,
  static_item: defineConstant,
  type_item: defineAlias,
  associated_type: defineAlias,
  macro_definition: (x, item) => defineMacro(x, item.node, symbolOf(x, item, 'Function')),
};

/** Visits items and statements, and returns the value of the last. */
export function visitItems(x: RustExtractor, nodes: SyntaxNode[], container: Container = {}): ExprId {
  // An item is in scope in its whole block or impl.
  for (const node of nodes) {
    const name = Object.hasOwn(ITEMS, node.type) ? node.textOf('name') : '';
    const isAssociatedType = x.scope.isType && /^(type_item|associated_type)$/.test(node.type);
    if (name && (isAssociatedType || x.scope.isLocal))
      x.scope.names.set(isAssociatedType ? `Self::${name}` : name, undefined);
  }
  let attributes: SyntaxNode[] = [];
  let value = 0;
  for (const node of nodes) {
    if (node.type === 'attribute_item') {
      attributes.push(node);
      continue;
    }
    const item = {
      node,
      start: (attributes[0] ?? node).start,
      attributeNodes: attributes,
      attributes: attributes.map(({ first }) => first?.text ?? ''),
    };
    const wasTest = x.isTest;
    x.isTest ||= item.attributes.some((attribute) => TEST_ONLY.test(attribute));
    if (node.type === 'use_declaration') x.facts.ignore(item.start, node.start);
    const first = x.facts.declarations.length;
    noteMade(
      x,
      node,
      derivedFor(item).map((macro) => `${node.textOf('name')} ${macro}`),
    );
    if (Object.hasOwn(ITEMS, node.type)) ITEMS[node.type](x, item, container);
    else value = x.visit(node);
    const isExported = isPub(node) || item.attributes.some((attribute) => attribute.startsWith('macro_export'));
    if (!isExported && !container.isOfTrait && !x.scope.isLocal) restrictFrom(x, first);
    const invocation = x.scope.isLocal ? undefined : invocationIn(node);
    if (invocation) {
      defineMadeFunctions(x, invocation, container);
      openHandedTypes(x, invocation);
    }
    [x.isTest, attributes] = [wasTest, []];
  }
  return value;
}

export const itemRules: Rules<RustExtractor> = {
  block: (x, node) => x.block(() => visitItems(x, node.children)),
  ...each<RustExtractor>('source_file declaration_list', (x, node) => visitItems(x, node.children)),
};
