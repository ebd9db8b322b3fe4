import type { SyntaxNode } from '@crg/tree-sitter';
import type { PythonExtractor } from './extractor.js';

const DOTTED_NAME = /^["']([a-z_]\w*(?:\.\w+){2,})["']$/i;
const ENDS_IN_DOTTED_NAME = /\.\w+\.\w+["']$/;

/** Keeps what frameworks may read of a call, where no name of theirs shows it. Its arguments have been visited. */
export function noteArguments(x: PythonExtractor, call: SyntaxNode, args: readonly SyntaxNode[]): void {
  for (const argument of args) {
    if (argument.type !== 'string' && argument.type !== 'binary_operator') continue;
    // A call of this name stands for a dotted name that is handed to any function.
    const name = DOTTED_NAME.exec(argument.text)?.[1];
    if (name) x.written.callOf(x.facts.name('literal:dotted', 0), [name], argument.start);
    if (argument === args[0] && ENDS_IN_DOTTED_NAME.test(argument.text)) x.written.keep(call);
  }
  // A serializer's field names what it reads.
  if (x.scope.isType && args.some((one) => one.textOf('name') === 'source')) x.written.keep(call);
  const callee = call.first!;
  if (callee.type === 'attribute' && /^(append|extend|insert)$/.test(callee.last!.text))
    noteAddition(x, callee.first!, args.at(-1));
}

/** Keeps what is added to a list. In a function most lists hold data, so only those named for routes count there. */
export function noteAddition(x: PythonExtractor, list: SyntaxNode, added: SyntaxNode | undefined): void {
  if (list.type !== 'identifier' || !added) return;
  if (x.scope.isLocal && !/url|route|pattern/i.test(list.text)) return;
  const id = x.facts.lastDeclared(list.text);
  const { kind, parent } = x.facts.declarations[id];
  if (kind === 'variable' && parent === x.scope.id) x.written.adds(id, added);
}
