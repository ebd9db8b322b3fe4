import { posix } from 'node:path';
import { Flag, type Declaration, type DeclId, type ExprId, type Trait } from '@crg/core';
import { each, extend, genericInstance, type Extractor, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { noteFit } from './checks.js';
import { OWN_NAME, packageIn } from './modules.js';
import { spread } from './statements.js';
import { isTestName } from './testing.js';
import { baseNameOf, declareFields, declareMethodSet, declareSignature, declareTypeParameters } from './types.js';

/** Methods that the standard library calls through its interfaces. */
const PROTOCOL =
  /^(String|GoString|Format|Error|Unwrap|Is|As|ServeHTTP|RoundTrip|Read|Write|Close|Len|Less|Swap|Scan|(Unm|M)arshal\w+)$/;
/** GORM, xorm and their kin look for these on a model. */
const MODEL_HOOK = /^(TableName|(Before|After)(Save|Create|Insert|Update|Delete)|AfterFind)$/;
const SUITE_HOOK = /^((Setup|TearDown)(Suite|Test|SubTest)|(Before|After)Test)$/;

function declarePackage(x: Extractor, node: SyntaxNode): void {
  const name = node.first?.text ?? '';
  const own = packageIn(posix.dirname(x.facts.path));
  x.facts.ignore(node.start, node.end);
  const isExternalTest = name.endsWith('_test') && x.facts.path.endsWith('_test.go');
  x.file.declaration.package = isExternalTest ? `${own}#test` : own;
  if (isExternalTest || name === 'main' || name === likelyName(posix.dirname(x.facts.path))) return;
  x.define({ kind: 'namespace', name: '', package: own + OWN_NAME }, undefined, () =>
    x.variable(name, 0, x.package(own)),
  );
}

const likelyName = (path: string): string => posix.basename(path.replace(/[/.]v\d+$/, '')).replace(/^go-|[-.]go$/g, '');

function declareImport(x: Extractor, node: SyntaxNode): void {
  const path = node.textOf('path').slice(1, -1);
  const module = x.imports(x.module(path), node);
  const alias = node.textOf('name');
  if (alias === '.') return x.wildcard(module);
  if (alias === '_') return;
  const name = alias || likelyName(path);
  x.declare({ kind: 'import', name, value: module, flags: Flag.Hidden });
  // An import must be used. If its folder's name never is, the package calls itself something else.
  if (!alias && (!/^\w+$/.test(name) || !new RegExp(`(?<![\\w./"])${name}\\.\\w`).test(x.facts.text)))
    x.wildcard(x.module(path + OWN_NAME));
}

/** Visits the specs of a declaration, each with the text that its symbol covers. */
function eachSpec(x: Extractor, node: SyntaxNode, visit: (spec: SyntaxNode, whole: SyntaxNode) => void): void {
  const specs = (node.find('var_spec_list') ?? node).children;
  if (specs.length > 1 && !x.scope.isLocal) {
    // The keyword and brackets of a group are no top-level code.
    x.facts.ignore(node.start, specs[0].start);
    x.facts.ignore(specs.at(-1)!.end, node.end);
  }
  for (const spec of specs) visit(spec, specs.length > 1 ? spec : node);
}

/** Keeps the `//go:embed` lines among the comments above a variable as its decorators. */
function noteEmbedded(x: Extractor, { start }: SyntaxNode, variable: DeclId): void {
  const { text } = x.facts;
  for (let end = text.lastIndexOf('\n', start); end > 0;) {
    const previous = text.lastIndexOf('\n', end - 1);
    const line = text.slice(previous + 1, end).trim();
    if (line && !line.startsWith('//')) return;
    if (/^\/\/go:embed\s/.test(line)) {
      const patterns = [...line.matchAll(/\s(?:"([^"]*)"|`([^`]*)`|(\S+))/g)].map((one) => one[1] ?? one[2] ?? one[3]);
      x.written.decorates(variable, x.written.callOf(x.name('go:embed'), patterns, previous + 1));
    }
    end = previous;
  }
}

function declareValues(x: Extractor, node: SyntaxNode): void {
  let previous: readonly [ExprId, ExprId[]] = [0, []];
  eachSpec(x, node, (spec, whole) => {
    const names = spec.all('name').map((name) => name.text);
    // A constant without a value repeats the one above it.
    const isRepeated = spec.children.length === names.length;
    const read = (): typeof previous =>
      isRepeated ? previous : [x.visit(spec.get('type')), spread(x, spec.under('value'), names.length)];
    names.forEach((name, index) => {
      const initialise = (): [ExprId, ExprId] => {
        if (index === 0) previous = read();
        if (spec.under('value').length === names.length) noteFit(x, spec.under('value')[index], previous[0]);
        return [previous[0], previous[1][index] ?? 0];
      };
      if (x.scope.isLocal || name === '_') x.variable(name, ...initialise());
      else noteEmbedded(x, whole, x.global(name, index === 0 ? whole : spec.all('name')[index], 0, initialise));
      if (spec.under('value').length === names.length) x.holds(spec.under('value')[index]);
    });
  });
}

function declareUnderlying(x: Extractor, type: SyntaxNode, declaration: Declaration): void {
  if (type.type === 'struct_type') declareFields(x, type);
  else if (type.type === 'interface_type') declareMethodSet(x, type, declaration);
  else if (type.type === 'function_type')
    x.define({ kind: 'function', name: '()' }, undefined, (call) => declareSignature(x, type, call));
  // The new type has the fields or elements of the old one, and is no subtype of it.
  else x.variable('_underlying', x.visit(type), 0, Flag.Embedded);
}

function declareType(x: Extractor, spec: SyntaxNode, whole: SyntaxNode): void {
  const type = spec.get('type');
  if (!type) return;
  const kind = spec.type === 'type_alias' ? 'alias' : type.type === 'interface_type' ? 'interface' : 'class';
  const symbol = x.scope.isLocal
    ? undefined
    : ({ kind: type.type === 'struct_type' ? 'Class' : 'Type', node: whole, body: type } as const);
  x.define({ kind, name: spec.textOf('name') }, symbol, (declaration) => {
    declareTypeParameters(x, spec);
    if (kind === 'alias') declaration.type = x.visit(type);
    else declareUnderlying(x, type, declaration);
  });
}

function traitsOf(name: string, isMethod: boolean): Trait[] {
  if (isMethod && (PROTOCOL.test(name) || MODEL_HOOK.test(name))) return ['protocol'];
  if (isMethod) return SUITE_HOOK.test(name) ? ['setup'] : [];
  if (name === 'init') return ['entry', 'on-load'];
  return name === 'main' ? ['entry'] : name === 'TestMain' ? ['folder-setup'] : [];
}

function defineFunction(x: Extractor, node: SyntaxNode, owner?: string, receiver?: string): void {
  const [name, body] = [node.textOf('name'), node.get('body')];
  const kind = x.facts.path.endsWith('_test.go') && isTestName(name) ? 'Test' : 'Function';
  x.define(
    { kind: 'function', name },
    { kind, node, body, owner, traits: traitsOf(name, Boolean(owner)) },
    (declaration) => {
      declareSignature(x, node, declaration);
      if (receiver) x.variable(receiver, 0, x.self());
      x.visit(body);
    },
  );
}

function defineMethod(x: Extractor, node: SyntaxNode): void {
  const [receiver] = node.under('receiver');
  const written = receiver?.get('type');
  const owner = baseNameOf(written);
  const type = x.name(owner);
  if (written) x.facts.site('read', x.facts.instance(type), x.symbol, written.start);
  extend(x, owner, (extension) => {
    x.typeParameters(
      (written?.find('generic_type') ?? written)?.under('type_arguments').map((parameter) => parameter.text) ?? [],
    );
    extension.type = genericInstance(x, type);
    defineFunction(x, node, owner, receiver?.textOf('name'));
  });
}

export const declarationRules: Rules<Extractor> = {
  package_clause: declarePackage,
  import_declaration(x, node) {
    x.facts.ignore(node.start, node.end);
    x.sequence(node.children);
  },
  import_spec: declareImport,
  ...each('var_declaration const_declaration', declareValues),
  type_declaration: (x, node) => eachSpec(x, node, (spec, whole) => declareType(x, spec, whole)),
  function_declaration: (x, node) => defineFunction(x, node),
  method_declaration: defineMethod,
};
