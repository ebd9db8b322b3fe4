import {
  appendTo,
  argumentsIn,
  declarationIn,
  Flag,
  KIND,
  nameIn,
  partsIn,
  typeArgumentsIn,
  type Argument,
  type Cues,
  type Declaration,
  type DeclId,
  type ExprId,
  type SiteRole,
  type SymbolId,
} from '@crg/core';
import { FactsBuilder, Transcriber, type SymbolDraft, type Syntax } from '@crg/resolver';
import ts from 'typescript';
import { expressionOf, formOf } from './forms.js';

/** Where in the file a node stands. */
export interface Place {
  /** Where names are looked up. After a narrowing it lies inside `block`. */
  readonly scope: DeclId;
  /** Where `let`, `const`, classes and functions are declared. */
  readonly block: DeclId;
  /** Where `var` is declared. */
  readonly hoisted: DeclId;
  readonly symbol: SymbolId;
  /** Collects what the function around it returns and yields. */
  readonly exits?: { of: DeclId; returned: ExprId[]; yielded: ExprId[]; type?: ExprId };
  /** The class whose fields an assignment to `this.x` declares. */
  readonly fieldOwner?: DeclId;
  /** Inside a `declare namespace`, where everything is exported. */
  readonly isAmbient?: boolean;
}

export const TOP: Place = { scope: 0, block: 0, hoisted: 0, symbol: 0 };
export const ANY_ARGUMENTS = [['*', 0]] as const;
export const Kind = ts.SyntaxKind;

