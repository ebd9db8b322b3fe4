import {
  declarationIn,
  Flag,
  KIND,
  valueIn,
  type Argument,
  type Declaration,
  type DeclId,
  type ExprId,
  type SymbolId,
  type Trait,
} from '@crg/core';
import type { FactsBuilder, Form, SymbolDraft, Transcriber } from '@crg/resolver';
import { Scope } from './scopes.js';
import type { SyntaxNode } from './syntax-node.js';
import type { TreeReader } from './tree-reader.js';

/** Records a node's facts, and returns its value if it has one. */
export type Rule<X> = (x: X, node: SyntaxNode) => ExprId | void;
/** By node type. A node without a rule has its children visited. */
export type Rules<X> = Record<string, Rule<X>>;

/** How nodes are written, by node type, for what frameworks read. */
export type Forms<X> = Record<string, (node: SyntaxNode, x: X) => Form<SyntaxNode> | undefined>;

export type NewDeclaration = Omit<Declaration, 'parent'>;

/** A node of the graph. It covers `node` from `start` on, and its signature ends where `body` begins. */
export interface NewSymbol extends Pick<SymbolDraft, 'kind' | 'owner' | 'overloadKey' | 'isTest' | 'traits'> {
  node: SyntaxNode;
  name?: string;
  start?: number;
  body?: SyntaxNode;
}

const TRAIT_FLAGS = [
  [Flag.Constructor, 'constructor'],
  [Flag.Static | Flag.Private, 'static'],
  [Flag.Private, 'private'],
  [Flag.Abstract, 'abstract'],
  [Flag.Override, 'override'],
  [Flag.Getter | Flag.Setter, 'property'],
] as const;

export const traitsOf = (flags: number): Trait[] =>
  TRAIT_FLAGS.filter(([mask]) => flags & mask).map(([, trait]) => trait);

/** Walks one file's tree by a language's rules, and keeps track of the scope and the symbol that it is in. */
export class Extractor {
  scope: Scope;
  symbol: SymbolId = 0;
  readonly file: Scope;
  /** Set before the walk starts. */
  written!: Transcriber<SyntaxNode>;

  constructor(
    readonly facts: FactsBuilder,
    private readonly rules: ReadonlyMap<string, Rule<never>>,
    readonly reader: TreeReader,
  ) {
    this.scope = this.file = new Scope(facts, undefined, 0);
  }

  visit(node: SyntaxNode | undefined): ExprId {
    if (!node) return 0;
    const rule = this.rules.get(node.type) as Rule<this> | undefined;
    if (rule) return (node.value = rule(this, node) || 0);
    for (const child of node.children) this.visit(child);
    return 0;
  }

  visitAll(nodes: readonly SyntaxNode[]): ExprId[] {
    return nodes.map((node) => this.visit(node));
  }

  /** The value of the last node. */
  sequence(nodes: readonly SyntaxNode[]): ExprId {
    let value = 0;
    for (const node of nodes) value = this.visit(node);
    return value;
  }

  name(name: string): ExprId {
    return name ? this.facts.name(name, this.scope.startFor(name).id) : 0;
  }

  member(object: ExprId, name: string): ExprId {
    return name ? this.facts.member(object, name) : 0;
  }

  path(root: ExprId, names: readonly string[]): ExprId {
    return names.reduce((object, name) => this.member(object, name), root);
  }

  self(): ExprId {
    return this.facts.expression(['this', this.scope.owner.id]);
  }

  super(): ExprId {
    return this.facts.expression(['super', this.scope.owner.id]);
  }

  module(specifier: string): ExprId {
    return this.facts.expression(['module', specifier]);
  }

  package(name: string): ExprId {
    return this.facts.expression(['package', name]);
  }

  declared(id: DeclId): ExprId {
    return this.facts.expression(['declared', id]);
  }

  classOf(value: ExprId): ExprId {
    return value && this.facts.expression(['classOf', value]);
  }

  tuple(items: readonly ExprId[]): ExprId {
    return this.facts.expression(['tuple', items]);
  }

