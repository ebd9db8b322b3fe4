import { Flag, type Declaration, type ExprId } from '@crg/core';
import { extend, type NewSymbol, type SyntaxNode } from '@crg/tree-sitter';
import { inClassBody } from './definitions.js';
import { literalText, type RubyExtractor } from './extractor.js';
import { declareAlias, defineBlockMethod, mixIn, type Macro } from './macros.js';
import { isTestFile } from './testing.js';

/*
 * RSpec and Minitest make a class of each group, which inherits from the group around it. A shared group is a class
 * too. It holds no tests: its examples are hooks of the one test that stands where it is used.
 */

const SHARED = '<shared>';
const ROOT = 'ExampleGroup';

const titleOf = (node: SyntaxNode | undefined): string | undefined =>
  literalText(node) ?? (node?.type === 'string' ? node.text.slice(1, -1) : undefined);

const rootGroup = (x: RubyExtractor): ExprId => x.facts.instance(x.path(x.package(''), ['RSpec', 'Core', ROOT]));

const outerGroup = (x: RubyExtractor): ExprId =>
  x.scope.enclosingType?.declaration.name === '' ? x.facts.instance(x.declared(x.scope.enclosingType.id)) : 0;

const sharedGroup = (x: RubyExtractor, title: SyntaxNode): ExprId =>
  x.typed(x.name(SHARED + (titleOf(title) ?? title.text)), title);

const isShared = (x: RubyExtractor): boolean => !!x.scope.enclosingType?.declaration.name.startsWith(SHARED);

const symbolOf = (node: SyntaxNode, name: string): NewSymbol => ({
  kind: 'Class',
  name,
  node,
  body: node.get('block'),
  isTest: true,
});

const visitBody = (x: RubyExtractor, node: SyntaxNode): void =>
  inClassBody(x, () => x.visit(node.get('block')?.get('body')), false);

function defineGroup(
  x: RubyExtractor,
  symbol: NewSymbol,
  fill: (group: Declaration, isOutermost: boolean) => void,
): void {
  const outer = outerGroup(x);
  x.define({ kind: 'class', name: '', flags: Flag.Open, bases: [outer || rootGroup(x)] }, symbol, (group) => {
    fill(group, !outer);
    visitBody(x, symbol.node);
  });
}

const describe: Macro = (x, node, [subject]) => {
  if (!node.get('block') || isShared(x)) return false;
  const outer = x.described;
  const isClass = subject?.type === 'constant' || subject?.type === 'scope_resolution';
  if (isClass) x.described = x.constant(subject);
  defineGroup(x, symbolOf(node, literalText(subject) ?? subject?.text ?? 'describe'), (_, isOutermost) => {
    if (isClass) x.use(x.described, subject);
    // Unless the group says otherwise, its subject is a new instance of the class that it describes.
    if (isClass && isOutermost) x.declare({ kind: 'function', name: 'subject', value: x.facts.instance(x.described) });
  });
  x.described = outer;
};

const defineShared: Macro = (x, node, [title]) => {
  if (!node.get('block') || !title) return false;
  const name = titleOf(title) ?? title.text;
  const [bases, symbol] = [[outerGroup(x) || rootGroup(x)], symbolOf(node, name)];
  x.within(x.scope.enclosingType ?? x.file, x.symbol, () =>
    x.define({ kind: 'class', name: SHARED + name, flags: Flag.Open | Flag.Abstract, bases }, symbol, () =>
      visitBody(x, node),
    ),
  );
};

const includeContext: Macro = (x, node, [title, ...args]) => {
  const group = x.scope.enclosingType;
  if (!group || !title || x.methodName) return false;
  (group.declaration.bases ??= []).unshift(x.supertypes(() => sharedGroup(x, title)));
  x.sequence([...args, ...node.under('block')]);
};

const behaveLike: Macro = (x, node, [title, ...args]) => {
  if (!x.scope.enclosingType || !title || x.methodName) return false;
  if (isShared(x)) return includeContext(x, node, [title, ...args]);
  const [name, shared] = [titleOf(title) ?? title.text, sharedGroup(x, title)];
  defineGroup(x, symbolOf(node, `behaves like ${name}`), (group) => {
    group.bases!.unshift(shared);
    x.addSymbol({ kind: 'Test', node: title }, name);
    x.sequence(args);
  });
};

const hook: Macro = (x, node) =>
  defineBlockMethod(x, node, { kind: 'Function', name: node.textOf('method'), traits: ['setup'] }, false);

const example: Macro = (x, node, [title]) => {
  const name = titleOf(title) || 'example';
  return defineBlockMethod(
    x,
    node,
    isShared(x) ? { kind: 'Function', name, traits: ['setup'] } : { kind: 'Test', name },
    false,
  );
};

/** With `!`, it also runs before each example. */
const helper: Macro = (x, node, [title]) =>
  defineBlockMethod(x, node, {
    kind: 'Function',
    name: titleOf(title) ?? 'subject',
    traits: node.textOf('method').endsWith('!') ? ['setup'] : [],
  });

const subject: Macro = (x, node, args) => {
  if (!helper(x, node, args)) return false;
  const [group, name] = [x.scope.enclosingType!, literalText(args[0])];
  if (name) x.within(group, x.symbol, () => declareAlias(x, 'subject', name));
};

/** What the block says to its parameter holds for every group, whichever tags it asks for. */
const configure: Macro = (x, node) => {
  const parameter = node.get('block')?.under('parameters')[0]?.text;
  if (!parameter || x.scope.enclosingType) return false;
  const type = rootGroup(x);
  x.within(x.file, x.symbol, () =>
    x.define({ kind: 'extension', name: ROOT, type }, symbolOf(node, 'configure'), () => {
      x.assign(parameter, 0);
      x.configuration = parameter;
      visitBody(x, node);
      x.configuration = undefined;
    }),
  );
};

const defineMatcher: Macro = (x, node, args) => {
  if (!node.get('block') || x.scope.enclosingType || !literalText(args[0])) return false;
  extend(x, ROOT, (extension) => {
    extension.type = rootGroup(x);
    helper(x, node, args);
  });
};

const tableOf = (macros: Record<string, Macro>): Map<string, Macro> =>
  new Map(Object.entries(macros).flatMap(([names, macro]) => names.split(' ').map((name) => [name, macro])));

const GROUPS = {
  'describe context feature': describe,
  'shared_examples shared_examples_for shared_context': defineShared,
};
const CONFIGURATION = '<configuration>';

/** By the receiver, and then by the method. */
const MACROS = new Map(
  Object.entries({
    RSpec: tableOf({ ...GROUPS, configure }),
    'RSpec::Matchers': tableOf({ define: defineMatcher }),
    [CONFIGURATION]: tableOf({
      'before after around prepend_before append_after': hook,
      include: (x, node, args) => mixIn(x, node, args.slice(0, 1)),
      include_context: includeContext,
    }),
    '': tableOf({
      ...GROUPS,
      'it its specify example scenario test': example,
      'before after around setup teardown background': hook,
      'let let! given given!': helper,
      'subject subject!': subject,
      'it_behaves_like it_should_behave_like include_examples': behaveLike,
      include_context: includeContext,
    }),
  }),
);

/** What a call declares, if it stands in a test file. */
export function specMacroFor(x: RubyExtractor, receiver: string, name: string): Macro | undefined {
  const macro = MACROS.get(receiver === x.configuration ? CONFIGURATION : receiver)?.get(name);
  return macro && isTestFile(x.facts.path) ? macro : undefined;
}
