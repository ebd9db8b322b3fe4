import { Flag, type ExprId } from '@crg/core';
import type { NewSymbol, SyntaxNode } from '@crg/tree-sitter';
import { declareParameters, defineMethod } from './definitions.js';
import { literalText, type RubyExtractor } from './extractor.js';
import { EXTENDED } from './names.js';
import { isTestFile } from './testing.js';

/** A call without a receiver that declares something. It returns false where it is an ordinary call after all. */
export type Macro = (x: RubyExtractor, node: SyntaxNode, args: SyntaxNode[]) => boolean | void;

const requiring =
  (prefix: string): Macro =>
  (x, node, args) => {
    const path = literalText(args.at(-1));
    if (path === undefined) return false;
    x.facts.ignore(node.start, node.end);
    x.imports(x.module(prefix + path), node);
  };

export const mixIn: Macro = (x, _, args) => {
  if (!x.scope.isType) return false;
  // The latest module is searched first, and all of them before the superclass.
  const modules = args.map((module) => x.mixin(module));
  if (x.side === 'class') for (const module of modules) extendWith(x, module);
  else (x.scope.declaration.bases ??= []).unshift(...modules);
};

/** Gives the class around the code a module's methods. A module passes them on to the classes that include it. */
export function extendWith(x: RubyExtractor, module: ExprId): void {
  x.declare({ kind: 'variable', name: EXTENDED, type: module || undefined, flags: Flag.Static }, x.scope.enclosingType);
}

const extend: Macro = (x, _, args) => {
  if (!x.scope.isType) return false;
  for (const module of args) {
    if (module.type === 'self') extendWith(x, x.facts.instance(x.self()));
    else if (module.text.endsWith('ActiveSupport::Concern'))
      extendWith(x, x.facts.instance(x.member(x.self(), 'ClassMethods')));
    else extendWith(x, x.typed(x.constant(module), module));
  }
};

const classMethods: Macro = (x, node) => {
  if (!x.scope.isType || !node.get('block')) return false;
  const outer = x.side;
  x.side = 'class';
  x.visit(node.get('block')!.get('body'));
  x.side = outer;
};

/** Defines methods that pass their calls on to what `target` names. */
function forward(x: RubyExtractor, target: SyntaxNode | undefined, methods: SyntaxNode[], alias?: string): boolean {
  if (!x.scope.isType || !target) return false;
  const holder = literalText(target) ?? '';
  for (const node of methods) {
    const name = literalText(node);
    if (!name) continue;
    defineMethod(x, alias ?? name, { kind: 'Function', node }, false, (method) => {
      method.flags = (method.flags ?? 0) | Flag.AnyArguments;
      const object = holder.startsWith('@') ? x.member(x.self(), holder) : x.call(x.member(x.self(), holder), [], node);
      x.returns(x.call(x.member(object, name), [['*', 0]], node));
    });
  }
  return true;
}

const delegate: Macro = (x, _, args) => {
  const option = (key: string): SyntaxNode | undefined => args.find((pair) => pair.textOf('key') === key)?.get('value');
  return !option('prefix') && forward(x, option('to'), args);
};

/** Rails makes a class method of `scope :name, -> { ... }`. */
const scope: Macro = (x, node, [title, body]) => {
  const name = literalText(title);
  const owner = x.scope.isType || x.isInConcern ? x.scope.enclosingType : undefined;
  if (!owner || !name || body?.type !== 'lambda') return false;
  x.within(owner, x.symbol, () =>
    defineMethod(x, name, { kind: 'Function', node, body: body.get('body') }, true, () => {
      declareParameters(x, body.under('parameters'));
      x.visit(body.get('body')?.get('body'));
    }),
  );
};

const accessors =
  (...suffixes: string[]): Macro =>
  (x, _, args) => {
    if (!x.scope.isType) return false;
    for (const node of args) {
      const name = literalText(node);
      for (const suffix of name ? suffixes : []) {
        // A reader and a writer share one node.
        const symbol = x.scope.names.get(name!)?.symbol;
        if (suffix && suffixes.length > 1)
          x.declare({
            kind: 'function',
            name: `${name}=`,
            symbol,
            flags: Flag.AnyArguments | (x.side === 'class' ? Flag.Static : 0),
          });
        else {
          defineMethod(x, name + suffix, { kind: 'Function', node }, false, () => {
            if (suffix) x.parameter('value', 0);
            x.returns(x.member(x.self(), `@${name}`));
          });
        }
      }
    }
  };

