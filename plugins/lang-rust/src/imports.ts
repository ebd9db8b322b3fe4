import { Flag } from '@crg/core';
import type { Rules, SyntaxNode } from '@crg/tree-sitter';
import { segmentsOf, type RustExtractor } from './extractor.js';

/** A module, a type and a function may share one name, and `#[cfg]` may define it several times: none hides another. */
export const COEXISTS = Flag.Conditional;

export const isPub = (node: SyntaxNode): boolean => /^pub\s+(?!\()/.test(node.text);

function declareUse(x: RustExtractor, tree: SyntaxNode | undefined, prefix: string[], flags: number): void {
  if (!tree) return;
  if (tree.type === 'use_list') return tree.children.forEach((item) => declareUse(x, item, prefix, flags));
  if (tree.type === 'scoped_use_list')
    return declareUse(x, tree.get('list'), [...prefix, ...segmentsOf(tree.get('path'))], flags);
  const written = [
    ...prefix,
    ...segmentsOf(tree.type === 'use_wildcard' || tree.type === 'use_as_clause' ? tree.first : tree),
  ];
  const segments = written.length > 1 && written.at(-1) === 'self' ? written.slice(0, -1) : written;
  if (segments.length === 0) return;
  const name = tree.textOf('alias') || segments.at(-1)!;
  // `use log::log;` must not find itself.
  const isCrate = tree.type !== 'use_wildcard' && name === segments[0] && !x.scope.names.has(name);
  const value = x.imports(isCrate ? x.path(x.request('extern', name), segments.slice(1)) : x.resolve(segments), tree);
  if (tree.type === 'use_wildcard') x.wildcard(value);
  // `as _` binds no name, and the type `_` must not find it.
  else x.declare({ kind: 'import', name: name === '_' ? `_ ${segments.join('::')}` : name, value, flags });
}

export const importRules: Rules<RustExtractor> = {
  use_declaration(x, node) {
    x.facts.ignore(node.start, node.end);
    const { declaration } = x.scope;
    const known = declaration.wildcards?.length ?? 0;
    declareUse(x, node.get('argument'), [], COEXISTS | (node.find('visibility_modifier') ? 0 : Flag.Private));
    for (const added of isPub(node) ? (declaration.wildcards?.slice(known) ?? []) : [])
      (declaration.reexports ??= []).push(added);
  },
  extern_crate_declaration(x, node) {
    x.facts.ignore(node.start, node.end);
    const name = node.textOf('name');
    x.declare({
      kind: 'import',
      name: node.textOf('alias') || name,
      value: x.imports(x.request('extern', name), node),
      flags: COEXISTS,
    });
  },
};
