import type { Parser } from '@crg/core';
import { FactsBuilder } from '@crg/resolver';
import type { Extractor, Rule, Rules } from './extractor.js';
import { readLeniently } from './recovery.js';
import type { SyntaxNode } from './syntax-node.js';
import { TreeReader, type Grammar } from './tree-reader.js';

export interface Extraction<X extends Extractor> {
  grammar: Grammar;
  rules: Rules<X>;
  /** Holds the state of one file. */
  extractor: new (facts: FactsBuilder, rules: ReadonlyMap<string, Rule<never>>, reader: TreeReader) => X;
  /** Reads the whole file. By default it visits the root's children. */
  file?(x: X, root: SyntaxNode): void;
}

export async function createTreeSitterParser<X extends Extractor>(extraction: Extraction<X>): Promise<Parser> {
  const reader = await TreeReader.load(extraction.grammar);
  const rules = new Map(Object.entries(extraction.rules));
  return {
    parse(path, text) {
      const { root, comments, strings, errors } = readLeniently(reader, extraction.grammar.prepare?.(text) ?? text, extraction.grammar);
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