export function declareAlias(x: RubyExtractor, name: string | undefined, original: string | undefined): void {
  const method = x.scope.names.get(original ?? '');
  if (name && method?.kind === 'function')
    x.declare({ ...method, name, flags: (method.flags ?? 0) | Flag.AnyArguments });
}

/** `alias` and `alias_method`, which fail at once without the original. */
export function aliasMethod(
  x: RubyExtractor,
  name: string | undefined,
  original: string | undefined,
  node: SyntaxNode,
): void {
  declareAlias(x, name, original);
  if (original && x.scope.isType && x.side === 'instance')
    x.readField(x.member(x.facts.expression(['this', x.scope.id]), original), node);
}

const moduleFunction: Macro = (x, _, args) => {
  if (args.length === 0) x.side = 'both';
  for (const argument of args) {
    x.visit(argument);
    const method = x.scope.names.get(literalText(argument) ?? argument.textOf('name'));
    if (method) x.declare({ ...method, flags: Flag.Static | Flag.AnyArguments });
  }
};

/** Makes a method of a call's block, in the class around it. Returns false where there is no such block or class. */
export function defineBlockMethod(
  x: RubyExtractor,
  node: SyntaxNode,
  symbol: Pick<NewSymbol, 'kind' | 'traits'> & { name: string },
  isCallable = true,
): boolean {
  const block = node.get('block');
  if (!block || !x.scope.enclosingType || x.methodName) return false;
  // Tests are often made in a loop, whose block is no scope for them.
  x.within(x.scope.enclosingType, x.symbol, () =>
    defineMethod(
      x,
      isCallable ? symbol.name : `<${symbol.name}>`,
      { ...symbol, node, body: block },
      false,
      (method) => {
        // Hooks and tests of one name all run, and none overrides another.
        if (!isCallable) method.flags = (method.flags ?? 0) | Flag.Private;
        declareParameters(x, block.under('parameters'));
        x.returns(x.visit(block.get('body')), isCallable ? block.get('body')?.last : undefined);
      },
    ),
  );
  return true;
}

/** Macros whose symbols name what is there already. */
const ONLY_NAMES =
  /^(validate|(before|after|around|skip|prepend|append)_|private|protected|public|remove_|undef_|helper_)/;
const ADDS_COLUMN = /^((add|rename)_(column|reference)|t\.\w+)$/;

const symbolsIn = (node: SyntaxNode): string[] =>
  /^(simple|bare|hash_key)_symbol$/.test(node.type) ? [node.text.replace(/^:/, '')] : node.children.flatMap(symbolsIn);

/** Notes the methods that a macro which crg does not know may define, or that a table's new column brings. */
export function noteMade(x: RubyExtractor, node: SyntaxNode, args: readonly SyntaxNode[]): void {
  const [receiver, name] = [node.get('receiver'), node.textOf('method')];
  const isMacro = !receiver && !x.methodName && !!x.scope.enclosingType && !ONLY_NAMES.test(name);
  const isColumn = /(^|\/)db\//.test(x.facts.path) && ADDS_COLUMN.test(receiver ? `${receiver.text}.${name}` : name);
  if (!(isMacro || isColumn) || isTestFile(x.facts.path)) return;
  for (const made of args.flatMap((one) => (name === 'enum' ? symbolsIn(one) : (literalText(one) ?? []))))
    x.facts.site('set', x.member(0, made), x.symbol, node.start);
}

export const MACROS = new Map<string, Macro>(
  Object.entries({
    require: requiring(''),
    autoload: requiring(''),
    require_relative: requiring('./'),
    include: mixIn,
    prepend: mixIn,
    extend,
    class_methods: classMethods,
    delegate,
    def_delegators: (x, _, [target, ...methods]) => forward(x, target, methods),
    def_delegator: (x, _, args) => forward(x, args[0], args.slice(1, 2), literalText(args[2])),
    scope,
    module_function: moduleFunction,
    attr_reader: accessors(''),
    attr_writer: accessors('='),
    attr_accessor: accessors('', '='),
    alias_method: (x, node, args) => aliasMethod(x, literalText(args[0]), literalText(args[1]), node),
    define_method(x, node, args) {
      const name = literalText(args[0]);
      return name !== undefined && defineBlockMethod(x, node, { kind: 'Function', name });
    },
  } satisfies Record<string, Macro>),
);
