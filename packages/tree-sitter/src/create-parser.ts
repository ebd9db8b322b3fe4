import type { Parser } from '@crg/core';
import { FactsBuilder } from '@crg/resolver';
import type { Extractor, Rule, Rules } from './extractor.js';
import { readLeniently } from './recovery.js';
import type { SyntaxNode } from './syntax-node.js';
import { MAX_DEPTH, TreeReader, type Grammar, type SyntaxTree } from './tree-reader.js';

export interface Extraction<X extends Extractor> {
  grammar: Grammar;
  rules: Rules<X>;
  /** Holds the state of one file. */
  extractor: new (facts: FactsBuilder, rules: ReadonlyMap<string, Rule<never>>, reader: TreeReader) => X;
  /** Reads the whole file. By default it visits the root's children. */
  file?(x: X, root: SyntaxNode): void;
  /** A quicker way to the grammar's tree. It gives up on any text that it is not sure of. */
  shortcut?(text: string): SyntaxTree | undefined;
}

function isDeeperThan({ children }: SyntaxNode, levels: number): boolean {
  for (let at = 0; at < children.length; at++) {
    if (levels === 0 || (children[at].children.length > 0 && isDeeperThan(children[at], levels - 1))) return true;
  }
  return false;
}

export async function createTreeSitterParser<X extends Extractor>(extraction: Extraction<X>): Promise<Parser> {
  const reader = await TreeReader.load(extraction.grammar);
  const rules = new Map(Object.entries(extraction.rules));
  const treeOf = (text: string): SyntaxTree => {
    const quick = extraction.shortcut?.(text);
    if (quick && !isDeeperThan(quick.root, MAX_DEPTH - 1)) return quick;
    return readLeniently(reader, extraction.grammar.prepare?.(text) ?? text, extraction.grammar);
  };
  return {
    parse(path, text) {
      const { root, comments, strings, errors } = treeOf(text);
      const facts = new FactsBuilder(path, text);
      for (const [start, end] of comments) facts.ignore(start, end);
      for (const [start, end] of strings) facts.verbatim(start, end);
      for (const offset of errors) facts.syntaxError(offset);
      const x = new extraction.extractor(facts, rules, reader);
      if (extraction.file) extraction.file(x, root);
      else x.sequence(root.children);
      return facts.finish();
    },
  };
}
