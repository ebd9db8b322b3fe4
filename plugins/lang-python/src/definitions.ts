import { Flag, KIND, type Declaration, type ExprId, type Trait } from '@crg/core';
import type { Rules, SyntaxNode } from '@crg/tree-sitter';
import { annotation, metadataOf, typeVariablesIn } from './annotations.js';
import { KEYS } from './checks.js';
import {
  decoratorFlags,
  decoratorTraits,
  fixtureAlias,
  joinDispatcher,
  parametrized,
  readDecorators,
  usedFixtures,
  type Decorator,
} from './decorators.js';
import { denote } from './expressions.js';
import { lastName, type PythonExtractor } from './extractor.js';
import { isConftest, isTestName, SETUP_HOOK } from './testing.js';

const IMPLICIT_CLASS_METHODS = new Set(['__new__', '__init_subclass__', '__class_getitem__']);

const SETS_BY_NAME = /\b(?:setattr|__setattr__)\((?:self|cls)\b|\bself\.__dict__(?:\.update|\[| =)/;

/** Visits a body without its docstring. */
export function visitBody(x: PythonExtractor, statements: SyntaxNode[]): void {
  for (const statement of statements) {
    const text = statement.type === 'expression_statement' ? statement.first : undefined;
    if (text?.type === 'string' && !text.find('interpolation')) x.facts.ignore(text.start, text.end);
    else x.visit(statement);
  }
}

/** Decorators, defaults and bases belong to the symbol that is being defined, yet their names are the outer scope's. */
const outside = <T>(x: PythonExtractor, visit: () => T): T => x.within(x.scope.parent!, x.symbol, visit);

export function injected(x: PythonExtractor, name: string, at: SyntaxNode): ExprId {
  return x.use(x.facts.expression(['injected', name, x.scope.id]), at);
}

/** `receiver` is what fills the first parameter. `isInjected` tells which parameters are fixtures. */
export function declareParameters(
  x: PythonExtractor,
  nodes: SyntaxNode[],
  receiver: ExprId = 0,
  isInjected?: (name: string) => boolean,
): void {
  const positionalEnd = nodes.findIndex((node) => node.type === 'positional_separator');
  const defaults = outside(x, () => nodes.map((node) => x.visit(node.get('value'))));
  let keywordOnly = 0;
  nodes.forEach((node, index) => {
    if (node.type === 'keyword_separator') keywordOnly = Flag.KeywordOnly;
    if (node.type.endsWith('separator')) return;
    const target = node.type.endsWith('parameter') ? node.first! : node;
    const name = (target.first ?? target).text;
    let flags =
      keywordOnly | (index < positionalEnd ? Flag.PositionalOnly : 0) | (node.get('value') ? Flag.Optional : 0);
    let type = annotation(x, node.get('type'));
    let value = x.facts.expressions[defaults[index]][KIND] === 'builtin' ? 0 : defaults[index];
    if (target.type === 'list_splat_pattern') {
      [flags, type, keywordOnly] = [Flag.Rest, x.facts.builtin('tuple', [type]), Flag.KeywordOnly];
    } else if (target.type === 'dictionary_splat_pattern') {
      [flags, type] = [Flag.KeywordRest, x.facts.builtin('dict', [x.facts.builtin('str'), type])];
    } else if (index === 0 && receiver) {
      [flags, value] = [flags | Flag.Receiver, receiver];
    } else if (!node.get('value') && isInjected?.(name)) value = x.facts.call(injected(x, name, node));
    if (type) x.annotations.set(name, type);
    x.bind({ kind: 'parameter', name, flags, type: type || undefined, value: value || undefined });
    x.holds(node.get('value'));
    x.decorate(metadataOf(x, node.get('type')), x.facts.lastDeclared(name));
  });
}

function declareTypeParameters(x: PythonExtractor, node: SyntaxNode): void {
  const written = node.under('type_parameters').map((type) => type.first ?? type);
  const boundOf = (index: number): ExprId =>
    written[index].type === 'constrained_type' ? annotation(x, written[index].last) : 0;
  x.typeParameters(
    written.map((parameter) => parameter.text.match(/\w+/)?.[0] ?? ''),
    boundOf,
  );
}

function applyDecorators(x: PythonExtractor, decorators: Decorator[]): void {
  // `@name.setter` names the getter only to join it.
  for (const { node, name } of decorators) if (name !== 'setter' && name !== 'deleter') outside(x, () => x.visit(node));
  x.decorate(decorators.map(({ node }) => node));
  for (const name of usedFixtures(decorators)) injected(x, name, decorators[0].node);
}

/** A definition inside a function calls its decorators each time that the function runs. */
function callDecorators(x: PythonExtractor, decorators: Decorator[]): void {
  let { scope } = x;
  while (scope.isType) scope = scope.parent!;
  if (!scope.isLocal) return;
  for (const { node } of decorators) if (node.type !== 'call') x.call(denote(x, node), [0], node);
}

/** Turns what a function yields into what its caller gets. */
function settleResult(x: PythonExtractor, declaration: Declaration, decorators: Decorator[]): void {
  const { yielded } = x.scope;
  if (yielded.length === 0) return;
  // An async generator is iterated, and not awaited.
  declaration.flags = (declaration.flags ?? 0) & ~Flag.Async || undefined;
  const element = declaration.type ? x.elementOf(declaration.type) : x.facts.union(yielded);
  if (decorators.some(({ name }) => name === 'fixture')) declaration.type = element;
  else if (decorators.some(({ name }) => name.endsWith('contextmanager')))
    declaration.type = x.facts.builtin('ContextManager', [element]);
  else declaration.type ||= x.facts.builtin('Generator', [element]);
}

function functionTraits(x: PythonExtractor, name: string): Trait[] {
  if (SETUP_HOOK.test(name) && !x.scope.isLocal) return ['setup'];
  if (x.scope.isType) return /^__\w+__$/.test(name) && name !== '__init__' ? ['protocol'] : [];
  if (x.scope !== x.file) return [];
  return name === 'main' ? ['entry'] : name.startsWith('pytest_') && isConftest(x.facts.path) ? ['folder-setup'] : [];
}

function defineFunction(x: PythonExtractor, node: SyntaxNode, whole: SyntaxNode): void {
  const name = node.textOf('name');
  const decorators = readDecorators(x, whole);
  const owner = x.scope.isType ? x.scope : undefined;
  let flags = decoratorFlags(decorators) | (x.scope.isLocal ? Flag.Arrow : x.conditional);
  if (node.text.startsWith('async')) flags |= Flag.Async;
  if (node.textOf('return_type') === 'None') flags |= Flag.BareResult;
  if (owner && name === '__init__') flags |= Flag.Constructor;
  if (owner && IMPLICIT_CLASS_METHODS.has(name)) flags |= Flag.ClassReceiver;
  // Python passes the class to `__new__` by hand.
  if (owner && name === '__new__') flags |= Flag.AnyArguments;
  if (name === '__getattr__') x.scope.declaration.flags = (x.scope.declaration.flags ?? 0) | Flag.Open;
  const isTest = !x.scope.isLocal && !(flags & Flag.Injectable) && isTestName(x.facts.path, name, Boolean(owner));
  const traits = [...functionTraits(x, name), ...decoratorTraits(x, decorators)];
  const ending = owner && node.get('body')?.last;
  if (ending?.type === 'raise_statement' && /^raise NotImplementedError\b/.test(ending.text)) traits.push('abstract');
  const symbol = { kind: isTest ? 'Test' : 'Function', name, node: whole, body: node.get('body'), traits } as const;
  const outer = { method: x.method, outerNames: x.outerNames, annotations: x.annotations };
  const declared = { kind: 'function', name: fixtureAlias(decorators) ?? name, flags } as const;
  // Overloads are signatures of the function that follows them, and no nodes of their own.
  x.flow.isolated(() =>
    x.define(declared, flags & Flag.Signature ? undefined : symbol, (declaration) => {
      applyDecorators(x, decorators);
      joinDispatcher(x, decorators);
      [x.outerNames, x.annotations] = [new Map(), new Map()];
      declareTypeParameters(x, node);
      const parameters = node.under('parameters');
      const variables = typeVariablesIn(
        x,
        parameters.flatMap((parameter) => parameter.get('type') ?? []),
      );
      const own = variables.filter((variable) => !x.classVariables.get(owner!)?.includes(variable));
      if (own.length) (declaration.typeParameters ??= []).push(...own.map((variable) => x.lookUp(variable)));
      const receiver = owner && !(flags & Flag.Static) ? x.self() : 0;
      const filled = parametrized(decorators);
      declareParameters(
        x,
        parameters,
        receiver,
        isTest || flags & Flag.Injectable ? (parameter) => !filled.includes(parameter) : undefined,
      );
      if (owner)
        x.method = receiver
          ? { receiver: parameters[0]?.text.match(/^\w+/)?.[0] ?? '', owner, fixed: x.fixedAttributes.get(owner)! }
          : undefined;
      declaration.type = annotation(x, node.get('return_type'));
      visitBody(x, node.under('body'));
      settleResult(x, declaration, decorators);
    }),
  );
  Object.assign(x, outer);
  x.rebound(name);
  // A decorator receives the function, and may call it without its name ever being read.
  if (x.scope.isLocal && decorators.length) x.use(x.name(name), node);
  callDecorators(x, decorators);
}

const annotatedFields = (body: SyntaxNode[]): SyntaxNode[] =>
  body.flatMap(({ first }) =>
    first?.type === 'assignment' && first.get('type') && first.first!.type === 'identifier' ? [first] : [],
  );

/** The constructor that `@dataclass` or `NamedTuple` writes. It has no node, yet its arguments can be checked. */
function declareFieldConstructor(x: PythonExtractor, fields: SyntaxNode[], isPlain: boolean): void {
  const isJudgeable = isPlain && !fields.some((field) => /ClassVar|KW_ONLY|\b(init|kw_only)\s*=/.test(field.text));
  x.define(
    { kind: 'function', name: '__init__', flags: Flag.Constructor | (isJudgeable ? 0 : Flag.AnyArguments) },
    undefined,
    () => {
      x.parameter('self', 0, Flag.Receiver);
      for (const field of fields) x.parameter(field.first!.text, 0, field.get('right') ? Flag.Optional : 0);
    },
  );
}

/** What an enum's body assigns becomes an instance of it. */
function declareEnumMembers(x: PythonExtractor, body: SyntaxNode[]): void {
  const type = x.facts.instance(x.facts.expression(['declared', x.scope.id]));
  for (const { first } of body) {
    if (first?.type === 'assignment' && first.get('right') && /^[^\W_]\w*$/.test(first.first!.text)) {
      x.declare({ kind: 'variable', name: first.first!.text, type });
    }
  }
}

const PROTOCOL_BASE = /^typing(_extensions)?\.Protocol$/;

function declareBases(x: PythonExtractor, declaration: Declaration, written: SyntaxNode[]): void {
  const generic = written.find(
    (base) => base.type === 'subscript' && /^(Generic|Protocol)$/.test(lastName(x.originOf(base.first))),
  );
  const variables = generic ? generic.all('subscript').map((variable) => variable.text) : typeVariablesIn(x, written);
  x.classVariables.set(x.scope, variables);
  if (variables.length) declaration.typeParameters ??= variables.map((variable) => x.lookUp(variable));
  for (const base of written) {
    if (base === generic) {
      if (lastName(x.originOf(base.first)) === 'Protocol')
        (declaration.bases ??= []).push(outside(x, () => x.facts.instance(denote(x, base.first!))));
      continue;
    }
    const isNamed = base.type === 'identifier' || base.type === 'attribute';
    const type =
      base.type === 'subscript'
        ? annotation(x, base)
        : outside(x, () => (isNamed ? x.facts.instance(denote(x, base)) : x.visit(base)));
    if (base.type !== 'keyword_argument')
      (declaration.bases ??= []).push(isNamed || base.type === 'subscript' ? type : x.facts.instance(type));
  }
}

function defineClass(x: PythonExtractor, node: SyntaxNode, whole: SyntaxNode): void {
  const name = node.textOf('name');
  const decorators = readDecorators(x, whole);
  const [body, bases] = [node.under('body'), node.under('superclasses')];
  const outer = { method: x.method, conditional: x.conditional };
  let flags = (x.scope.isLocal ? 0 : x.conditional) | (SETS_BY_NAME.test(node.text) ? Flag.Open : 0);
  if (bases.some((base) => PROTOCOL_BASE.test(x.originOf(base.type === 'subscript' ? base.first : base))))
    flags |= Flag.Structural;
  x.define({ kind: 'class', name, flags }, { kind: 'Class', node: whole, body: node.get('body') }, (declaration) => {
    applyDecorators(x, decorators);
    declareTypeParameters(x, node);
    declareBases(x, declaration, bases);
    const fields = annotatedFields(body);
    const methods = body.map((statement) => (statement.get('definition') ?? statement).textOf('name'));
    x.fixedAttributes.set(x.scope, new Set([...methods, ...fields.map((field) => field.first!.text)]));
    [x.method, x.conditional] = [undefined, 0];
    const dataclass = decorators.find(({ origin }) => origin === 'dataclasses.dataclass');
    const isNamedTuple = bases.some((base) => x.originOf(base) === 'typing.NamedTuple');
    const isPlain = isNamedTuple || (bases.length === 0 && !/\b(init|kw_only)\b/.test(dataclass?.node.text ?? ''));
    if ((dataclass || isNamedTuple) && !methods.includes('__init__')) declareFieldConstructor(x, fields, isPlain);
    if (bases.some((base) => /^enum\.\w*(Enum|Flag)$/.test(x.originOf(base)))) declareEnumMembers(x, body);
    if (bases.some((base) => lastName(x.originOf(base)) === 'TypedDict'))
      x.declare({ kind: 'variable', name: KEYS, type: x.facts.expression(['this', x.scope.id]) });
    visitBody(x, body);
    for (const [position, field] of isNamedTuple ? fields.entries() : []) {
      x.declare({
        kind: 'variable',
        name: `[${position}]`,
        value: x.member(x.facts.expression(['this', x.scope.id]), field.first!.text),
      });
    }
  });
  Object.assign(x, outer);
  x.rebound(name);
  callDecorators(x, decorators);
}

export const definitionRules: Rules<PythonExtractor> = {
  function_definition: (x, node) => defineFunction(x, node, node),
  class_definition: (x, node) => defineClass(x, node, node),
  decorated_definition(x, node) {
    const definition = node.get('definition');
    if (definition) (definition.type === 'class_definition' ? defineClass : defineFunction)(x, definition, node);
  },
};