const RUNS_ON = /\s*(?:[([`+\-*<]|\/(?![/*]))/y;
const TERMINATED = new Set([
  Kind.ExpressionStatement,
  Kind.VariableStatement,
  Kind.ReturnStatement,
  Kind.ThrowStatement,
  Kind.BreakStatement,
  Kind.ContinueStatement,
  Kind.ExportAssignment,
  Kind.TypeAliasDeclaration,
  Kind.PropertyDeclaration,
  Kind.PropertySignature,
  Kind.MethodSignature,
  Kind.MethodDeclaration,
  Kind.CallSignature,
  Kind.IndexSignature,
]);

export const hasModifier = (node: ts.Node, kind: ts.SyntaxKind): boolean =>
  (node as ts.HasModifiers).modifiers?.some((modifier) => modifier.kind === kind) ?? false;

export type FunctionLiteral = ts.ArrowFunction | ts.FunctionExpression;
export const isFunctionLiteral = (node: ts.Node): node is FunctionLiteral =>
  node.kind === Kind.ArrowFunction || node.kind === Kind.FunctionExpression;

export function withoutParentheses(node: ts.Expression): ts.Expression {
  return ts.isParenthesizedExpression(node) ? withoutParentheses(node.expression) : node;
}

/** `a.b.c` as text, or undefined for anything but names and dots. */
export function dottedName(node: ts.Node): string | undefined {
  if (ts.isIdentifier(node)) return node.text;
  const object = ts.isPropertyAccessExpression(node) ? dottedName(node.expression) : undefined;
  return object && `${object}.${(node as ts.PropertyAccessExpression).name.text}`;
}

/** A computed key is named as it is written: `[Symbol.iterator]`. */
export function keyName(key: ts.Expression): string | undefined {
  if (ts.isStringLiteralLike(key)) return key.text;
  const dotted = dottedName(key);
  return dotted && `[${dotted}]`;
}

export const propertyName = (name: ts.PropertyName | ts.BindingName): string | undefined =>
  ts.isComputedPropertyName(name) ? keyName(name.expression) : 'text' in name ? name.text : undefined;

/** `{ method: 'POST' }` is worth keeping even in a local variable. */
const describesRequest = (node: ts.Node): boolean =>
  ts.isObjectLiteralExpression(node) &&
  node.properties.some(({ name }) => name && ts.isIdentifier(name) && /^(method|url|baseURL)$/.test(name.text));

/** The state of one file's walk, and the steps that every part of it needs. */
export class Walker {
  readonly facts: FactsBuilder;
  /** The tree that is being walked, and where in the file its text starts. */
  source!: ts.SourceFile;
  shift = 0;
  /** Set while reading documentation comments, which give types and no edges. */
  isQuiet = false;
  /** A plain script, whose top-level names are those of `window`. */
  isOnPage = false;
  /** For each scope, the first declaration of each name that code in it can see. */
  readonly #visible: (Map<string, DeclId> | undefined)[] = [];
  readonly #members = new Map<DeclId, DeclId[]>();
  lastCall: { node: ts.Node; id: ExprId } | undefined;
  /** The expression that the latest `return` gives. */
  returned: ts.Node | undefined;
  /** The object literals that have not met the type which is expected of them. */
  readonly literals = new Map<DeclId, { node: ts.ObjectLiteralExpression; place: Place }>();
  readonly functions = new Map<ts.Node, DeclId>();
  readonly #written: Transcriber<ts.Node>;
  /** What the functions of a config return is read, too. */
  readonly #isConfig: boolean;
  #place = TOP;
  #prototypeOwners: Set<string> | undefined;

  constructor(
    path: string,
    text: string,
    readonly isJavaScript: boolean,
    cues?: Cues,
  ) {
    this.facts = new FactsBuilder(path, text, { lineComments: ['//'], blockComment: ['/*', '*/'] });
    this.#isConfig = /\.config\.\w+$/.test(path);
    if (isJavaScript) this.facts.declarations[0].flags = Flag.AnyArguments;
    const syntax: Syntax<ts.Node> = {
      formOf: (node) => formOf(this, node),
      expressionOf: (node) => (node === this.lastCall?.node ? this.lastCall.id : expressionOf(this, node, this.#place)),
      extentOf: (node) => [this.start(node), node.end + this.shift],
      here: () => ({ scope: this.#place.scope, source: this.#place.symbol }),
    };
    this.#written = new Transcriber(this.facts, syntax, cues);
  }

  /** The transcriber, standing at a place. Give it only nodes that have been walked. */
  written(place: Place): Transcriber<ts.Node> {
    this.#place = place;
    return this.#written;
  }

  holds(declaration: DeclId, node: ts.Node | undefined, place: Place): void {
    if (node)
      this.written(place).holds(
        declaration,
        node,
        place.exits !== undefined && !this.#isConfig && !describesRequest(node),
      );
  }

  decorate(declaration: DeclId, node: ts.Node, place: Place): void {
    for (const modifier of (node as ts.HasDecorators).modifiers ?? []) {
      if (!ts.isDecorator(modifier)) continue;
      const written = this.written(place);
      written.keepingTexts(() => written.decorates(declaration, written.termOf(modifier.expression)));
    }
  }

  start(node: ts.Node): number {
    return node.getStart(this.source) + this.shift;
  }

  /** `node` is the name at the site. */
  site(role: SiteRole, expression: ExprId, place: Place, node: ts.Node): void {
    if (!this.isQuiet) this.facts.site(role, expression, place.symbol, node.end - 1 + this.shift);
  }

  literal(node: ts.Node): void {
    if (this.isQuiet || this.shift !== 0) return;
    const { facts } = this;
    const [start, end] = [this.start(node), node.end];
    if (node.kind !== Kind.StringLiteral || end - start < 2) return facts.verbatim(start, end);
    // Either kind of quote counts as the same token.
    facts.ignore(start, start + 1);
    facts.mark(start + 1);
    facts.verbatim(start + 1, end - 1);
    facts.mark(end - 1);
    facts.ignore(end - 1, end);
  }

  /** What ends a statement or member is layout, unless the next one would run on without it. */
  terminator({ kind, end }: ts.Node): void {
    const { text } = this.facts;
    if (this.shift !== 0 || this.isQuiet || !TERMINATED.has(kind) || (text[end - 1] !== ';' && text[end - 1] !== ','))
      return;
    RUNS_ON.lastIndex = end;
    if (!RUNS_ON.test(text)) this.facts.ignore(end - 1, end);
  }

  ignore(node: ts.Node): void {
    this.facts.ignore(this.start(node), node.end);
  }

  symbol(kind: SymbolDraft['kind'], name: string, node: ts.Node, place: Place, more?: Partial<SymbolDraft>): SymbolId {
    return this.facts.symbol({
      kind,
      name,
      parent: place.symbol,
      start: this.start(node),
      end: node.end + this.shift,
      ...more,
    });
  }

  /** The dotted name that a member of `name`, declared here, has as its owner. */
  ownerName(name: string, { symbol }: Place): string {
    if (!symbol) return name;
    const { owner, parent, name: own } = this.facts.symbols[symbol];
    return `${owner ? `${owner}.${own}` : this.ownerName(own, { ...TOP, symbol: parent })}.${name}`;
  }

  declare(declaration: Declaration): DeclId {
    const id = this.facts.declare(declaration);
    const { name, parent, flags = 0 } = declaration;
    const { kind } = this.declaration(parent);
    if (declaration.kind !== 'typeParameter' && (kind === 'class' || kind === 'object' || kind === 'interface')) {
      appendTo(this.#members, parent, id);
    } else if (name && !(flags & Flag.ExportOnly) && !(this.#visible[parent] ??= new Map()).has(name))
      this.#visible[parent].set(name, id);
    return id;
  }

  declaration(id: DeclId): Declaration {
    return this.facts.declarations[id];
  }

  declared(id: DeclId): ExprId {
    return this.facts.expression(['declared', id]);
  }

  /** The declaration that an expression is, if it is a literal function, class or object. */
  literalOf(value: ExprId | undefined): DeclId | undefined {
    const expression = this.facts.expressions[value ?? 0];
    return expression[KIND] === 'declared' ? declarationIn(expression) : undefined;
  }

  membersOf(type: DeclId): Declaration[] {
    return (this.#members.get(type) ?? []).map((id) => this.declaration(id));
  }

  memberNamed(type: DeclId | undefined, name: string): DeclId | undefined {
    return this.#members.get(type ?? 0)?.find((id) => this.declaration(id).name === name);
  }

  /** The declaration, so far, that a name means here. */
  find(name: string, place: Place): DeclId | undefined {
    for (let scope = place.scope; ; scope = this.declaration(scope).parent) {
      const found = this.#visible[scope]?.get(name);
      if (found || scope === 0) return found;
    }
  }

  enterBlock(place: Place, flags?: number): Place {
    const block = this.declare({ kind: 'block', name: '', parent: place.scope, flags });
    return { ...place, scope: block, block };
  }

  isTopLevel({ block }: Place): boolean {
    return block === 0 || this.declaration(block).kind === 'namespace';
  }

  isExported(symbol: SymbolId): boolean {
    return this.facts.declarations.some(
      (one) => one.symbol === symbol && one.parent === 0 && !((one.flags ?? 0) & Flag.Hidden),
    );
  }

  /** Whether the file gives this function a prototype, which makes it a class. */
  hasPrototype(name: string): boolean {
    this.#prototypeOwners ??= new Set(
      Array.from(this.facts.text.matchAll(/(?<![\w$.])([\w$]+)\.prototype\b/g), (match) => match[1]),
    );
    return this.#prototypeOwners.has(name);
  }

  /** Tells the literals in a value what type is expected of them. If `isExact`, they may have no other keys. */
  expect(value: ExprId | undefined, context: () => ExprId, isExact = true): void {
    const expression = this.facts.expressions[value ?? 0];
    if (expression[KIND] === 'union')
      for (const option of partsIn(expression))
        this.expect(option, context, isExact && !partsIn(expression).includes(0));
    else if (expression[KIND] === 'builtin' && nameIn(expression) === 'Array')
      this.expect(typeArgumentsIn(expression)?.[0], () => this.facts.member(context(), '[index]'), isExact);
    else if (expression[KIND] === 'declared') this.#expectOf(declarationIn(expression), context, isExact);
    else if (expression[KIND] === 'call')
      argumentsIn(expression).forEach((argument, i) => this.#expectResult(value!, argument, i, context));
  }

  /** What is expected of a generic call may be all that types the callback in it: `pipe(map((x) => …))`. */
  #expectResult(call: ExprId, argument: Argument, position: number, context: () => ExprId): void {
    const callback = typeof argument === 'number' ? this.literalOf(argument) : undefined;
    const declaration = callback ? this.declaration(callback) : undefined;
    if (declaration?.kind === 'function' && !this.isJavaScript)
      declaration.context = this.facts.expression(['expected', call, position, context()]);
  }

  #expectOf(id: DeclId, context: () => ExprId, isExact: boolean): void {
    const declaration = this.declaration(id);
    if (declaration.kind === 'function') {
      declaration.context ||= context();
      if (!declaration.type) this.expect(declaration.value, () => this.facts.call(context(), ANY_ARGUMENTS), false);
    } else if (declaration.kind === 'object') {
      if (isExact) this.#noteKeys(id, context);
      this.literals.delete(id);
      for (const member of this.#members.get(id) ?? []) {
        const { kind, name, value, symbol } = this.declaration(member);
        const ofMember = (): ExprId => this.facts.member(context(), name);
        if (symbol) declaration.context ||= context();
        if (kind === 'function') this.#expectOf(member, ofMember, isExact);
        else this.expect(value, ofMember, isExact);
      }
    }
  }

  #noteKeys(object: DeclId, context: () => ExprId): void {
    const literal = this.literals.get(object);
    if (!literal) return;
    const { facts } = this;
    const { node, place } = literal;
    const keys = node.properties.flatMap(({ name }) =>
      name && (ts.isIdentifier(name) || ts.isStringLiteral(name)) ? [name] : [],
    );
    const type = context();
    for (const key of keys) this.site('fill', facts.member(type, key.text), place, key);
    if (keys.length < node.properties.length || !type || this.isQuiet) return;
    const whole = facts.expression(['new', type, keys.map(({ text }) => [text, 0] as const)]);
    facts.site('fit', whole, place.symbol, this.start(node));
  }

  /** A value that is typed as it was, and yet may pass for anything. */
  orUnknown(value: ExprId): ExprId {
    return value && this.facts.expression(['union', [value, 0]]);
  }

  awaited(value: ExprId): ExprId {
    return value && this.facts.first([this.facts.member(value, '[await]'), value]);
  }

  elementOf(value: ExprId, iterator = '[Symbol.iterator]'): ExprId {
    const { facts } = this;
    return (
      value &&
      facts.first([
        facts.member(value, '[element]'),
        facts.member(facts.call(facts.member(value, iterator)), '[element]'),
      ])
    );
  }
}
