import type { ExprId } from '@crg/core';
import type { Rules, SyntaxNode } from '@crg/tree-sitter';
import type { PythonExtractor } from './extractor.js';

function bindImport(x: PythonExtractor, name: string, origin: string, value: ExprId): void {
  x.origins.set(name, origin);
  x.bind({ kind: 'import', name, value });
}

/** An import whose failure is handled may be something unknown, so it is never called broken. */
const attempted = (x: PythonExtractor, value: ExprId): ExprId =>
  x.importsMayFail ? x.facts.expression(['union', [value, 0]]) : value;

const dotted = (node: SyntaxNode | undefined): string => (node?.get('name') ?? node)?.text.replace(/[\s\\]/g, '') ?? '';

export const importRules: Rules<PythonExtractor> = {
  future_import_statement: (x, node) => x.facts.ignore(node.start, node.end),
  import_statement(x, node) {
    x.facts.ignore(node.start, node.end);
    for (const item of node.all('name')) {
      const [specifier, alias] = [dotted(item), item.textOf('alias')];
      const bound = alias ? specifier : specifier.split('.')[0];
      x.imports(attempted(x, x.module(specifier)), item);
      bindImport(x, alias || bound, bound, attempted(x, x.module(bound)));
    }
  },
  import_from_statement(x, node) {
    x.facts.ignore(node.start, node.end);
    const specifier = dotted(node.get('module_name'));
    const module = x.module(specifier);
    // A later star import overwrites the names of an earlier one.
    if (node.find('wildcard_import')) (x.file.declaration.wildcards ??= []).unshift(x.imports(module, node));
    for (const item of node.all('name')) {
      const name = dotted(item);
      bindImport(
        x,
        item.textOf('alias') || name,
        `${specifier}.${name}`,
        x.imports(attempted(x, x.member(module, name)), item),
      );
    }
  },
};