  item(tuple: ExprId, position: number): ExprId {
    return tuple && this.facts.expression(['item', tuple, position]);
  }

  /** What a chain of methods without arguments returns. It is no site: the language calls them, not the code. */
  protocol(receiver: ExprId, ...methods: string[]): ExprId {
    return receiver && methods.reduce((object, method) => this.facts.call(this.member(object, method)), receiver);
  }

  use(expression: ExprId, node: SyntaxNode): ExprId {
    this.facts.site('use', expression, this.symbol, node.start);
    return expression;
  }

  /** A field that is no symbol. It makes no edge, and its loss breaks this place. */
  readField(member: ExprId, node: SyntaxNode): ExprId {
    this.facts.site('read', member, this.symbol, node.start);
    return member;
  }

  /** A name that is read. A local is no site, since it leads to no node. */
  read(node: SyntaxNode, name = node.text): ExprId {
    return this.scope.localNamed(name) ? this.name(name) : this.use(this.name(name), node);
  }

  /** A value of the named type, which counts as used. */
  typed(type: ExprId, node: SyntaxNode, typeArgs?: readonly ExprId[]): ExprId {
    return this.use(this.facts.instance(type, typeArgs), node);
  }

  imports(expression: ExprId, node: SyntaxNode): ExprId {
    this.facts.site('import', expression, 0, node.start);
    return expression;
  }

  call(callee: ExprId, args: readonly Argument[], at: SyntaxNode, typeArgs?: readonly ExprId[]): ExprId {
    return callee && this.#invocation(this.facts.call(callee, args, typeArgs), args, at);
  }

  /** Calls the constructor of a class, or of a type as written. */
  construct(instance: ExprId, args: readonly Argument[], at: SyntaxNode): ExprId {
    return instance && this.#invocation(this.facts.expression(['new', instance, args]), args, at);
  }

  /** Tells a lambda which type it must have. */
  expect(value: ExprId, type: ExprId | undefined): ExprId {
    const lambda = this.#lambda(value);
    if (lambda && type) lambda.context = type;
    return value;
  }

  declare(declaration: NewDeclaration, scope = this.scope): DeclId {
    const full = declaration as Declaration;
    full.parent = scope.id;
    if (full.name) scope.names.set(full.name, full);
    return this.facts.declare(full);
  }

  variable(name: string, type: ExprId, value: ExprId = 0, flags = 0): void {
    this.expect(value, type);
    this.declare({ kind: 'variable', name, ...holding(type, value), flags: flags || undefined });
  }

  parameter(name: string, type: ExprId, flags = 0): void {
    this.declare({ kind: 'parameter', name, type: type || undefined, flags: flags || undefined });
  }

  /** Declares the type parameters of the current declaration before their bounds, which may name any of them. */
  typeParameters(names: readonly string[], boundOf: (index: number) => ExprId = () => 0): void {
    if (names.length === 0) return;
    const ids = names.map((name) => this.declare({ kind: 'typeParameter', name }));
    this.scope.declaration.typeParameters = names.map((name) => this.name(name));
    ids.forEach((id, index) => (this.facts.declarations[id].type = boundOf(index) || undefined));
  }

  supertypes<T>(visit: () => T): T {
    this.scope.isInHeader = true;
    const result = visit();
    this.scope.isInHeader = false;
    return result;
  }

  wildcard(source: ExprId, list: 'wildcards' | 'reexports' = 'wildcards'): void {
    if (source) (this.scope.declaration[list] ??= []).push(source);
  }

  /** The latest declaration was given the value that `node`, which has been visited, spells. */
  holds(node: SyntaxNode | undefined): void {
    this.written.holds(this.facts.declarations.length - 1, node, this.scope.isLocal);
  }

  /** Notes decorators, which have been visited, on a declaration: by default the one whose scope this is. */
  decorate(nodes: readonly SyntaxNode[], declaration = this.scope.id): void {
    for (const node of nodes) this.written.decorates(declaration, this.written.termOf(node));
  }

