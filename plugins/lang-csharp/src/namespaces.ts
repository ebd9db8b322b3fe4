import { posix } from 'node:path';
import { ancestorsOf, Flag, type ExprId } from '@crg/core';
import { allOf, ignoreFrame, openPackage, type Extractor, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { declaredName } from './types.js';

/** Holds, under the name of a folder, what its `global using` directives bring into every file below it. */
const GLOBAL_USINGS = 'global usings';

const FILE_NAMESPACE = 'file_scoped_namespace_declaration';

const namespaceOf = (x: Extractor): string => x.scope.declaration.package ?? '';

/** `A.B.C`, `A.B` and `A`. */
const withOuterNamespaces = (name: string): string[] =>
  name.split('.').map((_, i, parts) => parts.slice(0, parts.length - i).join('.'));

const partsOf = (node: SyntaxNode): string[] =>
  node.type === 'qualified_name' ? [...partsOf(node.first!), declaredName(node)] : [declaredName(node)];

/** A directive's target. It may be written relative to the namespaces around it, and never to another directive. */
function targetOf(x: Extractor, node: SyntaxNode): ExprId {
  const outer = namespaceOf(x) ? withOuterNamespaces(namespaceOf(x)) : [];
  return x.facts.first([...outer, ''].map((name) => x.path(x.package(name), partsOf(node))));
}

function declareUsing(x: Extractor, node: SyntaxNode): ExprId {
  x.facts.ignore(node.start, node.end);
  const target = node.last && x.imports(targetOf(x, node.last), node);
  if (!target || !node.get('name')) return target ?? 0;
  x.declare({ kind: 'import', name: node.textOf('name'), value: target, flags: Flag.Hidden });
  return 0;
}

function enterNamespace(x: Extractor, node: SyntaxNode, members: SyntaxNode[]): void {
  const name = [namespaceOf(x), node.textOf('name')].filter(Boolean).join('.');
  x.within(openPackage(x, name), x.symbol, () => {
    x.wildcard(x.package(name));
    visitMembers(x, members);
    for (const outer of withOuterNamespaces(name).slice(1)) x.wildcard(x.package(outer));
  });
}

/** A whole file may stand inside `#if`, its namespace with it. */
function withoutGuard(node: SyntaxNode): SyntaxNode[] {
  const inner =
    node.type === 'preproc_if' ? node.children.filter(({ field }) => field !== 'condition').flatMap(withoutGuard) : [];
  return inner.some(({ type }) => type === FILE_NAMESPACE) ? inner : [node];
}

function visitMembers(x: Extractor, written: SyntaxNode[]): void {
  const members = written.flatMap(withoutGuard);
  const header = members.findIndex(({ type }) => type === FILE_NAMESPACE);
  x.sequence(header < 0 ? members : members.slice(0, header));
  if (header < 0) return;
  x.facts.ignore(members[header].start, members[header].end);
  enterNamespace(x, members[header], members.slice(header + 1));
}

export function visitFile(x: Extractor, root: SyntaxNode): void {
  x.file.declaration.package = '';
  x.wildcard(x.package(''));
  const isGlobal = (node: SyntaxNode): boolean => node.type === 'using_directive' && node.text.startsWith('global');
  const shared = allOf(
    x,
    root.children.filter(isGlobal).map((node) => declareUsing(x, node)),
  );
  if (shared) {
    const project = posix.dirname(x.facts.path).replace(/(^|\/)(Properties|\.)$/, '');
    x.within(openPackage(x, GLOBAL_USINGS), 0, () => x.variable(`${project}/`, 0, shared, Flag.Conditional));
  }
  visitMembers(
    x,
    root.children.filter((node) => !isGlobal(node)),
  );
  for (const folder of ancestorsOf(x.facts.path)) x.wildcard(x.member(x.package(GLOBAL_USINGS), `${folder}/`));
}

export const namespaceRules: Rules<Extractor> = {
  using_directive: (x, node) => x.wildcard(declareUsing(x, node)),
  namespace_declaration(x, node) {
    const body = node.get('body');
    if (body) ignoreFrame(x, node.start, body);
    enterNamespace(x, node, node.under('body'));
  },
};