  returns(value: ExprId, node?: SyntaxNode): void {
    this.written.holds(this.scope.owner.id, node, true);
    this.scope.owner.returned.push(this.expect(value, this.scope.owner.declaration.type));
  }

  block<T>(visit: () => T): T {
    return this.within(new Scope(this.facts, this.scope), this.symbol, visit);
  }

  within<T>(scope: Scope, symbol: SymbolId, visit: () => T): T {
    const [outerScope, outerSymbol] = [this.scope, this.symbol];
    this.scope = scope;
    this.symbol = symbol;
    const result = visit();
    this.scope = outerScope;
    this.symbol = outerSymbol;
    return result;
  }

  /** Adds a node to the graph. Its traits follow from `flags`. */
  addSymbol(symbol: NewSymbol, name: string, flags = 0): SymbolId {
    const { kind, node, owner, overloadKey, isTest } = symbol;
    const traits = [...traitsOf(flags), ...(symbol.traits ?? [])];
    return this.facts.symbol({
      kind,
      name: symbol.name ?? name,
      parent: this.symbol,
      owner,
      overloadKey,
      traits,
      start: symbol.start ?? node.start,
      end: node.end,
      bodyStart: symbol.body?.start ?? (kind === 'Function' || kind === 'Test' ? node.end : undefined),
      isTest: isTest || kind === 'Test' || this.facts.symbols[this.symbol].isTest,
    });
  }

  /** Declares something that opens a scope, and runs `fill` inside it. */
  define(declaration: NewDeclaration, symbol: NewSymbol | undefined, fill: (declaration: Declaration) => void): DeclId {
    if (symbol && (symbol.name ?? declaration.name))
      declaration.symbol = this.addSymbol(symbol, declaration.name, declaration.flags);
    declaration.flags ||= undefined;
    const id = this.declare(declaration);
    const scope = new Scope(this.facts, this.scope, id);
    this.within(scope, declaration.symbol ?? this.symbol, () => fill(scope.declaration));
    declaration.type ||= undefined;
    if (declaration.kind === 'function' && !declaration.type)
      declaration.value ??= this.facts.union(scope.returned) || undefined;
    return id;
  }

  /** A function without a name or node: a lambda or a function type. */
  lambda(fill: (declaration: Declaration) => void): ExprId {
    return this.declared(this.define({ kind: 'function', name: '', flags: Flag.Arrow }, undefined, fill));
  }

  functionType(parameters: readonly ExprId[], result: ExprId, flags = 0): ExprId {
    return this.lambda((signature) => {
      for (const type of parameters) this.parameter('', type);
      signature.type = result;
      if (flags) signature.flags = (signature.flags ?? 0) | flags;
    });
  }

  /** A variable that is a node of the graph, and owns the code that `initialise` visits. */
  global(
    name: string,
    node: SyntaxNode,
    flags: number,
    initialise: () => readonly [type: ExprId, value: ExprId],
  ): DeclId {
    const symbol = this.addSymbol({ kind: 'Variable', node }, name);
    const [type, value] = this.within(this.scope, symbol, initialise);
    return this.declare({
      kind: 'variable',
      name,
      symbol,
      ...holding(type, this.expect(value, type)),
      flags: flags || undefined,
    });
  }

  #invocation(call: ExprId, args: readonly Argument[], at: SyntaxNode): ExprId {
    this.facts.site('call', call, this.symbol, at.start);
    args.forEach((argument, index) => {
      const lambda = this.#lambda(valueIn(argument));
      if (lambda) lambda.context ??= this.facts.expression(['expected', call, index]);
    });
    return call;
  }

  #lambda(value: ExprId): Declaration | undefined {
    const expression = this.facts.expressions[value];
    const declaration =
      expression[KIND] === 'declared' ? this.facts.declarations[declarationIn(expression)] : undefined;
    return declaration?.kind === 'function' && !declaration.name ? declaration : undefined;
  }
}

const holding = (type: ExprId, value: ExprId): Pick<Declaration, 'type' | 'value'> =>
  type ? { type } : value ? { value } : {};
